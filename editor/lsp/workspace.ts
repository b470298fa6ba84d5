/** The files that are open in an editor, and the folder by whose config each is judged. Every path is absolute. */
import { CONFIG_FILE } from '../../validators/project/index.js';
import { remembered } from '../../validators/project/remembered.js';
import { type Disk, Folder, isWithin } from './folder.js';

interface Entry {
  reading: Promise<Folder>;
  /** What has come, gone or changed on disk since the folder was last asked for. */
  changes: Set<string>;
}

export class Workspace {
  readonly #disk: Disk;
  readonly #texts = new Map<string, string>();
  /** By their roots. One is read when a file in it is first asked about. */
  readonly #folders = new Map<string, Entry>();
  #roots: string[] = [];

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** The folders that the user has opened. */
  get roots(): string[] {
    return this.#roots;
  }

  set roots(roots: string[]) {
    this.#roots = roots;
    this.#folders.clear();
  }

  edit(path: string, text: string): void {
    this.#texts.set(path, text);
  }

  close(path: string): void {
    this.#texts.delete(path);
  }

  /** Hears that a file or folder has come, gone or changed on disk. */
  changed(path: string): void {
    for (const { changes } of this.#folders.values()) changes.add(path);
  }

  async folderOf(path: string): Promise<Folder> {
    const known = this.#rootOf(path);
    const root = known ?? this.#disk.host.path.dirname(path);
    const { reading, changes } = remembered(this.#folders, root, () => ({
      reading: Folder.at(root, known !== undefined, this.#disk),
      changes: new Set<string>(),
    }));
    const folder = await reading;
    if (![...changes].every((changed) => folder.absorbs(changed))) {
      this.#folders.delete(root);
      return this.folderOf(path);
    }
    changes.clear();
    folder.setOpenFiles(this.#texts);
    return folder;
  }

  /** The nearest folder above a file that has a config, or else the innermost one that the user has opened. */
  #rootOf(path: string): string | undefined {
    const { host } = this.#disk;
    const { dirname, join } = host.path;
    for (let inner = path; inner !== dirname(inner); inner = dirname(inner)) {
      if (host.exists(join(dirname(inner), CONFIG_FILE))) return dirname(inner);
    }
    return this.#roots.filter((root) => isWithin(path, root, host)).sort((a, b) => b.length - a.length)[0];
  }
}
