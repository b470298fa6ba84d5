/**
 * Rewrites Kubernetes' CEL into what the library's parser reads. That parser lacks the optional syntax (`a.?b`,
 * `a[?b]`, `[?a]`, `{?a: b}`), and stumbles over `trueValue`, `f( )` and a closing comment. It also expands some macros
 * into loops that take quadratic time. So each name becomes an alias that means nothing to it, `_0`, `_1` and so on.
 */

export interface Name {
  readonly text: string;
  /** It was written after a `?`. */
  readonly optional: boolean;
}

export interface Rewritten {
  readonly text: string;
  readonly names: Name[];
  /** Where a place in `text` was in the source. */
  origin(offset: number): number;
}

/** The condition of `MARK ? MARK : a`, which stands for `?a`. No operator binds more loosely, so it takes all of `a`. */
export const MARK = '_';

const SPACE = String.raw`(?:[\t\n\f\r ]|//[^\n]*)+`;
const RAW = String.raw`[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n\r]*"|'[^'\n\r]*')`;
const ESCAPE = String.raw`\\(?:[abfnrtv"'\\?\x60]|[0-3][0-7]{2}|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})`;
const QUOTED = String.raw`[bB]?(?:(?<long>"""|''')(?:[^\\]|${ESCAPE})*?\k<long>|(?<short>["'])(?:[^\\\n\r]|${ESCAPE})*?\k<short>)`;
const NUMBER = String.raw`0x[\da-fA-F]+[uU]?|\d*\.\d+(?:[eE][+-]?\d+)?|\d+(?:[eE][+-]?\d+|[uU])?`;
const TOKEN = new RegExp(`(?<space>${SPACE})|${RAW}|${QUOTED}|${NUMBER}|(?<word>[A-Za-z_]\\w*)|[^"']`, 'gy');

const KEYWORDS = new Set(['true', 'false', 'null', 'in']);
/** These can name only a field. */
const RESERVED =
  /^(?:as|break|const|continue|else|for|function|if|import|let|loop|namespace|package|return|var|void|while)$/;

export function isReserved(word: string): boolean {
  return KEYWORDS.has(word) || RESERVED.test(word);
}

interface Token {
  readonly text: string;
  readonly start: number;
  readonly isName: boolean;
  /** White space, or a comment, comes before it. */
  readonly spaced: boolean;
}

function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  let spaced = false;
  for (const { 0: text, index: start, groups } of source.matchAll(TOKEN)) {
    const isSpace = groups!['space'] !== undefined;
    if (!isSpace) tokens.push({ text, start, spaced, isName: groups!['word'] !== undefined && !KEYWORDS.has(text) });
    spaced = isSpace;
    end = start + text.length;
  }
  // A string that is not closed, or has an unknown escape, gives way to a character that no parser takes.
  if (end < source.length) tokens.push({ text: '#', start: end, isName: false, spaced });
  return tokens;
}

export function rewrite(source: string): Rewritten {
  const tokens = tokensOf(source);
  const names: Name[] = [];
  const at = (i: number): string => tokens[i]?.text ?? '';
  const opensItem = (i: number): boolean => at(i) === '?' && /^[[{,]$/.test(at(i - 1));
  const marksName = (i: number): boolean =>
    at(i) === '?' && tokens[i + 1]?.isName === true && (at(i - 1) === '.' || (opensItem(i) && at(i + 2) === ':'));

  function translate({ text, isName }: Token, i: number): string {
    if (marksName(i)) return '';
    if (opensItem(i)) return `${MARK}?${MARK}:`;
    if (!isName) return text;
    const optional = marksName(i - 1);
    return RESERVED.test(text) && !optional && at(i - 1) !== '.' ? text : `_${names.push({ text, optional }) - 1}`;
  }

  let text = '';
  const starts = tokens.map((token, i) => {
    if (token.spaced && at(i - 1) !== '(') text += ' ';
    const start = text.length;
    text += translate(token, i);
    return start;
  });
  return { text, names, origin: (offset) => tokens[starts.findLastIndex((start) => start <= offset)]?.start ?? 0 };
}
