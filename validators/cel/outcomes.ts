/** What the rules of a CRD and the validations of a policy share: how they are run, and how they are spoken of. */
import { oneLine } from '../core/wording.js';
import { check } from './checker.js';
import type { Environment } from './environments.js';
import { parse } from './parser.js';
import { compile, type Program } from './program.js';
import type { Value } from './values.js';

const LONGEST_EXPRESSION = 200;
const LONGEST_MESSAGE = 5120;

/** It takes the environment's variables in their order. It is compiled when it first runs, and throws if it cannot be. */
export function programOf(source: string, environment: Environment): Program {
  let program: Program | undefined;
  return (variables) => (program ??= compiled(source, environment))(variables);
}

function compiled(source: string, environment: Environment): Program {
  try {
    return compile(check(parse(source), environment), Object.keys(environment.variables));
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

export const named = (source: string): string => `\`${oneLine(source.trim(), LONGEST_EXPRESSION)}\``;

export const printedMessage = (message = ''): string => oneLine(message.trim(), LONGEST_MESSAGE);

/** Why an outcome is no verdict. It completes "since". */
export const reasonOf = (outcome: Value | Error): string =>
  outcome instanceof Error ? outcome.message : 'it gives neither true nor false';

/** Of what a `messageExpression` gives, the server uses only one short line. */
export function asMessage(outcome: Value | Error): string | undefined {
  const line = typeof outcome === 'string' ? outcome.trim() : '';
  return line && line.length <= LONGEST_MESSAGE && !line.includes('\n') ? printedMessage(line) : undefined;
}
