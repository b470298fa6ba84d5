/**
 * `kubeshape/runtime`: what the code written by `kubeshape generate` calls. Users keep that code across upgrades, so
 * no name here may go or change its meaning, and neither may `steps`, `depth` and `judging` of a run.
 */
export { json, listOf, mapOf, recursion, unionOf } from './checks/containers.js';
export { discarded, gated, keysOnly, merged, neverNull, nullable, released, unchecked } from './checks/fields.js';
export { limited } from './checks/limited.js';
export { changed, changedInPatch, complete, isObject, unknownField } from './checks/objects.js';
export {
  boolean,
  bytes,
  enumOf,
  int32,
  int64,
  int64OrString,
  intOrString,
  literalOf,
  microTime,
  notAnObject,
  number,
  quantity,
  quantityString,
  string,
  time,
} from './checks/scalars.js';
export { withCustomRules } from './crd/custom-rules.js';
export { dnsSubdomain } from './formats/names.js';
export { managedFieldsAreLeftOut, metadataRule } from './rules/metadata.js';
export { anyOf, withRulesOf } from './run/combined.js';
export { inputValidator, outputValidator, patchValidator } from './run/kind.js';

export type { AnyKindOptions, Shape } from './run/any-kind.js';
export type { Result } from './run/issue.js';
export type { InputValidator, PatchValidator, Validator } from './run/kind.js';
