/** Finds what judges an object, and loads no more than the objects of a run call for. */
import type { Cel } from '../../validators/cel/index.js';
import { type AnyKindValidator, anyKindValidator, type KnownKind, type Shape } from '../../validators/core/any-kind.js';
import type { Check } from '../../validators/core/run.js';
import { celOnNeed } from '../../validators/crd/cel-loader.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { LOADERS } from '../../validators/generated/loaders.js';
import type { Input } from '../inputs/input.js';
import type { Identity } from '../reporters/reporter.js';
import type { CustomKinds } from './custom-kinds.js';
import type { ValidateOptions } from './options.js';

const CRD_MODULES = ['apiextensions/v1', 'apiextensions/v1beta1'];

export class Kinds {
  readonly #moduleOf = new Map(KINDS.map(({ apiVersion, kind, module }) => [`${apiVersion} ${kind}`, module]));
  readonly #loaded: Record<Shape, Map<string, Record<string, Check>>> = {
    input: new Map(),
    patch: new Map(),
    output: new Map(),
  };
  readonly #builtIn: KnownKind[] = KINDS.map((facts) => ({
    facts,
    check: (shape) => this.#loaded[shape].get(facts.module)![`check${facts.kind}`]!,
  }));
  readonly #inputs: Input[];
  readonly #shape: Shape;
  readonly #cel: () => Cel;
  readonly #validate: AnyKindValidator;
  #custom: CustomKinds | undefined;

  private constructor(inputs: Input[], shape: Shape, cel: () => Cel) {
    this.#inputs = inputs;
    this.#shape = shape;
    this.#cel = cel;
    this.#validate = anyKindValidator(this.#builtIn, cel);
  }

  /** Throws if a CRD that `--crd` names is broken. */
  static async of(inputs: Input[], { crds, as: shape }: ValidateOptions): Promise<Kinds> {
    const kinds = new Kinds(inputs, shape, await celOnNeed());
    if (crds.length > 0) await kinds.#loadCustom(crds);
    return kinds;
  }

  /** It is a promise only where something has to be loaded first. */
  validatorFor(identity: Identity, input: Input): AnyKindValidator | Promise<AnyKindValidator> {
    const { apiVersion, kind } = identity;
    const again = (): AnyKindValidator | Promise<AnyKindValidator> => this.validatorFor(identity, input);
    const module = this.#moduleOf.get(`${apiVersion} ${kind}`);
    if (module)
      return this.#loaded[this.#shape].has(module) ? this.#validate : this.#load(module, this.#shape).then(again);
    // The group of a CRD has a dot in it.
    if (!apiVersion?.includes('.') || !kind) return this.#validate;
    return this.#custom?.validatorFor(apiVersion, kind, input) ?? this.#loadCustom([]).then(again);
  }

  async #load(module: string, shape: Shape): Promise<void> {
    this.#loaded[shape].set(module, await LOADERS[module]![shape]());
  }

  async #loadCustom(crdPaths: string[]): Promise<void> {
    const definitions = CRD_MODULES.map((module) => this.#load(module, 'input'));
    const [{ CustomKinds }] = await Promise.all([import('./custom-kinds.js'), ...definitions]);
    this.#custom = new CustomKinds(crdPaths, this.#inputs, this.#builtIn, this.#cel);
  }
}
