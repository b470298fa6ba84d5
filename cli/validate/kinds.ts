/** Finds what judges an object, and loads no more than the objects of a run call for. */
import type { Cel } from '../../validators/cel/index.js';
import { anyKindValidator, type KnownKind, type Shape } from '../../validators/core/any-kind.js';
import type { Check } from '../../validators/core/run.js';
import { celOnNeed } from '../../validators/crd/cel-loader.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { LOADERS } from '../../validators/generated/loaders.js';
import type { Input } from '../inputs/input.js';
import type { Identity } from '../reporters/reporter.js';
import type { CustomKinds, Definition } from './custom-kinds.js';
import type { ValidateOptions } from './options.js';

const CRD_MODULES = ['apiextensions/v1', 'apiextensions/v1beta1'];

type KindOptions = Pick<ValidateOptions, 'crds' | 'servedKinds'>;

export class Kinds {
  readonly #moduleOf = new Map(KINDS.map(({ apiVersion, kind, module }) => [`${apiVersion} ${kind}`, module]));
  readonly #loaded: Record<Shape, Map<string, Record<string, Check>>> = {
    input: new Map(),
    patch: new Map(),
    output: new Map(),
  };
  readonly #builtIn: KnownKind[] = KINDS.map((facts) => {
    const name = `check${facts.kind}`;
    return { facts, check: (shape) => this.#loaded[shape].get(facts.module)![name]! };
  });
  readonly #inputs: Input[];
  readonly #options: KindOptions;
  readonly #ofBuiltIn: Definition;
  readonly cel: () => Cel;
  #custom: CustomKinds | undefined;

  private constructor(inputs: Input[], options: KindOptions, cel: () => Cel) {
    this.#inputs = inputs;
    this.#options = options;
    this.#ofBuiltIn = { customs: [], validate: anyKindValidator(this.#builtIn, cel) };
    this.cel = cel;
  }

  /** Throws if a CRD that `--crd` names is broken. */
  static async of(inputs: Input[], options: KindOptions): Promise<Kinds> {
    const kinds = new Kinds(inputs, options, await celOnNeed());
    if (options.crds.length > 0) await kinds.#loadCustom();
    return kinds;
  }

  /** It is a promise only where something has to be loaded first. */
  definitionFor(identity: Identity, input: Input, shape: Shape): Definition | Promise<Definition> {
    const { apiVersion, kind } = identity;
    const again = (): Definition | Promise<Definition> => this.definitionFor(identity, input, shape);
    const module = this.#moduleOf.get(`${apiVersion} ${kind}`);
    if (module) return this.#loaded[shape].has(module) ? this.#ofBuiltIn : this.#load(module, shape).then(again);
    // The group of a CRD has a dot in it.
    if (!apiVersion?.includes('.') || !kind) return this.#ofBuiltIn;
    return this.#custom?.definitionFor(apiVersion, kind, input) ?? this.#loadCustom().then(again);
  }

  async #load(module: string, shape: Shape): Promise<void> {
    this.#loaded[shape].set(module, await LOADERS[module]![shape]());
  }

  async #loadCustom(): Promise<void> {
    const definitions = CRD_MODULES.map((module) => this.#load(module, 'input'));
    const [{ CustomKinds }] = await Promise.all([import('./custom-kinds.js'), ...definitions]);
    const checkOfSchema = this.#loaded.input.get(CRD_MODULES[0]!)!['checkJSONSchemaProps']!;
    this.#custom = new CustomKinds({
      ...this.#options,
      inputs: this.#inputs,
      builtIn: this.#builtIn,
      checkOfSchema,
      cel: this.cel,
    });
  }
}
