/**
 * `kubeshape/runtime`: what the code written by `kubeshape generate` calls. Users keep that code across upgrades, so
 * no name here may go or change its meaning, and neither may `steps`, `depth` and `judging` of a run.
 */

export { managedFieldsAreLeftOut, metadataRule } from './api/meta/metadata.js';
export { json, listOf, mapOf, recursion, unionOf } from './checks/collections.js';
export { discarded, gated, keysOnly, merged, neverNull, nullable, released, unchecked } from './checks/fields.js';
export { limited } from './checks/limited.js';
export { changed, changedInPatch, complete, unknownField } from './checks/objects.js';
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
export type { AnyKindOptions, Shape } from './core/any-kind.js';
export { anyOf, withRulesOf } from './core/combined.js';
export type { Result } from './core/issue.js';
export type { InputValidator, PatchValidator, Validator } from './core/kind.js';
export { inputValidator, outputValidator, patchValidator } from './core/kind.js';
export { isObject } from './core/values.js';
export { withCustomRules } from './crd/custom-rules.js';
export { dnsSubdomain } from './formats/names.js';
