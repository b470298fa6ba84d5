import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validate } from 'kubeshape/validators';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { asLiterals, SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

/** The comment above the first line of a module that has the text. */
function hover(module, text) {
  const source = readFileSync(join(ROOT, 'types/generated', `${module}.d.ts`), 'utf8');
  const end = source.indexOf(text);
  return source.slice(source.lastIndexOf('/**', end), end);
}

test.each([
  ['input/extensions/v1beta1', 'interface DaemonSetPatch ', /@deprecated Not served from 1.16. Use apps\/v1 DaemonSet/],
  ['input/core/v1', 'serviceAccount?:', /@deprecated/],
  ['input/extensions/v1beta1', 'interface IngressList ', /@deprecated Not served from 1.22/],
  [
    'output/apps/v1',
    'terminatingReplicas?:',
    /@since 1.33\n.*@beta Feature gate `DeploymentReplicaSetTerminatingReplicas`/,
  ],
  ['input/core/v1', 'containerPort: ', /Must be from 1 to 65535/],
])('the hover in %s of %s', (module, text, expected) => {
  expect(hover(module, text)).toMatch(expected);
});

test('the value of every seed compiles as its input type', () => {
  const values = SEEDS.map((seed) => validate(seed, { kubernetes: '1.34' }).value);
  expect(values.length).toBeGreaterThan(100);
  expect(workspace({ 'main.mts': asLiterals(values, 'input') }).compile(['main.mts'])).toBe('');
});
