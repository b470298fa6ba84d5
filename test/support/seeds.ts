import { createRequire } from 'node:module';
import { join } from 'node:path';
import { validate } from 'kubeshape/validators';
import { objectsIn } from '../../scripts/compare/objects.js';
import { ROOT } from '../../scripts/project.js';

/** The built-in objects of test/seeds that 1.34 takes. */
export const SEEDS = objectsIn(join(ROOT, 'test/seeds')).filter(
  (object) => validate(object, { kubernetes: '1.34' }).ok,
);

/** `apps/v1` for a Deployment */
const moduleOf = ({ apiVersion }) => (apiVersion === 'v1' ? 'core/v1' : apiVersion.replace(/\..*\//, '/'));

/** What the built package has for an object's kind, in `validators` or `schemas`. */
export const shippedFor = (object, folder, suffix = '') =>
  createRequire(import.meta.url)(`kubeshape/${folder}/${moduleOf(object)}`)[object.kind + suffix];

/** A module in which each object is written out as a literal of its type. */
export function asLiterals(objects, side) {
  const lines = objects.map(
    (object, i) =>
      `export const o${i}: ${side}.${moduleOf(object).replace('/', '.')}.${object.kind} = ${JSON.stringify(object)};`,
  );
  return [`import type { ${side} } from 'kubeshape';`, ...lines].join('\n');
}
