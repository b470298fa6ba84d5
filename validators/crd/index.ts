/** `kubeshape/crd`: built-in kinds and custom resources, judged by their CustomResourceDefinitions. */

import { readCrd } from '../api/custom-resource/definitions.js';
import { BUILT_IN_KINDS } from '../built-in.js';
import { type AnyKindOptions, anyKindValidator, publicValidator } from '../core/any-kind.js';
import { type Result, UsageError } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { checkOptions, type OptionNames } from '../core/options.js';
import { OPTIONS, type Options, targetOf } from '../core/target.js';
import { isObject } from '../core/values.js';
import { typeOf } from '../core/wording.js';
import { META } from '../generated/meta-model.js';
import { celOnNeed } from './cel-loader.js';
import { customKind } from './custom-kinds.js';

export interface ValidatorOptions extends Options {
  /** CustomResourceDefinitions as objects, or Lists of them. Of two for one kind, the later counts. */
  crds?: Iterable<unknown> | undefined;
}

const VALIDATOR_OPTIONS: OptionNames<ValidatorOptions> = { ...OPTIONS, crds: true };

/** A valid object of a kind that is known only at run time. */
export type AnyObject = TypeMeta & Record<string, unknown>;

export interface ClusterValidator {
  validate(this: void, value: unknown, options?: AnyKindOptions): Result<AnyObject>;
}

/**
 * A `validate` that also knows the given custom kinds, and checks the CEL in built-in objects. Each kind is compiled
 * when it is first met. Rejects with a `ValidationError` for a CRD that the server would refuse.
 */
export async function createValidator(options: ValidatorOptions = {}): Promise<ClusterValidator> {
  checkOptions(options, VALIDATOR_OPTIONS);
  const { crds = [] } = options;
  const target = targetOf(options);
  if (typeof crds !== 'object' || !crds?.[Symbol.iterator]) {
    throw new UsageError(`"crds" must be a list of CustomResourceDefinitions, not ${typeOf(crds)}`);
  }
  const cel = await celOnNeed();
  const validateCrd = anyKindValidator(BUILT_IN_KINDS, cel, target);
  const customs = [...crds].flatMap(unlisted).flatMap((crd) => readCrd(crd, validateCrd));
  const kinds = [...BUILT_IN_KINDS, ...customs.map((custom) => customKind(custom, META, cel))];
  return { validate: publicValidator(kinds, cel, target) as ClusterValidator['validate'] };
}

/** The items of a list reply do not say what they are. */
function unlisted(value: unknown): unknown[] {
  if (!isObject(value) || !Array.isArray(value['items'])) return [value];
  const identity =
    value['kind'] === 'List' ? {} : { apiVersion: value['apiVersion'], kind: 'CustomResourceDefinition' };
  return value['items'].map((item: unknown) => (isObject(item) ? { ...identity, ...item } : item));
}
