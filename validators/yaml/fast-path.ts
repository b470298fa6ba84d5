/**
 * A shortcut past js-yaml for the YAML in which nearly all manifests are written.
 * It gives up on whatever it is not sure of, errors included, so js-yaml has the last word. A test holds the two equal.
 */
import type { Fields } from '../core/values.js';
import { mayBeRounded } from './integers.js';
import type { Outline } from './outline.js';
import { resolvePlain } from './scalars.js';

const DEEPEST = 100;

const START = /(?:---(?: +#.*| *)\n)?(?: *(?:#.*)?\n)* */y;
/** The end of a line, the lines with nothing on them, and the next one's indentation. */
const NEXT_LINE = /(?: +#.*| *)\n(?: *(?:#.*)?\n)* */y;
const QUOTED_KEY = /"[\w./ -]*":(?=[ \n])/y;
const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@`]|-[^ \n]/y;
const PLAIN_LINE = /(?:[^\n :]+|:(?![ \n])| +(?![ \n#]))+/y;
const QUOTED = /"[^"\\\n]*(?:\\["\\nt][^"\\\n]*)*"|'[^']*(?:''[^']*)*'/y;
const BLOCK_HEADER = /[|>]-?(?: +#.*| *)\n/y;
const FLOW_PLAIN = /(?:[\w./]|-[\w-])(?:[\w./=@+-]|:(?=[\w./]))*/y;

const BREAK = 10;
const SPACE = 32;
const QUOTE = 34;
const HASH = 35;
const DASH = 45;
const COLON = 58;
/** Most keys and values are one word, which a table passes over in less time than a pattern takes to start. */
const IN_WORD = /* @__PURE__ */ Uint8Array.from(
  { length: 128 },
  (_, code) => +/[\w./-]/.test(String.fromCharCode(code)),
);

/** Thrown to give up. */
const UNSURE = /* @__PURE__ */ new Error('off the fast path');

/**
 * The mapping or list that a text stands for, or nothing. The text must have no white space but spaces and line feeds.
 * An `outline` is told where each node stands.
 */
export function readFastPath(text: string, outline?: Outline): object | undefined {
  try {
    return new Reader(text, outline).document();
  } catch {
    return undefined;
  }
}

const isBlank = (code: number): boolean => code === SPACE || code === BREAK;

function expect(condition: boolean): void {
  if (!condition) throw UNSURE;
}

/** Lines as one text: a single break becomes a space, and of several one is lost. */
function folded(text: string): string {
  const lines = text.split('\n');
  let [result, breaks] = [lines[0]!.trimEnd(), 0];
  for (let i = 1; i < lines.length; i++) {
    const isLast = i === lines.length - 1;
    const line = isLast ? lines[i]!.trimStart() : lines[i]!.trim();
    if (line === '' && !isLast) breaks++;
    else [result, breaks] = [result + ('\n'.repeat(breaks) || ' ') + line, 0];
  }
  return result;
}

function unquoted(quoted: string): string {
  if (quoted[0] === '"') return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
  const text = quoted.slice(1, -1).replaceAll("''", "'");
  expect(!/\n[^ \n]/.test(text));
  return text.includes('\n') ? folded(text) : text;
}

function resolved(plain: string): unknown {
  const value = resolvePlain(plain);
  expect(!mayBeRounded(value));
  return value === undefined ? plain : value;
}

class Reader {
  readonly #text: string;
  readonly #end: number;
  readonly #endsInBreak: boolean;
  readonly #outline: Outline | undefined;
  #at = 0;
  /** Of the line in hand, or -1 at the end. */
  #indent = 0;
  #depth = 0;

  constructor(text: string, outline: Outline | undefined) {
    this.#outline = outline;
    this.#endsInBreak = text.endsWith('\n');
    // The last character fits nothing, so no look ahead passes it. A joined string is quicker to read than a slice.
    this.#text = [text, this.#endsInBreak ? '\0' : '\n\0'].join('');
    this.#end = this.#text.length - 1;
  }

  document(): object {
    this.#nextLine(START);
    const root = this.#seesDash() ? this.#sequence(this.#indent) : this.#mapping(this.#indent);
    expect(this.#indent < 0);
    return root;
  }

  /** Moves past a match, if there is one here. */
  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #take(pattern: RegExp): string {
    const start = this.#at;
    expect(this.#skip(pattern));
    return this.#text.slice(start, this.#at);
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  #nextLine(pattern = NEXT_LINE): void {
    const text = this.#text;
    let at = this.#at + 1;
    while (text.charCodeAt(at) === SPACE) at++;
    const next = text.charCodeAt(at);
    if (text.charCodeAt(this.#at) === BREAK && next > SPACE && next !== HASH) {
      this.#indent = at - this.#at - 1;
      this.#at = at;
      return;
    }
    expect(this.#skip(pattern));
    this.#indent = this.#at < this.#end ? this.#at - text.lastIndexOf('\n', this.#at - 1) - 1 : -1;
  }

  /** Where the word that starts here ends. None starts with a dash. */
  #endOfWord(): number {
    const text = this.#text;
    let at = this.#at;
    if (text.charCodeAt(at) !== DASH) while (IN_WORD[text.charCodeAt(at)]) at++;
    return at;
  }

  /** Where the colon stands if a key starts here, or else 0. */
  #endOfKey(): number {
    const end = this.#endOfWord();
    if (end === this.#at) return this.#sees(QUOTED_KEY) ? QUOTED_KEY.lastIndex - 1 : 0;
    return this.#text.charCodeAt(end) === COLON && isBlank(this.#text.charCodeAt(end + 1)) ? end : 0;
  }

  /** Moves past spaces, and returns the code of the character after them. */
  #peek(): number {
    const text = this.#text;
    while (text.charCodeAt(this.#at) === SPACE) this.#at++;
    return text.charCodeAt(this.#at);
  }

  #seesDash(): boolean {
    return this.#text.charCodeAt(this.#at) === DASH && isBlank(this.#text.charCodeAt(this.#at + 1));
  }

  /** Notes a scalar that has been read. */
  #leaf<T>(value: T, start: number, end: number): T {
    this.#outline?.open(start);
    this.#outline?.close(start < end ? 'scalar' : null, value, end);
    return value;
  }

  #key(mapping: Fields): string {
    const start = this.#at;
    const end = this.#endOfKey();
    expect(end > 0);
    this.#at = end + 1;
    const isQuoted = this.#text.charCodeAt(start) === QUOTE;
    const key = isQuoted ? this.#text.slice(start + 1, end - 1) : this.#text.slice(start, end);
    // What every object inherits, `__proto__` too, counts as a repeat.
    expect(mapping[key] === undefined && (isQuoted || resolvePlain(key) === undefined));
    return this.#leaf(key, start, end);
  }

  #mapping(indent: number): Fields {
    const mapping: Fields = {};
    this.#outline?.open(this.#at);
    do {
      const key = this.#key(mapping);
      mapping[key] = this.#member(indent, true);
    } while (this.#indent === indent);
    expect(this.#indent < indent);
    this.#outline?.close('mapping', mapping, this.#at);
    return mapping;
  }

  #sequence(indent: number): unknown[] {
    const items: unknown[] = [];
    this.#outline?.open(this.#at);
    do {
      this.#at++;
      items.push(this.#member(indent, false));
    } while (this.#indent === indent && this.#seesDash());
    expect(this.#indent <= indent);
    this.#outline?.close('sequence', items, this.#at);
    return items;
  }

  /** What follows the colon or dash of a collection that has the given indentation. */
  #member(indent: number, afterKey: boolean): unknown {
    const mark = this.#at;
    const first = this.#peek();
    if (first !== BREAK && first !== HASH)
      return afterKey ? this.#scalar(indent) : this.#node(indent, indent + 1 + this.#at - mark);
    this.#at = mark;
    this.#nextLine();
    if (this.#indent > indent) return this.#node(indent, this.#indent);
    expect(afterKey);
    return this.#indent === indent && this.#seesDash() ? this.#sequence(indent) : this.#leaf(null, mark, mark);
  }

  #node(outer: number, column: number): unknown {
    expect(this.#depth++ < DEEPEST);
    const node = this.#seesDash()
      ? this.#sequence(column)
      : this.#endOfKey() > 0
        ? this.#mapping(column)
        : this.#scalar(outer);
    this.#depth--;
    return node;
  }

  #scalar(outer: number): unknown {
    const end = this.#endOfWord();
    if (end > this.#at || this.#sees(PLAIN_START)) return this.#plain(outer, end);
    if (this.#sees(BLOCK_HEADER)) return this.#block(outer);
    const value = this.#flow();
    this.#nextLine();
    return value;
  }

  #plain(outer: number, endOfWord: number): unknown {
    const start = this.#at;
    if (this.#text.charCodeAt(endOfWord) === BREAK) this.#at = endOfWord;
    else expect(this.#skip(PLAIN_LINE));
    const firstEnd = this.#at;
    let end = firstEnd;
    for (this.#nextLine(); this.#indent > outer; this.#nextLine()) {
      expect(!this.#text.slice(end, this.#at).includes('#') && this.#skip(PLAIN_LINE));
      end = this.#at;
    }
    const text = this.#text.slice(start, end);
    return this.#leaf(resolved(end === firstEnd ? text : folded(text)), start, end);
  }

  #block(outer: number): string {
    const text = this.#text;
    const mark = this.#at;
    const header = this.#take(BLOCK_HEADER);
    let start = this.#at;
    expect(this.#peek() !== BREAK && this.#at - start > outer);
    const margin = text.slice(start, this.#at);
    const lines: string[] = [];
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      const isContent = text.startsWith(margin, start);
      if (!isContent && text.slice(start, end).trim() !== '') break;
      lines.push(isContent ? text.slice(start + margin.length, end) : '');
    }
    expect(start < this.#end || this.#endsInBreak);
    this.#at = start - 1;
    this.#nextLine();
    while (lines.at(-1) === '') lines.pop();
    const isFolded = header.startsWith('>');
    expect(lines.length > 0 && !(isFolded && lines.some((line) => line === '' || line.startsWith(' '))));
    return this.#leaf(lines.join(isFolded ? ' ' : '\n') + (header[1] === '-' ? '' : '\n'), mark, start);
  }

  /** A quoted string, or a collection in brackets on one line. */
  #flow(): unknown {
    const first = String.fromCharCode(this.#peek());
    if (first === '[' || first === '{') return this.#brackets(first === '[' ? ']' : '}');
    const start = this.#at;
    const value = first === '"' || first === "'" ? unquoted(this.#take(QUOTED)) : resolved(this.#take(FLOW_PLAIN));
    return this.#leaf(value, start, this.#at);
  }

  #brackets(close: string): unknown {
    expect(this.#depth++ < DEEPEST);
    const [items, mapping]: [unknown[], Fields] = [[], {}];
    this.#outline?.open(this.#at);
    const isClosed = (): boolean => this.#peek() === close.charCodeAt(0);
    for (this.#at++; !isClosed(); ) {
      if (close === ']') items.push(this.#flow());
      else mapping[this.#key(mapping)] = this.#flow();
      if (!isClosed()) expect(this.#text[this.#at++] === ',');
    }
    this.#at++;
    this.#depth--;
    const collection = close === ']' ? items : mapping;
    this.#outline?.close(collection === items ? 'sequence' : 'mapping', collection, this.#at);
    return collection;
  }
}
