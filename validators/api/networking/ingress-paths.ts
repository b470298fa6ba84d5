import type { Format } from '../../core/format.js';

export const rootedPath: Format = {
  expected: 'a path that starts with "/"',
  pattern: /^\//,
};

/** A path that is matched literally, and so must be one that a request can have once it is normalised. */
export const literalPath: Format = {
  expected: 'a path that starts with "/" and has no "//", "%2F", or "." or ".." between its slashes',
  test: (text) => text.startsWith('/') && !/\/\/|%2[fF]|\/\.\.?(?:\/|$)/.test(text),
};

export const posixExpression: Format = {
  expected: 'a POSIX regular expression, which has no "(?" and no classes such as "\\d"',
  test: isPosixExpression,
};

const MOST_REPEATS = 1000;
/** Escapes that stand for one character: punctuation, a control character, or a code in octal or hex. */
const ESCAPE = /\\(?:[^A-Za-z0-9\u0080-\uffff]|[afnrtv0]|[1-7][0-7]|x[\dA-Fa-f]{2}|x\{[\dA-Fa-f]+\})/y;
const COUNT = /\{(0|[1-9]\d*)(?:,(0|[1-9]\d*)?)?\}/y;
const NAMED_CLASS = /\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):\]/y;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Whether Go's `regexp.CompilePOSIX` takes the text. */
function isPosixExpression(text: string): boolean {
  let depth = 0;
  let repeatable = false;
  for (let i = 0; i < text.length; ) {
    const char = text[i]!;
    const count = matchAt(COUNT, text, i);
    if ((count || '*+?'.includes(char)) && !repeatable) return false;
    const [least, most] = [Number(count?.[1] ?? 0), Number(count?.[2] ?? MOST_REPEATS)];
    if (least > most || most > MOST_REPEATS) return false;
    if (char === '(') depth++;
    if (char === ')' && --depth < 0) return false;
    repeatable = char !== '(' && char !== '|';
    i = count ? i + count[0].length : char === '[' ? endOfClass(text, i) : endOfCharacter(text, i);
    if (Number.isNaN(i)) return false;
  }
  return depth === 0;
}

/** The index after the character or escape at `start`, or NaN if there is none. */
function endOfCharacter(text: string, start: number): number {
  if (start >= text.length) return NaN;
  return start + (text[start] === '\\' ? (matchAt(ESCAPE, text, start)?.[0].length ?? NaN) : 1);
}

/** The index after the bracket expression at `start`, or NaN if it is ill-formed. */
function endOfClass(text: string, start: number): number {
  const first = start + (text[start + 1] === '^' ? 2 : 1);
  let i = first;
  while (i === first || text[i] !== ']') {
    // Outside a range, "-" may stand only first or last.
    if (text[i] === '-' && i > first && text[i + 1] !== ']') return NaN;
    const named = matchAt(NAMED_CLASS, text, i);
    let end = named ? i + named[0].length : endOfCharacter(text, i);
    if (!named && text[end] === '-' && text[end + 1] !== ']') {
      const dash = end;
      end = endOfCharacter(text, dash + 1);
      if (dash === i + 1 && end === dash + 2 && text[i]! > text[dash + 1]!) return NaN;
    }
    if (Number.isNaN(end)) return NaN;
    i = end;
  }
  return i + 1;
}
