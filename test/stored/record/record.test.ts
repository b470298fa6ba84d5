/** The fixture is part of a folder that the first release generated, with its record: never update it. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../../generator/paths.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

test('generate takes over a folder that an earlier release wrote', () => {
  const files = JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
  const project = workspace(Object.fromEntries(Object.entries(files).map(([path, text]) => [`k8s/${path}`, text])));
  const crd = join(ROOT, 'examples/custom/oven-crd.yaml');
  expect(project.kubeshape(['generate', '--out', 'k8s', '--crd', crd]).status).toBe(0);
  expect(readFileSync(project.path('k8s/validators/index.js'), 'utf8')).toContain('Oven');
  expect(existsSync(project.path('k8s/checks'))).toBe(false);
});
