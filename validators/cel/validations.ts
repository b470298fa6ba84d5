/** Evaluates the `x-kubernetes-validations` of a schema and of all below it. */
import type { ValidationRule } from 'kubeshape/input/apiextensions/v1';
import { entry, type Report, type Step } from '../core/report.js';
import { printable } from '../core/wording.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { anywhere, memberOf, stepTo } from '../model/walk.js';
import { allow, PER_OBJECT, unspent } from './cost.js';
import { readerOf } from './data.js';
import { Failure, Mismatch } from './errors.js';
import { entriesOf, fieldsOf } from './fields.js';
import { compile, type Program } from './program.js';
import { NONE, Struct, type Value } from './values.js';

/** The rules of a schema that are to be evaluated. */
export type RulesOf = (view: View) => readonly ValidationRule[];

/** What the rules of one object share. */
export interface Evaluation {
  /** The cost that they may still incur. */
  budget: number;
}

export type Validations<T = unknown> = (value: T, at: Report, evaluation: Evaluation) => void;

const VARIABLES = ['self', 'oldSelf'];
const LONGEST_RULE = 200;
const LONGEST_MESSAGE = 5120;
const MOST_KEPT = 4096;

/** Parsing is slow, and schemas repeat their rules. */
const programs = new Map<string, Program>();

function programOf(source: string): Program {
  if (programs.size >= MOST_KEPT) programs.clear();
  return programs.get(source) ?? programs.set(source, compiled(source)).get(source)!;
}

function compiled(source: string): Program {
  try {
    return compile(source, VARIABLES);
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** An expression's value, or the error that ended it. */
function evaluate(program: Program, self: Value, evaluation: Evaluation): Value | Error {
  const allowed = allow(evaluation.budget);
  try {
    return program([self, NONE]);
  } catch (error) {
    return error as Error;
  } finally {
    evaluation.budget -= allowed - unspent();
  }
}

export function startEvaluation(): Evaluation {
  return { budget: PER_OBJECT };
}

/** Takes data that fits the schema. */
export function validations(node: Node, rulesOf: RulesOf): Validations {
  const read = readerOf(node);
  const walk = walker(node, rulesOf);
  return (json, at, evaluation) => walk?.(read(json), at, evaluation);
}

const hasValidations = anywhere((view) => view.validations);
const hasVaryingType = anywhere((view) => view.nullable || !view.type);

function walker(node: Node | undefined, rulesOf: RulesOf): Validations<Value> | undefined {
  if (!node || !hasValidations(node)) return undefined;
  const view = viewOf(node);
  let parts: Validations<Value>[] | undefined;
  return (value, at, evaluation) => {
    if (value === null) return;
    parts ??= [...rulesOf(view).map((rule) => ruleCheck(rule, node)), ...memberWalkers(view, rulesOf)];
    for (let i = 0; i < parts.length; i++) parts[i]!(value, at, evaluation);
  };
}

function memberWalkers(view: View, rulesOf: RulesOf): Validations<Value>[] {
  const walk = walker(view.items ?? entriesOf(view), rulesOf);
  if (walk) {
    const walkMembers: Validations<Value> = (owner, at, evaluation) => {
      if (Array.isArray(owner)) for (let i = 0; i < owner.length; i++) at.in(i, owner[i], walk, evaluation);
      if (owner instanceof Map) for (const [key, value] of owner) at.in(entry(String(key)), value, walk, evaluation);
    };
    return [walkMembers];
  }
  return fieldsOf(view).flatMap(([key, field], slot): Validations<Value> | [] => {
    const walkField = walker(field, rulesOf);
    if (!walkField) return [];
    return (owner, at, evaluation) => {
      if (owner instanceof Struct) at.in(key, owner.slots[slot], walkField, evaluation);
    };
  });
}

function ruleCheck(rule: ValidationRule, node: Node): Validations<Value> {
  const program = programOf(rule.rule);
  return (self, at, evaluation) => {
    const outcome = evaluate(program, self, evaluation);
    if (outcome !== true) report(outcome, rule, node, self, at, evaluation);
  };
}

function report(
  outcome: Value | Error,
  rule: ValidationRule,
  node: Node,
  self: Value,
  at: Report,
  evaluation: Evaluation,
): void {
  const name = `the rule \`${printable(rule.rule.trim(), LONGEST_RULE)}\``;
  if (outcome === false) {
    const message = computedMessage(rule, self, evaluation) ?? statedMessage(rule) ?? `must satisfy ${name}`;
    at.refuse(stepsOf(rule.fieldPath ?? '', node), 'cel', message);
  } else if (outcome instanceof Failure && (!(outcome instanceof Mismatch) || typesCanVary(rule, node))) {
    at.refuse([], 'cel', `${statedMessage(rule) ?? `must satisfy ${name}`} (the rule fails, since ${outcome.message})`);
  } else {
    at.warn([], 'unchecked', `${name} is not checked, since ${obstacle(outcome)}`);
  }
}

function obstacle(outcome: Value | Error): string {
  if (outcome instanceof RangeError) return 'it is too large';
  return outcome instanceof Error ? outcome.message : 'it gives neither true nor false';
}

/** Elsewhere the server knows all types when it is given the CRD, and would have refused that. */
function typesCanVary({ rule }: ValidationRule, node: Node): boolean {
  // The mismatch may be ours: the sum of an empty list is an int here, whatever the type of its items.
  if (rule.includes('.sum(')) return false;
  return /\bdyn\b/.test(rule) || hasVaryingType(node);
}

function statedMessage({ message }: ValidationRule): string | undefined {
  return printable(message?.trim() ?? '', LONGEST_MESSAGE) || undefined;
}

/** The server uses only one short line. */
function computedMessage(
  { messageExpression }: ValidationRule,
  self: Value,
  evaluation: Evaluation,
): string | undefined {
  const value = messageExpression && evaluate(programOf(messageExpression), self, evaluation);
  const line = typeof value === 'string' ? value.trim() : '';
  return line && line.length <= LONGEST_MESSAGE && !line.includes('\n') ? printable(line, LONGEST_MESSAGE) : undefined;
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
