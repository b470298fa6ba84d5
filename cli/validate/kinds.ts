/** Finds what judges an object, and loads no more than the objects of a run call for. */

import { createRequire } from 'node:module';
import { BUILT_IN_KINDS } from '../../validators/built-in.js';
import type { Cel } from '../../validators/cel/index.js';
import { anyKindValidator } from '../../validators/core/any-kind.js';
import type { Input } from '../inputs/input.js';
import type { Identity } from '../reporters/reporter.js';
import type { CustomKinds, Definition } from './custom-kinds.js';
import type { ValidateOptions } from './options.js';

const BUILT_IN = new Set(BUILT_IN_KINDS.map(({ facts }) => `${facts.apiVersion} ${facts.kind}`));

type KindOptions = Pick<ValidateOptions, 'crds' | 'servedKinds'>;

let loaded: Cel | undefined;

/** Most runs meet no CEL. */
export const cel = (): Cel => (loaded ??= (createRequire(import.meta.url)('#cel') as { cel: Cel }).cel);

export class Kinds {
  readonly #ofBuiltIn: Definition = { customs: [], validate: anyKindValidator(BUILT_IN_KINDS, cel) };
  readonly #inputs: Input[];
  readonly #options: KindOptions;
  #custom: CustomKinds | undefined;

  private constructor(inputs: Input[], options: KindOptions) {
    this.#inputs = inputs;
    this.#options = options;
  }

  /** Throws if a CRD that `--crd` names is broken. */
  static async of(inputs: Input[], options: KindOptions): Promise<Kinds> {
    const kinds = new Kinds(inputs, options);
    if (options.crds.length > 0) await kinds.#loadCustom();
    return kinds;
  }

  /** It is a promise only where the code for custom kinds has to be loaded first. */
  definitionFor({ apiVersion, kind }: Identity, input: Input): Definition | Promise<Definition> {
    // The group of a CRD has a dot in it.
    if (!apiVersion?.includes('.') || !kind || BUILT_IN.has(`${apiVersion} ${kind}`)) return this.#ofBuiltIn;
    const find = (custom: CustomKinds): Definition => custom.definitionFor(apiVersion, kind, input);
    return this.#custom ? find(this.#custom) : this.#loadCustom().then(find);
  }

  async #loadCustom(): Promise<CustomKinds> {
    const { CustomKinds } = await import('./custom-kinds.js');
    return (this.#custom = new CustomKinds({ ...this.#options, inputs: this.#inputs, cel }));
  }
}
