/** The names and messages that go with CEL expressions. */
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
