/** What the server asks of a schema's `x-kubernetes-validations` before it takes a CRD: sound types and a bounded cost. */
import { entry, type Report, type Step } from '../core/report.js';
import { oneLine } from '../core/wording.js';
import { type Node, viewOf } from '../model/node.js';
import { hasValidations } from '../model/walk.js';
import type { Checked } from './checker.js';
import { type Environment, ruleEnvironment } from './environments.js';
import { declaredSize, estimate } from './estimate.js';
import { checkAt, overLimit } from './expressions.js';
import { entriesOf, fieldsOf } from './fields.js';
import { mostOccurrences, typeAt } from './schema-types.js';
import type { Bound, Type } from './types.js';

const LIMIT_OF_RULE = 10_000_000;
const LIMIT_OF_SCHEMA = 100_000_000;
const LISTED_BOUNDS = 4;

interface Place {
  /** To the schema within the CRD, and to its values within a resource. */
  readonly steps: Step[];
  readonly name: string;
  /** The lists and maps around it. */
  readonly around: Type[];
}

interface Costed {
  readonly where: Step[];
  readonly cost: number;
  /** The bounds that bear on the cost. */
  readonly bounds: () => Bound[];
}

export function checkRules(root: Node, at: Report): void {
  const all = [...costedIn(root, { steps: [], name: '', around: [] }, at)];
  const refuse = ({ where, bounds }: Costed, message: string): void =>
    at.refuse(where, 'cel', message + advice(bounds()));
  for (const one of all) {
    if (one.cost > LIMIT_OF_RULE) refuse(one, `has an estimated cost of ${overLimit(one.cost, LIMIT_OF_RULE)}`);
  }
  const others = all.filter(({ cost }) => cost <= LIMIT_OF_RULE).sort((a, b) => b.cost - a.cost);
  const total = others.reduce((sum, { cost }) => sum + cost, 0);
  if (total > LIMIT_OF_SCHEMA) {
    const together = `which together have an estimated cost of ${overLimit(total, LIMIT_OF_SCHEMA)}`;
    refuse(others[0]!, `is the costliest of the schema's rules, ${together}`);
  }
}

/** Checks the expressions at and below a schema, and gives those that are sound. */
function* costedIn(node: Node, place: Place, at: Report): Iterable<Costed> {
  if (!hasValidations(node)) return;
  const { steps, name, around } = place;
  const view = viewOf(node);
  const type = typeAt(node, name, at.minor);
  if (!type) return;
  const isBounded = around.every(({ bound }) => bound!.stated);
  const times = isBounded ? around.reduce((product, { size }) => product * size!, 1) : mostOccurrences(node);
  for (const [i, { rule, messageExpression = '', optionalOldSelf }] of (view.validations ?? []).entries()) {
    const environment = ruleEnvironment(type, !!optionalOldSelf && at.enabled('CRDValidationRatcheting'), at);
    const uses = [
      ['rule', rule, 'bool', times, around],
      ['messageExpression', messageExpression, 'string', 1, []],
    ] as const;
    for (const [field, source, result, count, outer] of uses) {
      const where = [...steps, 'x-kubernetes-validations', i, field];
      const checked = source && checkAt(where, source, environment, [result], at);
      if (!checked) continue;
      const bounds = (): Bound[] => [...outer, ...weighty(checked, environment)].flatMap(({ bound }) => bound ?? []);
      yield { where, cost: count * estimate(checked, environment), bounds };
    }
  }
  const members = view.items ?? entriesOf(view);
  if (members) {
    const step = view.items ? 'items' : 'additionalProperties';
    yield* costedIn(members, { steps: [...steps, step], name: `${name}[]`, around: [...around, type] }, at);
  }
  for (const [key, field] of fieldsOf(view)) {
    yield* costedIn(field, { steps: [...steps, 'properties', entry(key)], name: `${name}.${key}`, around }, at);
  }
}

/** The lists, maps and strings without whose size the expression would cost much less. */
function weighty(expr: Checked, environment: Environment): Type[] {
  const met = new Map<string, Type>();
  const whole = estimate(expr, environment, (type) => {
    if (type.bound) met.set(type.bound.place, type);
    return declaredSize(type);
  });
  const without = ([place]: [string, Type]): number =>
    estimate(expr, environment, (type) => (type.bound?.place === place ? 1 : declaredSize(type)));
  const largest = [...met].sort(([, a], [, b]) => b.size! - a.size!).slice(0, 4 * LISTED_BOUNDS);
  return largest.filter((one) => without(one) < whole * 0.9).map(([, type]) => type);
}

function advice(bounds: Bound[]): string {
  const missing = bounds.filter(({ stated }) => !stated);
  const named = (missing.length > 0 ? missing : bounds).slice(0, LISTED_BOUNDS);
  const listed = named.map(({ keyword, place }) => `${keyword} on ${oneLine(place, 200)}`).join(' and ');
  if (listed) return `; ${missing.length > 0 ? 'set' : 'lower'} ${listed}`;
  return '; the server knows no bound for the size of a value that it computes, such as the result of string()';
}
