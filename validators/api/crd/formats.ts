import type { Format } from '../../core/format.js';
import { isRe2 } from '../../go/patterns.js';
import { parseRequestUri } from '../../go/urls.js';

export const columnPath: Format = {
  expected: 'a JSON path that starts with ".", such as ".spec.replicas"',
  pattern: /^\./,
};

export const specPath: Format = { expected: 'a JSON path that starts with ".spec."', pattern: /^\.spec\./ };

export const statusPath: Format = { expected: 'a JSON path that starts with ".status."', pattern: /^\.status\./ };

export const specOrStatusPath: Format = {
  expected: 'a JSON path that starts with ".spec." or ".status."',
  pattern: /^(?:$|\.spec\.|\.status\.)/,
};

export const printableLine: Format = {
  expected: 'one line of printable characters',
  test: (text) => /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]+$/u.test(text),
};

export const goPattern: Format = {
  expected: 'a regular expression in RE2 syntax, which has no lookaround and no backreferences',
  test: isRe2,
};

export const apiApproval: Format = {
  expected: 'the URL of the pull request that approved the API, or a reason that starts with "unapproved"',
  test: (text) => text.startsWith('unapproved') || Boolean(parseRequestUri(text)?.host),
};
