import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conforms } from '../../../validators/core/format.js';
import { compareQuantities, nanos, quantityText } from '../../../validators/go/quantity.js';

test.each([
  ['1', 10n ** 9n],
  ['500m', 5n * 10n ** 8n],
  ['1.5Ki', 1536n * 10n ** 9n],
  ['2e3', 2n * 10n ** 12n],
  ['0.1n', 1n],
  ['-1u', -1000n],
])('%s in billionths', (quantity, expected) => {
  expect(nanos(quantity)).toBe(expected);
});

test('the quick comparison agrees with the exact one', () => {
  const quantity = fc
    .tuple(fc.nat(2048), fc.constantFrom('', 'm', 'k', 'Ki', 'Mi', 'Gi', '.5', 'e3'))
    .map((parts) => parts.join(''));
  const property = fc.property(
    quantity,
    quantity,
    (a, b) => Math.sign(compareQuantities(a, b)) === Math.sign(Number(nanos(a) - nanos(b))),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ['Ei', '0Ei'],
  ['-.Pi', '-.Ti'],
  ['e-30', '1e-30'],
  [' +E-010', ' +E-009'],
  ['.e-10', '.0e-10'],
])('%j is no quantity, but %j is', (refused, accepted) => {
  expect([refused, accepted].map((text) => conforms(text, quantityText))).toEqual([false, true]);
});
