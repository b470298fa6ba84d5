import type { Format } from '../../core/format.js';

export const unpaddedText: Format = {
  expected: 'text without white space at either end',
  test: (text) => !/^\p{White_Space}|\p{White_Space}$/u.test(text),
};

export const httpHeaderName: Format = {
  expected: 'an HTTP header name: letters, digits and "-"',
  pattern: /^[-A-Za-z0-9]+$/,
};
