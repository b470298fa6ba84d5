import { expect, test } from 'vitest';
import { conforms } from '../../../validators/formats/format.js';
import { posixExpression } from '../../../validators/formats/ingress-paths.js';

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
