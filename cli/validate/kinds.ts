/** Finds what judges an object, and loads no more than the objects of a run call for. */
import { LOADERS } from '../../validators/generated/loaders.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { celOnNeed } from '../../validators/crd/cel-loader.js';
import type { Cel } from '../../validators/cel/index.js';
import { type AnyKindValidator, anyKindValidator, type KnownKind } from '../../validators/run/any-kind.js';
import { partsOf } from '../../validators/run/kind.js';
import type { Input } from '../inputs/input.js';
import type { CustomKinds } from './custom-kinds.js';

const SUFFIX = { input: '', patch: 'Patch', output: 'Output' };
const CRD_MODULES = ['apiextensions/v1', 'apiextensions/v1beta1'];

export class Kinds {
  readonly #moduleOf = new Map(KINDS.map(({ apiVersion, kind, module }) => [`${apiVersion} ${kind}`, module]));
  readonly #loaded = new Map<string, Record<string, unknown>>();
  readonly #inputs: Input[];
  readonly #cel: () => Cel;
  readonly #builtIn: KnownKind[];
  readonly #validate: AnyKindValidator;
  #custom: CustomKinds | undefined;

  private constructor(inputs: Input[], cel: () => Cel) {
    this.#inputs = inputs;
    this.#cel = cel;
    this.#builtIn = KINDS.map((facts) => ({
      facts,
      check: (shape) => partsOf(this.#loaded.get(facts.module)![facts.kind + SUFFIX[shape]]).check,
    }));
    this.#validate = anyKindValidator(this.#builtIn, (expression) => cel().parse(expression));
  }

  /** Throws if a CRD at one of `crdPaths` is broken. */
  static async of(inputs: Input[], crdPaths: string[]): Promise<Kinds> {
    const kinds = new Kinds(inputs, await celOnNeed());
    if (crdPaths.length > 0) kinds.#custom = await kinds.#loadCustom(crdPaths);
    return kinds;
  }

  /** It is a promise only where something has to be loaded first. */
  validatorFor(
    apiVersion: string | null,
    kind: string | null,
    input: Input,
  ): AnyKindValidator | Promise<AnyKindValidator> {
    const module = this.#moduleOf.get(`${apiVersion} ${kind}`);
    if (module) return this.#loaded.has(module) ? this.#validate : this.#load(module).then(() => this.#validate);
    // The group of a CRD has a dot in it.
    if (!apiVersion?.includes('.') || !kind) return this.#validate;
    const find = (custom: CustomKinds): AnyKindValidator =>
      (this.#custom = custom).validatorFor(apiVersion, kind, input);
    return this.#custom ? find(this.#custom) : this.#loadCustom([]).then(find);
  }

  async #load(module: string): Promise<void> {
    this.#loaded.set(module, await LOADERS[module]!());
  }

  async #loadCustom(crdPaths: string[]): Promise<CustomKinds> {
    const [{ CustomKinds }] = await Promise.all([
      import('./custom-kinds.js'),
      ...CRD_MODULES.map((module) => this.#load(module)),
    ]);
    return new CustomKinds(crdPaths, this.#inputs, this.#builtIn, this.#cel);
  }
}
