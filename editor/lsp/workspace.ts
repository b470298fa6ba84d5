/** The files that are open in an editor, and the folder by whose config each is judged. Every path is absolute. */
import { CONFIG_FILE } from '../../validators/project/index.js';
import { type Disk, Folder, isWithin } from './folder.js';

const SETTING_FILES = [CONFIG_FILE, '.gitignore'];

export class Workspace {
  readonly #disk: Disk;
  readonly #texts = new Map<string, string>();
  /** By their roots. One is read when a file in it is first asked about. */
  readonly #folders = new Map<string, Promise<Folder>>();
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

  /** Hears that a file on disk has other contents. */
  changed(path: string): void {
    if (SETTING_FILES.includes(this.#disk.host.path.basename(path))) this.rearranged();
    for (const [root, reading] of this.#folders) {
      this.#folders.set(
        root,
        reading.then((folder) => (folder.reread(path), folder)),
      );
    }
  }

  /** Hears that files have come or gone. Each folder is then searched again. */
  rearranged(): void {
    this.#folders.clear();
  }

  async folderOf(path: string): Promise<Folder> {
    const known = this.#rootOf(path);
    const root = known ?? this.#disk.host.path.dirname(path);
    if (!this.#folders.has(root)) this.#folders.set(root, Folder.at(root, known !== undefined, this.#disk));
    const folder = await this.#folders.get(root)!;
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
