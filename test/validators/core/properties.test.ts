import fc from 'fast-check';
import { validate } from 'kubeshape/validators';
import { expect, test } from 'vitest';
import { SEEDS, shippedFor } from '../../support/seeds.js';

const placesIn = (value, path = []) =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, member]) => [[...path, key], ...placesIn(member, [...path, key])])
    : [];

/** A seed with up to three of its values replaced. */
const mutant = fc
  .tuple(
    fc.constantFrom(...SEEDS),
    fc.array(
      fc.tuple(
        fc.nat(),
        fc.oneof(fc.constantFrom(null, undefined, '', 0, [], {}, [null]), fc.jsonValue({ maxDepth: 2 })),
      ),
      { minLength: 1, maxLength: 3 },
    ),
  )
  .map(([seed, edits]) => {
    const object = structuredClone(seed);
    for (const [index, value] of edits) {
      const places = placesIn(object).filter(([key]) => key !== 'apiVersion' && key !== 'kind');
      const path = places[index % places.length] ?? ['metadata'];
      path.slice(0, -1).reduce((node, key) => node[key], object)[path.at(-1)] = structuredClone(value);
    }
    return JSON.parse(JSON.stringify(object));
  });

test('no rule throws or changes its object, and a value has its type and needs no more cleaning', () => {
  const release = fc.integer({ min: 14, max: 36 }).map((minor) => `1.${minor}`);
  const property = fc.property(mutant, release, fc.constantFrom('input', 'patch'), (object, kubernetes, as) => {
    const before = JSON.stringify(object);
    const result = validate(object, { kubernetes, as });
    expect(JSON.stringify(object)).toBe(before);
    if (!result.ok) {
      expect(result.issues.filter(({ message }) => message.startsWith('could not be read'))).toEqual([]);
      return;
    }
    expect(shippedFor(object, 'validators', as === 'patch' ? 'Patch' : '').is(result.value)).toBe(true);
    expect(validate(result.value, { kubernetes, as }).value).toBe(result.value);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 3000), endOnFailure: true });
});
