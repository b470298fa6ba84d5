import { type ParseArgsConfig, parseArgs } from 'node:util';
import { UsageError } from '../validators/core/issue.js';
import { closest, didYouMean, either, show } from '../validators/core/wording.js';

type Flags = NonNullable<ParseArgsConfig['options']>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

/** Node's `parseArgs`, with a suggestion for a misspelt flag. */
export function parseFlags<F extends Flags>(args: string[], options: F): Parsed<F> {
  try {
    // kubectl's users write `-o=json`.
    return parseArgs({ args: args.map((arg) => arg.replace(/^(-\w)=/, '$1')), options, allowPositionals: true });
  } catch (error) {
    const { message } = error as Error;
    const unknown = /^Unknown option '(.*?)'/.exec(message)?.[1];
    if (unknown === undefined) throw new UsageError(message);
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`unknown option ${show(unknown)}${didYouMean(closest(unknown, known)) || '; see --help'}`);
  }
}

export function choice<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const chosen = choices.find((one) => one === value);
  if (chosen === undefined) throw new UsageError(`${flag} must be ${either(choices)}, not ${show(value)}`);
  return chosen;
}
