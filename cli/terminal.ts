/** Standard output and standard error. */
import { fstatSync, statSync, writeSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { patiently } from '../host/patiently.js';

const FLUSH_AT = 1 << 16;

/** Control characters, and those that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Users' text as one line that cannot steer a terminal, or pass for a command to a CI runner. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escaped).replace(/#(?=#(?:vso)?\[)|(?<=^\s*):(?=:)/g, escaped);
}

/** Asks Node's streams only where it has to, since they take long to load. */
export function isTerminal(fd: 0 | 1 | 2): boolean {
  const stats = fstatSync(fd);
  const mayBe = stats.isCharacterDevice() && stats.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
  return mayBe && process.getBuiltinModule('node:tty').isatty(fd);
}

/** Buffered output that waits for a slow reader, so that memory stays flat, and falls silent when the reader leaves. */
class Output {
  readonly isTerminal = isTerminal(1);
  closed = false;
  #pending = '';

  get hasColour(): boolean {
    const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
    return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : this.isTerminal && TERM !== 'dumb');
  }

  write(text: string): void {
    this.#pending += text;
    if (this.isTerminal || this.#pending.length >= FLUSH_AT) this.flush();
  }

  flush(): void {
    const bytes = Buffer.from(this.#pending);
    this.#pending = '';
    if (this.isTerminal) return void process.stdout.write(bytes);
    try {
      for (let sent = 0; sent < bytes.length && !this.closed; ) sent += patiently(() => writeSync(1, bytes, sent));
    } catch (error) {
      this.closed = true;
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EPIPE' && code !== 'ECONNRESET')
        throw new Error(`cannot write the output: ${causeOf(error)}`, { cause: error });
    }
  }
}

export const stdout = new Output();

/** What went wrong, without a system call's name or a stack trace. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, path } = error as NodeJS.ErrnoException;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return cause === undefined ? error.message : `${path ? `${path}: ` : ''}${cause}`;
}

export function complain(error: unknown): void {
  console.error(`kubeshape: ${causeOf(error).split('\n').map(printable).join('\n')}`);
}

/** A line for the person who runs the command, kept apart from the report. */
export function note(line: string): void {
  stdout.flush();
  console.error(printable(line));
}
