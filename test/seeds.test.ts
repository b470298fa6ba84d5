import { createValidator } from 'kubeshape/crd';
import { expect, test } from 'vitest';
import { ALL_SEEDS, releaseOf, SEEDS, shippedFor } from './support/seeds.js';

const crds = ALL_SEEDS.filter(
  ({ kind, spec }) => kind === 'CustomResourceDefinition' && spec.group.startsWith('garden'),
);
const { validate } = await createValidator({ crds });
const titled = (seeds) => seeds.map((seed) => [`${seed.apiVersion} ${seed.kind} ${seed.metadata?.name ?? ''}`, seed]);

test('no seed file has gone unread', () => {
  expect(ALL_SEEDS.length).toBeGreaterThanOrEqual(200);
});

test.each(titled(ALL_SEEDS))('%s is valid', (_title, seed) => {
  expect(validate(seed, { kubernetes: releaseOf(seed) }).issues).toBeUndefined();
});

test.each(titled(SEEDS))("%s is valid to its kind's own validator", (_title, seed) => {
  expect(shippedFor(seed, 'validators').validate(seed, { kubernetes: '1.34' }).issues).toBeUndefined();
});
