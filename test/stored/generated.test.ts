/** Users keep the code that `generate` wrote. Each fixture here is an Oven's validators as a release wrote them: never update one. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { outcome } from '../support/outcome.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const fixtures = readdirSync(import.meta.dirname).filter((file) => file.endsWith('.json'));
const oven = (spec) => ({ apiVersion: 'kitchen.example.com/v1', kind: 'Oven', metadata: { name: 'a' }, spec });

test.each(fixtures)('%s still runs', async (fixture) => {
  const project = workspace(JSON.parse(readFileSync(join(import.meta.dirname, fixture), 'utf8')));
  const { validate } = await import(project.path('validators/index.js'));
  const specs = [{ celsius: 200, fuel: null }, { celsius: 400 }, { celsius: 10 }, { celcius: 200 }, {}];
  expect(specs.map((spec) => outcome(validate(oven(spec))))).toEqual([
    'ok',
    'cel spec.celsius',
    'range spec.celsius',
    'unknown-field spec.celcius',
    'required spec.celsius',
  ]);
  expect(outcome(validate(oven({}), { as: 'patch' }))).toBe('ok');
  expect(outcome(validate(oven({ celsius: 200, fuel: 'gas' }), { as: 'output' }))).toContain('required metadata.uid');
});
