/** Checks an expression in its place, and words what is wrong with it. */
import type { Expression, Role } from '../core/cel.js';
import { suggesting } from '../core/findings.js';
import type { Report, Where } from '../core/report.js';
import { didYouMean, either, oneLine } from '../core/wording.js';
import { type Checked, check } from './checker.js';
import { MOST_COST } from './cost.js';
import { admissionEnvironment, deviceEnvironment, type Environment, variableType } from './environments.js';
import { Fault, Undecided } from './errors.js';
import { estimate } from './estimate.js';
import { parse } from './parser.js';
import { DYN, printType, type Type } from './types.js';

const LONGEST_EXCERPT = 30;
const LONGEST_FAULT = 600;

function caught<T>(step: () => T): T | Fault | Undecided {
  try {
    return step();
  } catch (error) {
    if (error instanceof Fault || error instanceof Undecided) return error;
    if (error instanceof RangeError) return new Fault('it is nested too deeply');
    throw error;
  }
}

function worded({ message, start, suggestion }: Fault, source: string): string {
  const rest = oneLine(source.slice(start).trim(), LONGEST_EXCERPT);
  const place = start === undefined ? '' : rest ? ` (at character ${start + 1}, \`${rest}\`)` : ' (at the end)';
  return oneLine(message, LONGEST_FAULT) + place + didYouMean(suggestion);
}

export function syntaxFault(source: string): string | undefined {
  const parsed = caught(() => parse(source));
  return parsed instanceof Fault ? worded(parsed, source) : undefined;
}

/** The expression with its types, unless it is refused. `results` are the types that it may give. */
export function checkAt(
  where: Where,
  source: string,
  environment: Environment,
  results: readonly string[] | undefined,
  at: Report,
): Checked | undefined {
  const parsed = caught(() => parse(source));
  if (parsed instanceof Error) return undefined;
  const checked = caught(() => check(parsed, environment));
  if (checked instanceof Fault) {
    at.refuse(where, 'cel', `is not valid CEL: ${worded(checked, source)}`, suggesting(checked.suggestion));
    return undefined;
  }
  if (checked instanceof Undecided) {
    at.warn(where, 'unchecked', `is not checked, since ${checked.message}`);
    return undefined;
  }
  const given = printType(checked.type);
  if (!results || results.includes(given)) return checked;
  const advice = given === 'dyn' ? `, whose type is not known beforehand; wrap it in ${results[0]}()` : '';
  at.refuse(where, 'cel', `must give ${either(results)}, not ${oneLine(given, LONGEST_FAULT)}${advice}`);
  return undefined;
}

/** "2.5 times the limit" */
export function overLimit(cost: number, limit: number): string {
  const times = cost / limit;
  return `${times > 1000 ? 'over 1000' : Math.ceil(times * 10) / 10} times the limit`;
}

const RESULTS: Readonly<Partial<Record<Role, readonly string[]>>> = {
  condition: ['bool'],
  validation: ['bool'],
  message: ['string'],
  audit: ['string', 'null'],
  applyConfiguration: ['object (Object)'],
  jsonPatch: ['list<object (JSONPatch)>'],
  selector: ['bool', 'any'],
};

export function checkExpressions(expressions: readonly Expression[], at: Report, hasParams = false): void {
  const variables = new Map<string, Type>();
  for (const { where, role, source, name } of expressions) {
    const environment =
      role === 'selector'
        ? deviceEnvironment(at)
        : admissionEnvironment(role, hasParams, role === 'condition' ? undefined : variables, at);
    const checked = checkAt(where, source, environment, RESULTS[role], at);
    if (name !== undefined) variables.set(name, checked ? variableType(checked.type, at) : DYN);
    const cost = checked && role === 'selector' ? estimate(checked, environment) : 0;
    if (cost > MOST_COST)
      at.refuse(where, 'cel', `is too complex: its estimated cost is ${overLimit(cost, MOST_COST)}`);
  }
}
