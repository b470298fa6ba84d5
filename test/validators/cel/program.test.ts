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

const words = { type: 'array', items: { type: 'string' } };
const many = Array.from({ length: 2000 }, (_, i) => `word${i}`);

describe('what cannot be evaluated is unchecked', () => {
  test.each([
    'self.frobnicate()',
    'other == 1',
    'self ==',
    'size(self)',
    'self[0] + 1 == 2',
    'self.all(a, self.all(b, 1 / 0 == 1)) || true',
  ])('%s', (rule) => expect(judged(rule, words, many)).toBe('warns unchecked spec'));

  test('a search that takes quadratic time', () => {
    const rule = "self.findAll('a*b|a').size() > 0";
    expect(judged(rule, { type: 'string' }, 'a'.repeat(200_000))).toBe('warns unchecked spec');
    expect(judged(rule, { type: 'string' }, 'a'.repeat(200))).toBe('ok');
    expect(judged(rule, { type: 'string' }, 'ab'.repeat(100_000))).toBe('ok');
  });
});

describe('what costs too much is refused', () => {
  test.each([
    'self.all(a, self.all(b, self.all(c, true))) || true',
    "self.map(a, self.join()).join().replace('', self.join()) != ''",
    'lists.range(9223372036854775807).size() > 0',
  ])('%s', (rule) => expect(judged(rule, words, many)).toBe('cel spec'));

  test('from the size at which the server refuses it', () => {
    const among = (length) => judged('self.all(x, self.exists(y, x == y))', words, many.slice(0, length));
    expect([among(532), among(533)]).toEqual(['ok', 'cel spec']);
  });

  test('the rules of one object share a budget, and none runs after it is spent', () => {
    const items = { ...words, 'x-kubernetes-validations': [{ rule: 'self.all(a, self.all(b, true))' }] };
    const validate = thingValidator({ properties: { spec: { type: 'array', items } } });
    const lists = (length) => ({ spec: Array.from({ length }, () => many.slice(0, 500)) });
    expect(outcome(validate(lists(13)))).toBe('ok');
    expect(outcome(validate(lists(15)))).toBe('cel spec[13]');
  });
});
