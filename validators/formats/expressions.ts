/** The text of CEL expressions, and of the names and messages that go with them. */
import type { Format } from '../core/format.js';

export const nonBlank: Format = { expected: 'more than white space', pattern: /[^\t-\r \u0085\u00a0]/ };

export const failureMessage: Format = {
  expected: 'a single line, and more than white space',
  test: (text) => /^[^\n\r]+$/.test(text.trim()),
};

export const celIdentifier: Format = {
  expected: 'a CEL identifier: letters, digits and "_", not starting with a digit and not a reserved word',
  pattern:
    /^(?!(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$)[A-Za-z_]\w*$/,
};

/** A comment, a raw string, a string, a selected field or a name. A string that never ends takes all that is left. */
const TOKEN =
  /\/\/.*|(?:[rR][bB]?|[bB][rR])("""|'''|"|')[^]*?(?:\1|$)|("""|'''|"|')(?:\\[^]?|[^\\])*?(?:\2|$)|\.\??\s*\w+|\w+/g;

/** What follows a name: a field that is not a method, or the comma or colon after a name that is being declared. */
const SEQUEL = /\s*(\.\w+\b(?!\s*\()|[,:])/y;

/**
 * For each use of a variable, the field that is selected from it, or "". There are none if the expression may be declaring
 * that name itself, in a macro or as the field of a new object.
 */
export function referencesTo(variable: string, expression: string): string[] {
  if (!expression.includes(variable)) return [];
  const uses = [...expression.matchAll(TOKEN)].filter(([token]) => token === variable);
  const sequels = uses.map(({ index }) => {
    SEQUEL.lastIndex = index + variable.length;
    return SEQUEL.exec(expression)?.[1] ?? '';
  });
  return sequels.some((sequel) => sequel === ',' || sequel === ':') ? [] : sequels.map((sequel) => sequel.slice(1));
}

/** Whether an expression names a variable, as against a field or a word in a string. */
export function mentions(expression: string, variable: string): boolean {
  return expression.includes(variable) && expression.match(TOKEN)?.includes(variable) === true;
}
