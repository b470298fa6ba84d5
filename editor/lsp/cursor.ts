/** Tells what is being written at the cursor, by parsing the document with a marker in the place of the word there. */
import type { Position, Range, TextDocument } from 'vscode-languageserver-textdocument';
import { isJson, type Step, sectionAt, type Token, tokenIn } from './syntax.js';

export interface Cursor {
  /** To the word being written. Where that is a key, the last step is from its mapping, and has no key that matters. */
  steps: Step[];
  isKey: boolean;
  /** The word, with its quotes. */
  range: Range;
  /** The quote that opens the word, or nothing. */
  quote: string;
  /** The line up to the word. */
  before: string;
  /** A colon follows the word. */
  hasColon: boolean;
  style: 'block' | 'flow' | 'json';
}

export const MARKER = 'kubeshapeCursor';

const WORD_BEFORE = /["']?[\w./$-]*$/;
const WORD_AFTER = /^[\w./$-]*/;
/** What may stand before a key in block style. */
const INDENTATION = /^\uFEFF?(?: *- )* *$/;
/** A word on a line of its own would run on into the key below it. */
const UNFINISHED_KEY = /^ *\w+(?= *\r?\n)/gm;
/** No field or enum value is this long, and a file of minified JSON is one line. */
const LONGEST_WORD = 300;

export function cursorAt(file: TextDocument, position: Position): Cursor | undefined {
  const section = sectionAt(file, position);
  const { text, offset } = section;
  const at = file.offsetAt(position) - offset;
  const typed = WORD_BEFORE.exec(text.slice(Math.max(0, at - LONGEST_WORD), at))![0];
  const start = at - typed.length;
  let end = at + WORD_AFTER.exec(text.slice(at))![0].length;
  const quote = /^["']?/.exec(typed)![0];
  if (quote && text[end] === quote) end++;
  // A dash that has no space after it yet starts an item or a separator.
  if (typed.startsWith('-')) return undefined;

  const range = { start: file.positionAt(offset + start), end: file.positionAt(offset + end) };
  const before = file.getText({ start: { line: range.start.line, character: 0 }, end: range.start });
  const hasColon = /^ *:/.test(text.slice(end));
  const above = text.slice(0, start).replace(UNFINISHED_KEY, (word) => ' '.repeat(word.length));
  const marked = (suffix: string): Token | undefined => tokenIn(above + MARKER + suffix + text.slice(end), start + 1);

  let token = marked('');
  const isFlow = !!token?.steps.at(-1)?.from.flow;
  if (!hasColon && isFlow) token = marked(',');
  else if (!hasColon && INDENTATION.test(before)) token = marked(': ');
  // The marker is part of a longer scalar in free text, and is not found in a comment.
  if (token?.scalar.value !== MARKER) return undefined;
  const style = !isFlow ? 'block' : isJson(file, section) ? 'json' : 'flow';
  return { steps: token.steps, isKey: token.isKey, range, quote, before, hasColon, style };
}
