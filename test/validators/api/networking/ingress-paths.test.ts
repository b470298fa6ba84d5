import { expect, test } from 'vitest';
import { posixExpression } from '../../../../validators/api/networking/ingress-paths.js';
import { conforms } from '../../../../validators/core/format.js';

test.each(['/*', '/**', '/(.*?)', '/(|a)()', '/a{2,}{', '/{id}', '/[]a-]', '/[^[:digit:]/]+', '/\\.\\x41', '/^*'])(
  '%s is a POSIX expression',
  (text) => expect(conforms(text, posixExpression)).toBe(true),
);

test.each([
  '/(?i)',
  '/(*)',
  '/a|+',
  '/(a',
  '/a)',
  '/[a',
  '/[z-a]',
  '/[\\w]',
  '/[a-c-e]',
  '/\\1',
  '/a\\',
  '/a{2,1}',
  '/a{1001}',
])('%s is not', (text) => expect(conforms(text, posixExpression)).toBe(false));
