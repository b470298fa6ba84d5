/** Notices the objects of a project that would overwrite each other. */
import type { Result } from '../core/issue.js';
import { Identities } from '../yaml/identities.js';
import type { FiledManifest } from './documents.js';
import type { Host, Input } from './host.js';
import { remembered } from './remembered.js';

export class Duplicates {
  readonly #host: Host;
  readonly #namespace: string | undefined;
  /** By folder, since the objects of two overlays are not applied together. The inputs that are named share one. */
  readonly #folders = new Map<string, Identities>();
  readonly #byInput = new Map<string, Identities>();

  constructor(host: Host, namespace: string | undefined) {
    this.#host = host;
    this.#namespace = namespace;
  }

  /** The result, with a warning if an earlier object had the same identity. */
  note(result: Result<unknown>, { file, source, object }: FiledManifest, { name, found }: Input): Result<unknown> {
    const identities = remembered(this.#byInput, name, () =>
      remembered(this.#folders, found ? this.#host.path.dirname(name) : '', () => new Identities(this.#namespace)),
    );
    return identities.note(result, file, source.line, object);
  }

  /** An input that is judged again is no duplicate of itself. */
  forget(name: string): void {
    this.#byInput.get(name)?.forget(name);
    this.#byInput.delete(name);
  }
}
