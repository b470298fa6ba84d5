import type { Format } from '../../core/format.js';
import { parseRegex } from '../../go/re2/syntax.js';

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
  test: (text) => parseRegex(text, 'posix') !== undefined,
};
