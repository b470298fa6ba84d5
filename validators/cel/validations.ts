/** Evaluates the `x-kubernetes-validations` of a schema and of all below it. */

import type { ValidationRule } from 'kubeshape/input/apiextensions/v1';
import type { Validations } from '../core/cel.js';
import { entry, type Report, type Step } from '../core/report.js';
import { isOpen, isUnknown } from '../core/unknown.js';
import { isObject, own } from '../core/values.js';
import { show } from '../core/wording.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { hasValidations, memberOf, orDefault, stepTo } from '../model/walk.js';
import { Correlation } from './correlation.js';
import { type Budget, metered, newBudget } from './cost.js';
import { readerOf } from './data.js';
import { ruleEnvironment, STORED } from './environments.js';
import { Failure, TooCostly, Unknown } from './errors.js';
import { entriesOf, fieldsOf } from './fields.js';
import { readsOldSelf } from './lexer.js';
import { asMessage, named, printedMessage, programOf, reasonOf } from './outcomes.js';
import { typeAt } from './schema-types.js';
import { DYN } from './types.js';
import { NONE, optional, Struct, UNKNOWN, type Value } from './values.js';

/** A value on the way through a resource. */
interface Visited {
  readonly json: unknown;
  /** As CEL has it, if a rule above has read it. */
  self: Value | undefined;
  readonly correlation: Correlation | undefined;
  /** Its own correlation, or else the nearest above it, if rules are ratcheted. */
  readonly nearest: Correlation | undefined;
  readonly budget: Budget;
}

type Visit = (visited: Visited, at: Report) => void;

export function validations(node: Node, ratchets: boolean): Validations {
  const visit = visitor(node, viewOf(node).definition?.shape === 'patch');
  return (json, at, old) => {
    const correlation = old === undefined ? undefined : new Correlation(json, old, node);
    const budget = newBudget();
    visit({ json, self: undefined, correlation, nearest: ratchets ? correlation : undefined, budget }, at);
    if (budget.work < 0) at.warn([], 'unchecked', 'some of its rules are not checked, since they would take too long');
  };
}

/** Each part is built when a value first reaches it. A patch cannot be judged against the value that it replaces. */
function visitor(node: Node, isPatch: boolean): Visit {
  const view = viewOf(node);
  const rules = (view.validations ?? []).filter(({ rule }) => rule.trim() && !(isPatch && readsOldSelf(rule)));
  let parts: Visit[] | undefined;
  return (visited, at) => {
    if (visited.json === null || isUnknown(visited.json)) return;
    parts ??= [...ruleVisits(rules, node), ...memberVisits(view, isPatch)];
    // The server stops at the first rule that costs too much.
    const { budget } = visited;
    for (let i = 0; i < parts.length && budget.cost >= 0 && budget.work-- > 0; i++) parts[i]!(visited, at);
  };
}

type MemberVisit = (owner: Visited, key: string | number, json: unknown, self: Value | undefined, at: Report) => void;

function memberVisit(node: Node, isPatch: boolean, step: (key: never) => Step = (key) => key): MemberVisit {
  const [view, visit] = [viewOf(node), visitor(node, isPatch)];
  const visitContext = (_key: unknown, at: Report, member: Visited): void => visit(member, at);
  return ({ correlation: outer, nearest, budget }, key, given, self, at) => {
    const json = isPatch ? given : orDefault(given, view);
    if (json === undefined) return;
    const correlation = outer?.of(key, node);
    // CEL has its own account of unknown values, so it gets them as the context, which is not guarded.
    const member = { json, self, correlation, nearest: nearest && (correlation ?? nearest), budget };
    at.in(step(key as never), key, visitContext, member);
  };
}

function memberVisits(view: View, isPatch: boolean): Visit[] {
  const members = view.items ?? entriesOf(view);
  if (members && hasValidations(members)) {
    const visit = memberVisit(members, isPatch, view.items ? undefined : entry);
    const visitAll: Visit = (owner, at) => {
      const { json, self } = owner;
      if (Array.isArray(json)) {
        for (let i = 0; i < json.length; i++) visit(owner, i, json[i], Array.isArray(self) ? self[i] : undefined, at);
      } else if (isObject(json)) {
        for (const key in json) visit(owner, key, json[key], self instanceof Map ? self.get(key) : undefined, at);
      }
    };
    return [visitAll];
  }
  return fieldsOf(view).flatMap(([key, field], slot): Visit | [] => {
    if (!hasValidations(field)) return [];
    const visit = memberVisit(field, isPatch);
    return (owner, at) => {
      const { json, self } = owner;
      if (!isObject(json) || (own(json, key) === undefined && isOpen(json))) return;
      visit(owner, key, own(json, key), self instanceof Struct ? self.slots[slot] : undefined, at);
    };
  });
}

function ruleVisits(rules: ValidationRule[], node: Node): Visit[] {
  if (rules.length === 0) return [];
  const [read, type] = [readerOf(node), typeAt(node, 'self', STORED.minor) ?? DYN];
  return rules.map((rule) => {
    const environment = ruleEnvironment(type, !!rule.optionalOldSelf, STORED);
    const [condition, isTransition] = [programOf(rule.rule, environment), readsOldSelf(rule.rule)];
    const wording = programOf(rule.messageExpression ?? '', environment);
    return (visited, at) => {
      const { correlation, nearest, budget } = visited;
      const old = (isTransition ? correlation?.old : undefined) ?? undefined;
      if (isTransition && old === undefined && !(rule.optionalOldSelf && at.enabled('CRDValidationRatcheting'))) return;
      const self = (visited.self ??= read(visited.json));
      if (self === UNKNOWN) return;
      const oldSelf = old === undefined ? NONE : rule.optionalOldSelf ? optional(read(old)) : read(old);
      const outcome = metered(condition, [self, oldSelf], budget);
      if (outcome === true) return;
      if (outcome !== false) return reportError(outcome, rule, at);
      const replaced = correlation?.old === undefined ? NONE : read(correlation.old);
      const message = asMessage(metered(wording, [self, replaced], budget)) ?? statedMessage(rule);
      const where = stepsOf(rule.fieldPath ?? '', node);
      if (!isTransition && nearest?.isUnchanged && at.enabled('CRDValidationRatcheting')) {
        at.warn(where, 'ignored', `${message} (an update may leave the value as it is)`);
      } else {
        const advice = old === undefined ? '' : ` (${earlier(old)}to get past this, recreate the object)`;
        at.refuse(where, 'cel', message + advice);
      }
    };
  });
}

const earlier = (old: unknown): string => (typeof old === 'object' ? '' : `it was ${show(old)}; `);

function statedMessage({ rule, message }: ValidationRule): string {
  return printedMessage(message) || `must satisfy the rule ${named(rule)}`;
}

function reportError(outcome: Value | Error, rule: ValidationRule, at: Report): void {
  if (outcome instanceof TooCostly) {
    at.refuse([], 'cel', `is too large for the rule ${named(rule.rule)}: ${outcome.message}`);
  } else if (outcome instanceof Failure && !(outcome instanceof Unknown)) {
    at.refuse([], 'cel', `${statedMessage(rule)} (the rule fails, since ${outcome.message})`);
  } else {
    at.warn([], 'unchecked', `the rule ${named(rule.rule)} is not checked, since ${reasonOf(outcome)}`);
  }
}

/** The steps of a `fieldPath` such as `.limits['example.com/gpu']`. */
function stepsOf(fieldPath: string, root: Node): Step[] {
  let node: Node | undefined = root;
  return Array.from(fieldPath.matchAll(/\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/g), ([, plain, quoted = '']) => {
    const key = plain ?? quoted.replace(/\\(['\\])/g, '$1');
    const view: View = node ? viewOf(node) : {};
    node = memberOf(view, key);
    return stepTo(view, key);
  });
}
