/** Finds what judges an object, and loads no more than the objects of a run call for. */
import { BUILT_IN_KINDS } from '../built-in.js';
import { anyKindValidator } from '../core/any-kind.js';
import type { CustomKinds, Definition, KindSettings } from './custom-kinds.js';
import type { Host, Input } from './host.js';
import type { Inputs } from './search.js';
import type { Identity } from './verdict.js';

const BUILT_IN = new Set(BUILT_IN_KINDS.map(({ facts }) => `${facts.apiVersion} ${facts.kind}`));

export class Kinds {
  readonly #ofBuiltIn: Definition;
  readonly #load: () => Promise<CustomKinds>;
  #custom: CustomKinds | undefined;

  private constructor(inputs: Inputs, settings: KindSettings, host: Host) {
    this.#ofBuiltIn = { customs: [], validate: anyKindValidator(BUILT_IN_KINDS, host.cel) };
    this.#load = async () => new (await import('./custom-kinds.js')).CustomKinds(inputs, settings, host);
  }

  /** Throws if a CRD that `--crd` names is broken. */
  static async of(inputs: Inputs, settings: KindSettings, host: Host): Promise<Kinds> {
    const kinds = new Kinds(inputs, settings, host);
    if (settings.crds.length > 0) await kinds.custom();
    return kinds;
  }

  /** It is a promise only where the code for custom kinds has to be loaded first. */
  definitionFor({ apiVersion, kind }: Identity, input: Input): Definition | Promise<Definition> {
    // The group of a CRD has a dot in it.
    if (!apiVersion?.includes('.') || !kind || BUILT_IN.has(`${apiVersion} ${kind}`)) return this.#ofBuiltIn;
    const find = (custom: CustomKinds): Definition => custom.definitionFor(apiVersion, kind, input);
    return this.#custom ? find(this.#custom) : this.custom().then(find);
  }

  async custom(): Promise<CustomKinds> {
    return (this.#custom ??= await this.#load());
  }
}
