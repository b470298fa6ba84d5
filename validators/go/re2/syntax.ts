/** Reads regular expressions as Go does, which is RE2's syntax. */
import { type CharTest, charSet, PERL_CLASSES, POSIX_CLASSES, unicodeClass } from './classes.js';

/** The start or end of the text, of a line, or a word boundary and its opposite. */
export type Anchor = 'A' | 'z' | '^' | '$' | 'b' | 'B';

export type Regex =
  | { kind: 'char'; test: CharTest }
  | { kind: 'anchor'; anchor: Anchor }
  | { kind: 'sequence' | 'choice'; parts: Regex[] }
  | { kind: 'repeat'; body: Regex; min: number; max: number; lazy: boolean };

const MOST_REPEATS = 1000;
const DEEPEST_GROUP = 1000;
const CONTROLS = { a: 7, f: 12, n: 10, r: 13, t: 9, v: 11 };

const REPEAT = /(?:([*+?])|\{(0|[1-9]\d*)(?:(,)(0|[1-9]\d*)?)?\})(\?)?/y;
const FLAGS = /\(\?([imsU]*)(?:-([imsU]+))?([:)])/y;
const GROUP = /\((?:\?P?<\w+>|(?!\?))/y;
const ANCHOR = /\\([AzbB])/y;
const QUOTED = /\\Q(.*?)(?:\\E|$)/sy;
const NAMED_CLASS = /\\(?:([dswDSW])|([pP])(?:\{(\^?)([^}]*)\}|([^{])))/y;
const POSIX_CLASS = /\[:(\^?)(.{0,64}?):\]/sy;
const ESCAPE =
  /\\(?:(0[0-7]{0,2}|[1-7][0-7]{1,2})|x([\da-fA-F]{2})|x\{([\da-fA-F]+)\}|([afnrtv])|([ -/:-@[-`{-~\p{Cc}]))/uy;

/** `posix` is for `CompilePOSIX`. It lacks what came from Perl, and lets a repeat be repeated. */
type Dialect = 'perl' | 'posix';

const FROM_PERL = [FLAGS, ANCHOR, QUOTED, NAMED_CLASS];

/** The syntax tree of a pattern, unless Go would refuse it. */
export function parseRegex(pattern: string, dialect: Dialect = 'perl'): Regex | undefined {
  try {
    const reader = new Reader(pattern, dialect === 'posix');
    const regex = reader.choice('', 0);
    return reader.done && fitsRepeats(regex, MOST_REPEATS) ? regex : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Counted repeats multiply when they are nested, and the product is bounded. */
function fitsRepeats(regex: Regex, allowed: number): boolean {
  if ('parts' in regex) return regex.parts.every((part) => fitsRepeats(part, allowed));
  if (regex.kind !== 'repeat' || regex.max === 0) return true;
  const copies = regex.max === Infinity ? regex.min || 1 : regex.max;
  return copies <= allowed && fitsRepeats(regex.body, Math.floor(allowed / copies));
}

function expect(condition: unknown): asserts condition {
  if (!condition) throw new SyntaxError();
}

const hex = (code: number): string => `\\u{${code.toString(16)}}`;

function literal(code: number, folded: boolean): Regex {
  return { kind: 'char', test: folded ? charSet(hex(code), true, false) : (other) => other === code };
}

class Reader {
  readonly #text: string;
  readonly #isPosix: boolean;
  #at = 0;

  constructor(text: string, isPosix: boolean) {
    this.#isPosix = isPosix;
    this.#text = text;
  }

  get done(): boolean {
    return this.#at >= this.#text.length;
  }

  /** Reads up to a closing parenthesis. Flags that are set on the way last until there. */
  choice(flags: string, depth: number): Regex {
    expect(depth <= DEEPEST_GROUP);
    let parts: Regex[] = [];
    const branches: Regex[] = [{ kind: 'sequence', parts }];
    let repeated = false;
    while (!this.done && this.#text[this.#at] !== ')') {
      let match = this.#match(REPEAT);
      expect(!(match && repeated) || this.#isPosix);
      repeated = match !== null;
      if (match) {
        parts.push(repeat(parts.pop(), match, flags));
      } else if (this.#skip('|')) {
        branches.push({ kind: 'sequence', parts: (parts = []) });
      } else if ((match = this.#match(FLAGS))) {
        const [, on = '', off = '', end] = match;
        const changed = ['i', 'm', 's', 'U']
          .filter((flag) => (flags + on).includes(flag) && !off.includes(flag))
          .join('');
        if (end === ')') flags = changed;
        else parts.push(this.#group(changed, depth));
      } else if (this.#isPosix ? this.#skip('(') : this.#match(GROUP)) {
        parts.push(this.#group(flags, depth));
      } else if ((match = this.#match(QUOTED))) {
        for (const char of match[1]!) parts.push(literal(char.codePointAt(0)!, flags.includes('i')));
      } else {
        parts.push(this.#atom(flags));
      }
    }
    return branches.length > 1 ? { kind: 'choice', parts: branches } : branches[0]!;
  }

  #group(flags: string, depth: number): Regex {
    const inner = this.choice(flags, depth + 1);
    expect(this.#skip(')'));
    return inner;
  }

  #atom(flags: string): Regex {
    expect(!this.#skip('('));
    const folded = flags.includes('i');
    if (this.#skip('^')) return { kind: 'anchor', anchor: flags.includes('m') ? '^' : 'A' };
    if (this.#skip('$')) return { kind: 'anchor', anchor: flags.includes('m') ? '$' : 'z' };
    if (this.#skip('.')) return { kind: 'char', test: flags.includes('s') ? () => true : (code) => code !== 10 };
    const anchor = this.#match(ANCHOR)?.[1];
    if (anchor) return { kind: 'anchor', anchor: anchor as Anchor };
    const test = this.#skip('[') ? this.#bracketed(folded) : this.#namedClass(folded);
    return test ? { kind: 'char', test } : literal(this.#char(), folded);
  }

  #bracketed(folded: boolean): CharTest {
    const negated = this.#skip('^');
    const first = this.#at;
    const tests: CharTest[] = [];
    let ranges = '';
    do {
      const named = this.#posixClass(folded) ?? this.#namedClass(folded);
      if (named) {
        tests.push(named);
      } else {
        // POSIX has a lone "-" only first or last.
        expect(
          !this.#isPosix || this.#at === first || this.#text[this.#at] !== '-' || this.#text[this.#at + 1] === ']',
        );
        const low = this.#char();
        const high = this.#text[this.#at + 1] !== ']' && this.#skip('-') ? this.#char() : low;
        expect(low <= high);
        ranges += `${hex(low)}-${hex(high)}`;
      }
    } while (!this.#skip(']'));
    tests.push(charSet(ranges, folded, false));
    return (code) => tests.some((test) => test(code)) !== negated;
  }

  #posixClass(folded: boolean): CharTest | undefined {
    const [, caret, name] = this.#match(POSIX_CLASS) ?? [];
    if (name === undefined) return undefined;
    expect(Object.hasOwn(POSIX_CLASSES, name));
    return charSet(POSIX_CLASSES[name]!, folded, caret === '^');
  }

  #namedClass(folded: boolean): CharTest | undefined {
    const [found, perl, p, caret, name, letter] = this.#match(NAMED_CLASS) ?? [];
    if (!found) return undefined;
    if (perl) return charSet(PERL_CLASSES[perl.toLowerCase()]!, folded, perl < 'a');
    const members = unicodeClass(name ?? letter!);
    expect(members);
    return charSet(members, folded, (p === 'P') !== (caret === '^'));
  }

  #char(): number {
    const code = this.#text.codePointAt(this.#at);
    expect(code !== undefined);
    if (this.#text[this.#at] !== '\\') {
      this.#at += code > 0xffff ? 2 : 1;
      return code;
    }
    const [found, octal, short, long, control, plain] = this.#match(ESCAPE) ?? [];
    expect(found);
    if (control) return CONTROLS[control as keyof typeof CONTROLS];
    const escaped = plain ? plain.charCodeAt(0) : parseInt(octal ?? short ?? long!, octal ? 8 : 16);
    expect(escaped <= (plain ? 0x7f : 0x10ffff));
    return escaped;
  }

  #skip(char: string): boolean {
    const found = this.#text[this.#at] === char;
    if (found) this.#at++;
    return found;
  }

  #match(token: RegExp): RegExpExecArray | null {
    if (this.#isPosix && FROM_PERL.includes(token)) return null;
    token.lastIndex = this.#at;
    const match = token.exec(this.#text);
    if (match) this.#at = token.lastIndex;
    return match;
  }
}

function repeat(body: Regex | undefined, [, sign, low, comma, high, lazy]: string[], flags: string): Regex {
  const min = sign ? Number(sign === '+') : Number(low);
  const max = sign === '?' ? 1 : sign || comma ? Number(high ?? Infinity) : min;
  expect(body && min <= max);
  return { kind: 'repeat', body, min, max, lazy: (lazy !== undefined) !== flags.includes('U') };
}
