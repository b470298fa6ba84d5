import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { differencesOf } from '../../../validators/codemod/differences.js';
import { migrateText } from '../../../validators/codemod/index.js';
import { DEPLOYMENT, migrated, repository } from '../../support/migration.js';
import { prod, TEN, targeted, WEB } from '../../support/old-trees.js';
import { removeWorkspaces } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const OPTIONS = { kubernetes: '1.34' };
const agreeing = async (requests) => requests.map(() => ({ output: '' }));
const placesOf = (kind, before, after) => {
  const [old, object] = [before, after].map((spec) => ({
    apiVersion: 'example.com/v1',
    kind,
    metadata: { name: 'a' },
    spec,
  }));
  return differencesOf([old], [object], OPTIONS, true).flatMap(({ places }) => places.map((place) => place.join('.')));
};

test('a list that grows or shrinks differs', () => {
  expect([placesOf('Kiln', { a: [1] }, { a: [1, 2] }), placesOf('Kiln', { a: [1, 2] }, { a: [1] })]).toEqual([
    ['spec.a'],
    ['spec.a'],
  ]);
});

test("only a Flux Kustomization's patches may differ", () => {
  expect(['Kustomization', 'Kiln'].map((kind) => placesOf(kind, { patches: 1 }, { patches: 2 }))).toEqual([
    [],
    ['spec.patches'],
  ]);
});

test('a base need not be valid by itself', async () => {
  const files = prod(targeted(WEB, TEN), { 'base/web.yaml': DEPLOYMENT.replace(', image: nginx', '') });
  const completing = async (requests) =>
    requests.map((request) => {
      const [folder] = request('/').resources;
      const text = readFileSync(join('/', folder, '../base/web.yaml'), 'utf8');
      return { output: folder.endsWith('prod') ? text.replace('{name: web}', '{name: web, image: a}') : text };
    });
  expect((await migrated(repository(files), completing)).failures).toEqual([]);
});

test('a misspelt field holds an object back, whatever its patches do', async () => {
  const files = prod(targeted(WEB, TEN), { 'base/web.yaml': DEPLOYMENT.replace('replicas', 'replcas') });
  expect((await migrated(repository(files), agreeing)).changed).not.toContain('base/web.yaml');
});

test('a patch for an object elsewhere holds no other of its kind', async () => {
  const files = prod(targeted('{kind: Deployment, name: other}', TEN));
  expect((await migrated(repository(files), async () => undefined)).changed).toContain('base/web.yaml');
});

test('a rule is stale from the very release that removes its group', () => {
  const rules = [{ apiGroups: ['extensions'], resources: ['ingresses'], verbs: ['get'] }];
  const role = JSON.stringify({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'Role',
    metadata: { name: 'a' },
    rules,
  });
  expect(['1.21', '1.22'].map((kubernetes) => migrateText(role, { kubernetes }).attempts.length)).toEqual([0, 1]);
});
