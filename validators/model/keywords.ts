/** What a CRD asks of a value beyond its structure. Each rule passes over values of other types. */
import { type Finding, toIssue } from '../core/findings.js';
import type { Report, Rule } from '../core/report.js';
import type { Check, Run } from '../core/run.js';
import { canonical, definedIn, isObject, own } from '../core/values.js';
import { counted, either, oneLine, show } from '../core/wording.js';
import { demandsOfKeywords } from './keyword-demands.js';
import { type Node, type View, viewOf } from './node.js';
import { numberRule, stringRule, widthRule } from './scalar-keywords.js';
import { narrowed, withShortcut } from './shortcuts.js';
import { identityOf, orDefault, withDefaults } from './walk.js';

type RunRule = (value: unknown, run: Run) => void;

const LONGEST_CHOICE = 64;
const LONGEST_REASONS = 400;

/** `check`, and then the keywords of the node. `checkOf` makes the checks of their branches. */
export function withKeywords(check: Check, node: Node, checkOf: (branch: Node) => Check): Check {
  const view = viewOf(node);
  const identity = view.definition?.identity;
  if (!view.keywords && !identity) return check;
  const ofMembers = all([stringRule(view), numberRule(view), widthRule(view), listRule(view)]);
  const ofWhole = all([
    enumRule(view),
    fieldsRule(view),
    junctorRule(view, (branch) =>
      hasStructure(branch) ? checkOf(branch) : withKeywords((value) => value, branch, checkOf),
    ),
    identity && fits(checkOf(identity)),
  ]);
  if (!ofMembers && !ofWhole) return check;
  const shortcut = narrowed(check, ({ type }) => demandsOfKeywords(view, type));
  return withShortcut(shortcut, function (given) {
    const value = check.call(this, given);
    if (!this.judging || value === undefined) return value;
    if (ofMembers) this.apply(ofMembers, value ?? orDefault(value, view));
    if (ofWhole) this.apply(ofWhole, view.definition?.shape === 'patch' ? value : withDefaults(value, node));
    return value;
  });
}

/** A branch of keywords alone, such as `required`, need not walk the value. */
function hasStructure(branch: Node): boolean {
  const view = viewOf(branch);
  return !!(view.type ?? view.members ?? view.enum ?? view.format ?? view.anyOf ?? view.fieldless);
}

function all(candidates: (RunRule | undefined | false)[]): RunRule | undefined {
  const rules = candidates.filter((rule) => typeof rule === 'function');
  if (rules.length < 2) return rules[0];
  return (value, run) => {
    for (const rule of rules) run.apply(rule, value);
  };
}

function limitSize(at: Report, size: number, min: number, max: number, one: string, many?: string): void {
  if (size > max) at.refuse([], 'too-many', `must have at most ${counted(max, one, many)}, not ${size}`);
  else if (size < min) at.invalid([], `must have at least ${counted(min, one, many)}`);
}

function listRule(view: View): Rule<unknown> | undefined {
  const { minItems = 0, maxItems = Infinity, unique } = view.keywords ?? {};
  if (minItems === 0 && maxItems === Infinity && !unique) return undefined;
  const keys = view.listKeys?.length ? `the ${view.listKeys.join(' and ')} of ` : '';
  return (list, at) => {
    if (!Array.isArray(list)) return;
    limitSize(at, list.length, minItems, maxItems, 'item');
    if (!unique || !view.items || list.length < 2) return;
    const seen = new Set<string>();
    list.forEach((item: unknown, i) => {
      if (seen.size < seen.add(identityOf(item, view)).size) return;
      at.refuse(i, 'duplicate', `repeats ${keys}${typeof item === 'object' ? 'an earlier item' : show(item)}`);
    });
  };
}

function fieldsRule({ keywords = {} }: View): Rule<unknown> | undefined {
  const { minProperties = 0, maxProperties = Infinity, required = [] } = keywords;
  const counts = minProperties > 0 || maxProperties < Infinity;
  if (!counts && required.length === 0) return undefined;
  return (object, at) => {
    if (!isObject(object)) return;
    if (counts) limitSize(at, definedIn(object).length, minProperties, maxProperties, 'entry', 'entries');
    for (const name of required) if (own(object, name) === undefined) at.required(name);
  };
}

function enumRule(view: View): Rule<unknown> | undefined {
  const values = view.keywords?.enum;
  if (!values) return undefined;
  const allowed = new Set(values.filter((value) => value !== null).map(canonical));
  const expected = either([...allowed], (text) => oneLine(text, LONGEST_CHOICE));
  return (value, at) => {
    // A choice of scalars has seen to all but `null`.
    if ((view.enum && value !== null) || allowed.has(canonical(value))) return;
    at.refuse([], 'enum', `must be ${expected}, not ${show(value)}`, { expected, allowed: values });
  };
}

/** `allOf`, `anyOf`, `oneOf` and `not`. They pass over `null`, as on the server. */
function junctorRule({ keywords = {} }: View, checkOf: (branch: Node) => Check): RunRule | undefined {
  const { allOf = [], anyOf, oneOf, not } = keywords;
  const rule = all([
    ...allOf.map((branch) => fits(checkOf(branch))),
    anyOf && fitsSome(anyOf.map(checkOf)),
    oneOf && fitsOne(oneOf, oneOf.map(checkOf)),
    not && fitsNot(not, checkOf(not)),
  ]);
  return rule && ((value, run) => value !== null && rule(value, run));
}

/** What a branch finds is a relation between fields, whatever part of its check found it. */
function fits(branch: Check): RunRule {
  return (value, run) => {
    for (const fault of run.faultsOf(branch, value)) run.faults.push({ ...fault, stage: 'rule' });
  };
}

function fitsSome(branches: Check[]): RunRule {
  return (value, run) => {
    const found: Finding[] = [];
    for (const branch of branches) {
      const [fault] = run.faultsOf(branch, value);
      if (!fault) return;
      found.push(fault);
    }
    fitsNone(found, run);
  };
}

function fitsOne(nodes: Node[], branches: Check[]): RunRule {
  return (value, run) => {
    const found = branches.map((branch) => run.faultsOf(branch, value)[0]);
    const fields = nodes.filter((_, i) => !found[i]).map(requiredBy);
    if (fields.length === 0) fitsNone(found as Finding[], run);
    else if (fields.length === 1) return;
    else if (fields.every(Boolean)) run.forbidden([], `can have only one of ${either(fields)}`);
    else run.invalid([], `must fit exactly one of the forms that its schema offers, but fits ${fields.length}`);
  };
}

function fitsNot(node: Node, branch: Check): RunRule {
  const { keywords = {}, members } = viewOf(node);
  const fields = Object.keys(keywords).length === 1 && !members && requiredBy(node);
  const message = fields ? `cannot have ${fields}` : 'has a form that its schema rules out';
  return (value, run) => {
    if (run.faultsOf(branch, value).length === 0) run.forbidden([], message);
  };
}

function requiredBy(node: Node): string {
  const names = viewOf(node).keywords?.required ?? [];
  return oneLine(names.map((name) => `\`${name}\``).join(' with '), LONGEST_REASONS);
}

/** `found` has the first fault under each branch. */
export function fitsNone(found: Finding[], run: Run): void {
  const reasons = found.map((fault) => {
    const { field, message } = toIssue({ ...fault, steps: fault.steps.slice(run.depth) });
    return `${field ? `\`${field}\`` : 'it'} ${message}`;
  });
  const listed = oneLine([...new Set(reasons)].join(', or '), LONGEST_REASONS);
  run.invalid([], `fits none of the forms that its schema offers: ${listed}`);
}
