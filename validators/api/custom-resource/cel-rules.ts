/** When a custom resource has its CEL rules evaluated. */
import type { Cel, Validations } from '../../core/cel.js';
import type { Finding } from '../../core/findings.js';
import type { IssueCode } from '../../core/issue.js';
import type { Check } from '../../core/run.js';
import { isObject } from '../../core/values.js';
import { type Node, viewOf } from '../../model/node.js';
import { hasValidations, withDefaults, withName } from '../../model/walk.js';

/** After any other fault CEL rules are left out, much as on the server: they count on types and bounded sizes. */
const HARMLESS: readonly IssueCode[] = ['range', 'duplicate', 'forbidden', 'invalid'];

/** `check`, and then the CEL rules at and below the node. */
export function withCelRules(check: Check, node: Node, cel: () => Cel): Check {
  if (!hasValidations(node)) return check;
  const isKind = viewOf(node).definition?.kind !== undefined;
  let validate: Validations | undefined;
  return function (given) {
    const known = this.faults.length;
    const value = check.call(this, given);
    if (!this.judging || value === undefined || !this.enabled('CustomResourceValidationExpressions')) return value;
    const old = isKind ? this.previous : undefined;
    const isHarmless = ({ stage, code, steps }: Finding): boolean =>
      stage === 'rule' && (HARMLESS.includes(code) || steps[this.depth] === 'metadata');
    // An update may yet be forgiven its other faults.
    if (old === undefined && !this.faults.slice(known).every(isHarmless)) return value;
    const seen = old !== undefined ? withDefaults(value, node) : isKind && isObject(value) ? withName(value) : value;
    (validate ??= cel().validations(node, true))(seen, this, old);
    return value;
  };
}
