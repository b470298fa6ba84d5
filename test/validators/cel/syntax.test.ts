import { expect, test } from 'vitest';
import { cel } from '../../../validators/cel/index.js';

test.each([
  'object.?spec.replicas.orValue(1) > 0',
  "object.metadata.labels[?'app'].hasValue()",
  'Object{spec: Object.spec{?replicas: params.?count}}',
  "authorizer.group('').resource('pods').check('create').allowed()",
  'request.namespace == nullable // the end',
  'a ? .5 : [b ? c : d]',
])('%s parses', (expression) => expect(cel.parse(expression)).toBeUndefined());

test.each([
  ['', 'it is empty'],
  ['object.?a = 1', '(at character 11, `= 1`); did you mean "=="?'],
  ['namespace == 1', 'reserved word'],
  ["a == 'open", 'not closed'],
  ["'\\d'", 'unknown escape'],
  ['f(a, ?b)', 'expected a value'],
  ['a.?b()', 'cannot call'],
  ['has(a)', 'takes a field'],
  ['a.all(1, true)', 'name its variable'],
  ['a.all(b, b, true)', 'must differ'],
  ['9223372036854775808', 'too large'],
])('%s does not', (expression, reason) => expect(cel.parse(expression)).toContain(reason));

test('size and depth are bounded', () => {
  expect(cel.parse(`'${'a'.repeat(100_000)}'`)).toContain('longer than');
  expect(cel.parse(`${'('.repeat(20_000)}a${')'.repeat(20_000)}`)).toContain('too deeply');
});
