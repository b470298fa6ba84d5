/** Evaluates a ValidatingAdmissionPolicy: its match conditions, its variables and its validations. */

import type { ValidatingAdmissionPolicySpec } from 'kubeshape/input/admissionregistration/v1';
import type { Objection, PolicyInput } from '../core/cel.js';
import { metered, newBudget } from './cost.js';
import { untyped } from './data.js';
import { admissionEnvironment, STORED } from './environments.js';
import { Failure, TooCostly, Unknown } from './errors.js';
import { dependsOnUser } from './functions.js';
import { asMessage, named, printedMessage, programOf, reasonOf } from './outcomes.js';
import type { Program } from './program.js';
import { DYN } from './types.js';
import type { Dict, Key, Value } from './values.js';

/** A map with entries that are worked out when they are asked for. */
class Lazy extends Map<Key, Value> {
  readonly #pending: ReadonlyMap<Key, () => Value>;

  constructor(known: Dict, pending: ReadonlyMap<Key, () => Value>) {
    super(known);
    this.#pending = pending;
  }

  override get(key: Key): Value | undefined {
    if (!super.has(key) && this.#pending.has(key)) this.set(key, this.#pending.get(key)!());
    return super.get(key);
  }
}

const OF_USER = new Map([['userInfo', dependsOnUser]]);

export function policy(spec: ValidatingAdmissionPolicySpec): (input: PolicyInput) => Objection[] {
  const { matchConditions = [], variables = [], validations = [] } = spec;
  const environment = admissionEnvironment(
    'validation',
    true,
    new Map(variables.map(({ name }) => [name, DYN])),
    STORED,
  );
  const compile = (source: string): Program => programOf(source, environment);
  const conditions = matchConditions.map(({ expression }) => ({ expression, holds: compile(expression) }));
  const definitions = variables.map(({ name, expression }) => [name, compile(expression)] as const);
  const checks = validations.map((one) => ({
    ...one,
    holds: compile(one.expression),
    wording: compile(one.messageExpression ?? ''),
  }));

  return (input) => {
    const budget = newBudget();
    const given = untyped(input) as Dict;
    const pending = definitions.map(([name, program]) => [name, () => orThrow(run(program))] as const);
    given.set('variables', new Lazy(new Map(), new Map(pending)));
    given.set('request', new Lazy(given.get('request') as Dict, OF_USER));
    const scope: Value[] = Object.keys(environment.variables).map((name) => given.get(name) ?? null);
    const run = (program: Program): Value | Error => metered(program, [...scope], budget);

    const matches = conditions.map(({ expression, holds }) => ({ expression, outcome: run(holds) }));
    if (matches.some(({ outcome }) => outcome === false)) return [];
    const doubts = matches.flatMap(({ expression, outcome }) =>
      outcome === true ? [] : objectionOf(expression, outcome),
    );
    const unknown = doubts.find(({ sort }) => sort === 'unknown');
    if (doubts.length > 0 && !unknown) return doubts;

    const objections = checks.flatMap(({ expression, message, reason, holds, wording }): Objection | [] => {
      const outcome = run(holds);
      if (outcome === true) return [];
      if (outcome instanceof Error) return objectionOf(expression, outcome);
      const stated = printedMessage(message) || `${named(expression)} must hold`;
      return { sort: 'denial', message: stated, revealing: asMessage(run(wording)), reason };
    });
    // Whether the policy applies is of no account to a request that it would let pass.
    return unknown && objections.length + doubts.length > 1 ? [unknown] : objections;
  };
}

function orThrow(outcome: Value | Error): Value {
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

function objectionOf(expression: string, outcome: Value | Error): Objection {
  const isCertain = outcome instanceof TooCostly || (outcome instanceof Failure && !(outcome instanceof Unknown));
  const message = `${named(expression)} ${isCertain ? 'fails' : 'is not checked'}`;
  return { sort: isCertain ? 'error' : 'unknown', message, revealing: `${message}, since ${reasonOf(outcome)}` };
}
