/** Validators made of other validators. */
import { type AnyKindValidator, type KnownKind, publicValidator, type Shape } from './any-kind.js';
import { dropCascading } from './findings.js';
import { internalsOf } from './kind.js';
import type { Check } from './run.js';
import { NEWEST, Target } from './target.js';

function knownKindOf(validators: Record<Shape, unknown>): KnownKind {
  return { facts: internalsOf(validators.input).facts, check: (shape) => internalsOf(validators[shape]).check };
}

/** A `validate` for the given kinds. `pinned` is the release to judge by when the caller names none. */
export function anyOf(kinds: Record<Shape, unknown>[], pinned?: number): AnyKindValidator {
  return publicValidator(kinds.map(knownKindOf), undefined, new Target(pinned ?? NEWEST));
}

/**
 * A structure check generated for one cluster, with the rules of the kind as kubeshape ships it. The cluster may be
 * newer than kubeshape, so on fields and enum values its own structure has the last word.
 */
export function withRulesOf(structure: Check, shipped: unknown): Check {
  const { check } = internalsOf(shipped);
  return function (given) {
    const known = this.warnings.length;
    const value = structure.call(this, given);
    if (!this.judging) return value;
    const rules = this.trial();
    check.call(rules, given);
    for (const fault of dropCascading(rules.faults)) {
      if (fault.stage === 'rule' || (fault.stage === 'field' && fault.code !== 'enum')) this.faults.push(fault);
    }
    this.warnings.length = known;
    for (const warning of rules.warnings) this.warnings.push(warning);
    return value;
  };
}
