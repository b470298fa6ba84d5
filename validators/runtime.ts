/**
 * `kubeshape/runtime`: what the code that the first release generated calls. Users keep that code, so no name here may go
 * or change its meaning, and neither may `steps`, `depth` and `judging` of a run. New code calls `kubeshape/contract`.
 */
import { withCelRules } from './api/custom-resource/cel-rules.js';
import { linkerWith } from './api/custom-resource/linker.js';
import type { Cel } from './cel/index.js';
import * as checks from './checks/index.js';
import type { Check, Run } from './core/run.js';
import { checkOf } from './model/check-of.js';
import type { CustomKind } from './model/crd.js';
import { nodesOfKind } from './model/custom-nodes.js';

export { managedFieldsAreLeftOut, metadataRule } from './api/meta/metadata.js';
export {
  boolean,
  bytes,
  changed,
  changedInPatch,
  complete,
  discarded,
  enumOf,
  gated,
  int32,
  int64,
  int64OrString,
  intOrString,
  json,
  keysOnly,
  limited,
  listOf,
  literalOf,
  mapOf,
  merged,
  microTime,
  neverNull,
  notAnObject,
  nullable,
  number,
  quantity,
  quantityString,
  released,
  string,
  time,
  unchecked,
  unionOf,
} from './checks/index.js';
export type { AnyKindOptions, Shape } from './core/any-kind.js';
export { anyOf, withRulesOf } from './core/combined.js';
export type { Result } from './core/issue.js';
export type { InputValidator, PatchValidator, Validator } from './core/kind.js';
export { inputValidator, outputValidator, patchValidator } from './core/kind.js';
export { isObject } from './core/values.js';
export { dnsSubdomain } from './formats/names.js';

export function recursion(find: () => Check): Check {
  return checks.recursion(checks.lazily(find));
}

/** That code has no list of its fields: they are the strings in the text of `owner`, and serve only for a suggestion. */
export function unknownField(run: Run, value: unknown, owner: Check): unknown {
  const known = Array.from(String(owner).matchAll(/(["'`])((?:\\.|[^\\])*?)\1/g), ([, , name]) => name!);
  return checks.unknownField(known).call(run, value);
}

/** The generated check has the last word on structure, and today's check of the same schema adds all else. */
export function withCustomRules(
  structure: Check,
  custom: Pick<CustomKind, 'schema' | 'hasStatus' | 'scale'>,
  shape: 'input' | 'patch',
  cel?: () => Cel,
): Check {
  return checks.lazily(() => {
    // That code does not say which kind it is for, and has seen to it.
    const kind = nodesOfKind(
      { group: '', version: '', kind: '', listKind: '', namespaced: false, ...custom },
      new Map(),
    )(shape);
    const node = { ...kind, properties: { ...kind.properties, apiVersion: {}, kind: {} } };
    const today = checkOf(node, linkerWith());
    const both: Check = function (given) {
      const value = structure.call(this, given);
      if (!this.judging || value === undefined) return value;
      for (const fault of this.faultsOf(today, value)) if (fault.stage === 'rule') this.faults.push(fault);
      return value;
    };
    return withCelRules(both, node, cel!);
  });
}
