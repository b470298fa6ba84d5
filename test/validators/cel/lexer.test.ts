import { expect, test } from 'vitest';
import { readsOldSelf, referencesTo } from '../../../validators/cel/lexer.js';

test.each([
  'self == oldSelf',
  'self.a ?oldSelf : 1',
  '[?oldSelf] == []',
  'sets.contains(oldSelf, self)',
  "r'\\' == oldSelf",
  '[oldSelf, self].isSorted()',
])('%s reads oldSelf', (rule) => expect(readsOldSelf(rule)).toBe(true));

test.each([
  'self.oldSelf',
  'self.?oldSelf.hasValue()',
  "self == 'oldSelf'",
  "self == '''it's oldSelf'''",
  "self == '\\' oldSelf'",
  'true // oldSelf',
  'oldSelfish',
  "self == 'oldSelf",
])('%s does not', (rule) => expect(readsOldSelf(rule)).toBe(false));

test('a reference gives the field that it selects', () => {
  expect(referencesTo('variables', 'variables.a + variables.size() + f(variables)')).toEqual(['a', '', '']);
  expect(referencesTo('params', 'object.all(k, params, params.a)')).toEqual([]);
  expect(referencesTo('params', 'Object{params: 1}')).toEqual([]);
});
