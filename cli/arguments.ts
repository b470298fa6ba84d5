import { type ParseArgsConfig, parseArgs } from 'node:util';
import { UsageError } from '../validators/core/issue.js';
import { NEWEST, parseRelease } from '../validators/core/target.js';
import { closest, didYouMean, show } from '../validators/core/wording.js';
import { note } from './terminal.js';

type Token = { name: string; value?: string };
export type Flags = NonNullable<ParseArgsConfig['options']>;
export type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

/** Node's `parseArgs`, with a suggestion for a misspelt flag and a note on one that overrides itself. */
export function parseFlags<F extends Flags>(given: string[], options: F): Parsed<F> {
  try {
    // kubectl's users write `-o=json`.
    const args = given.map((arg) => arg.replace(/^(-\w)=/, '$1'));
    const { tokens, ...parsed } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const earlier = new Map<string, string>();
    for (const { name, value } of tokens.filter((token) => token.kind === 'option') as Token[]) {
      if (value === undefined || options[name]!.multiple) continue;
      if ((earlier.get(name) ?? value) !== value)
        note(`kubeshape: --${name} is given twice; the last, ${show(value)}, counts`);
      earlier.set(name, value);
    }
    return parsed;
  } catch (error) {
    const { message } = error as Error;
    const unknown = /^Unknown option '(.*?)'/.exec(message)?.[1];
    if (unknown === undefined) throw new UsageError(message);
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`unknown option ${show(unknown)}${didYouMean(closest(unknown, known)) || '; see --help'}`);
  }
}

/** The release that a run goes by. The day on which a cluster is upgraded is no day to stop working. */
export function knownRelease(release: string): string {
  const minor = parseRelease(release);
  if (minor > NEWEST) note(`kubeshape: [unchecked] 1.${minor} is newer than this kubeshape, which goes by 1.${NEWEST}`);
  return `1.${Math.min(minor, NEWEST)}`;
}
