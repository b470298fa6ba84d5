import { quantity, ValidationError } from 'kubeshape/validators';
import { expect, test } from 'vitest';

test.each([['512Mi'], ['1.5'], ['.5'], ['1e3'], ['-1k'], [2], [0.25]])('%j is a quantity', (amount) => {
  expect(quantity(amount)).toBe(amount);
});

test('the spaces that the server ignores are trimmed, since the type has none', () => {
  expect(quantity(' 1Gi ')).toBe('1Gi');
});

test.each([
  ['512MB', 'format'],
  ['1 Gi', 'format'],
  ['', 'format'],
  ['Gi', 'format'],
  [Number.NaN, 'type'],
  [undefined, 'type'],
  [['1'], 'type'],
])('%j is refused', (amount, code) => {
  expect(() => quantity(amount)).toThrow(ValidationError);
  expect(() => quantity(amount)).toThrow(expect.objectContaining({ issues: [expect.objectContaining({ code })] }));
});
