import { describe, expect, test } from 'vitest';
import { thingValidator } from '../../support/custom.js';
import { outcome } from '../../support/rules.js';
import { DATA, FAILING, SCHEMA, TRUE, TRUE_LATER } from './expressions.js';

function judged(rule, schema = SCHEMA, spec = DATA) {
  return outcome(
    thingValidator({ properties: { spec: { ...schema, 'x-kubernetes-validations': [{ rule }] } } })({ spec }),
  );
}

describe.each(Object.entries({ ...TRUE, 'later releases': TRUE_LATER }))('%s', (_topic, rules) => {
  test.each(rules)('%s', (rule) => {
    expect(judged(rule)).toBe('ok');
    expect(judged(`!(${rule}\n)`)).toBe('cel spec');
  });
});

test.each(FAILING)('%s fails', (rule) => {
  expect([judged(rule), judged(`!(${rule})`)]).toEqual(['cel spec', 'cel spec']);
});

describe('what cannot be evaluated is unchecked', () => {
  const words = { type: 'array', items: { type: 'string' } };
  const many = Array.from({ length: 2000 }, (_, i) => `word${i}`);

  test.each([
    'self.frobnicate()',
    'other == 1',
    'self ==',
    'size(self)',
    'self[0] + 1 == 2',
    'Object{a: 1} == null',
    "self.filter(w, false).map(w, duration(w)).sum() < duration('1s')",
    'self.all(a, self.all(b, self.all(c, true)))',
    'self.all(a, self.all(b, 1 / 0 == 1)) || true',
    "self.map(a, self.join()).join().replace('', self.join()) != ''",
    'lists.range(9223372036854775807).size() > 0',
  ])('%s', (rule) => expect(judged(rule, words, many)).toBe('warns unchecked spec'));

  test('a field that the schema lacks', () => expect(judged('has(self.txet)')).toBe('warns unchecked spec'));

  test('the rules of one object share a bound', () => {
    const items = { ...words, 'x-kubernetes-validations': [{ rule: 'self.all(a, self.all(b, true))' }] };
    const validate = thingValidator({ properties: { spec: { type: 'array', items } } });
    const lists = (length) => ({ spec: Array.from({ length }, () => many.slice(0, 500)) });
    expect(outcome(validate(lists(13)))).toBe('warns unchecked spec[12]');
    expect(outcome(validate(lists(12)))).toBe('ok');
  });
});
