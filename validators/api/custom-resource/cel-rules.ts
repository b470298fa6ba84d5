/** Finds the values that have CEL rules to meet, so that CEL is loaded only if there is one. */
import type { ValidationRule } from 'kubeshape/input/apiextensions/v1';
import { entriesOf, fieldsOf } from '../../cel/fields.js';
import type { Cel } from '../../cel/index.js';
import type { Evaluation, RulesOf, Validations } from '../../cel/validations.js';
import type { IssueCode } from '../../core/issue.js';
import { entry, type Report } from '../../core/report.js';
import type { Check } from '../../core/run.js';
import { isObject, own } from '../../core/values.js';
import { type Node, type View, viewOf } from '../../model/node.js';
import { anywhere, orDefault, withName } from '../../model/walk.js';

/** After any other fault CEL rules are left out, much as on the server: they count on types and bounded sizes. */
const HARMLESS: readonly IssueCode[] = ['range', 'duplicate', 'forbidden', 'invalid'];

const TEXT_OR_COMMENT = /\b[bB]?[rR]("""|'''|"|')[^]*?(?:\1|$)|("""|'''|"|')(?:\\[^]|\\$|[^\\])*?(?:\2|$)|\/\/.*/g;

/** A transition rule compares a value with the one that it replaces. */
function isTransition({ rule }: ValidationRule): boolean {
  return rule.includes('oldSelf') && /(?<![\w.?])oldSelf\b|[^.]\?oldSelf\b/.test(rule.replace(TEXT_OR_COMMENT, '""'));
}

function applicable(withOptionalOldSelf: boolean): RulesOf {
  return ({ validations = [] }) =>
    validations.filter(
      (rule) => rule.rule.trim() && (!isTransition(rule) || (withOptionalOldSelf && rule.optionalOldSelf)),
    );
}

const hasValidations = /* @__PURE__ */ anywhere((view) => view.validations);

/** Holds the evaluation of an object once it has started. */
type Visit = (value: unknown, at: Report, started: { evaluation?: Evaluation }) => void;

/** `check`, and then the CEL rules at and below the node. A patch cannot be judged against the value that it replaces. */
export function withCelRules(check: Check, node: Node, cel: () => Cel): Check {
  if (!hasValidations(node)) return check;
  const { shape, kind } = viewOf(node).definition ?? {};
  const older = visitor(node, applicable(false), cel)!;
  const newer = shape === 'patch' ? older : visitor(node, applicable(true), cel)!;
  return function (given) {
    const known = this.faults.length;
    const value = check.call(this, given);
    if (!this.judging || value === undefined || !this.enabled('CustomResourceValidationExpressions')) return value;
    const isSound = this.faults
      .slice(known)
      .every(
        ({ stage, code, steps }) => stage === 'rule' && (HARMLESS.includes(code) || steps[this.depth] === 'metadata'),
      );
    // `optionalOldSelf` came with ratcheting.
    if (isSound)
      (this.enabled('CRDValidationRatcheting') ? newer : older)(
        kind && isObject(value) ? withName(value) : value,
        this,
        {},
      );
    return value;
  };
}

function visitor(node: Node | undefined, rulesOf: RulesOf, cel: () => Cel): Visit | undefined {
  if (!node || !hasValidations(node)) return undefined;
  const view = viewOf(node);
  let visit: Visit | undefined;
  return (given, at, started) => {
    const value = orDefault(given, view);
    if (value === null || value === undefined) return;
    visit ??=
      rulesOf(view).length > 0
        ? evaluator(cel(), node, rulesOf)
        : members(view, (member) => visitor(member, rulesOf, cel));
    visit(value, at, started);
  };
}

function evaluator(cel: Cel, node: Node, rulesOf: RulesOf): Visit {
  const validate: Validations = cel.validations(node, rulesOf);
  return (value, at, started) => validate(value, at, (started.evaluation ??= cel.startEvaluation()));
}

function members(view: View, visitorOf: (member: Node | undefined) => Visit | undefined): Visit {
  const visit = visitorOf(view.items ?? entriesOf(view));
  const fields = fieldsOf(view).flatMap(([key, field]) => {
    const visitField = visitorOf(field);
    const fallback = view.definition?.shape === 'patch' ? undefined : orDefault(undefined, viewOf(field));
    return visitField ? { key, visitField, fallback } : [];
  });
  return (owner, at, started) => {
    if (Array.isArray(owner)) {
      for (let i = 0; visit && i < owner.length; i++) at.in(i, owner[i], visit, started);
    } else if (isObject(owner)) {
      if (visit) for (const key in owner) at.in(entry(key), owner[key], visit, started);
      for (const { key, visitField, fallback } of fields) {
        const value = own(owner, key);
        at.in(key, value === undefined ? fallback : value, visitField, started);
      }
    }
  };
}
