import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';

/** For a kind whose name follows from its spec. `recipe` says how. The server holds a `generateName` to it too. */
export function nameIs(expected: string, recipe: string, { name, generateName }: ObjectMeta, at: Report): void {
  if (name ? name !== expected : generateName) at.invalid(['metadata', 'name'], `must be ${show(expected)}: ${recipe}`);
  if (name && generateName && generateName !== expected) {
    at.forbidden(['metadata', 'generateName'], `cannot be used, since the name must be ${recipe}`);
  }
}
