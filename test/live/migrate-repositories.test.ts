/** `migrate` against real kustomize and real sops. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { load, loadAll } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { kustomize } from '../../cli/kustomize.js';
import { condaPackages } from '../../scripts/compare/conda.js';
import { migrate } from '../../validators/migrate/index.js';
import { DEPLOYMENT, INGRESS, migrated, repository } from '../support/migration.js';
import { BASE, CACHE, DOOR, FOLLOWED, HELD, prod, TEN, targeted, WEB } from '../support/old-trees.js';
import { flux } from '../support/project.js';
import { removeWorkspaces } from '../support/workspace.js';

beforeAll(() => {
  const tools = [condaPackages('kustomize', ['kustomize=5']), condaPackages('sops', ['go-sops', 'age'])];
  vi.stubEnv('PATH', [...tools, process.env.PATH].join(delimiter));
});
afterAll(removeWorkspaces);

const run = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });
const built = (folder) =>
  loadAll(run('kustomize', ['build', folder])).sort((a, b) =>
    (a.kind + a.metadata.name).localeCompare(b.kind + b.metadata.name),
  );

/** What the library makes of an object. One that it refuses, which only a base can be, is compared by its kind alone. */
function expected(object) {
  const result = migrate(object, { kubernetes: '1.34' });
  const value = result.ok ? structuredClone(result.value) : object.kind;
  if (value.spec?.scaleTargetRef) value.spec.scaleTargetRef.apiVersion = 'apps/v1';
  return value;
}

/** Migrates a repository, and holds every overlay to what it built before. */
async function migratedAlike(files, paths?, project = repository(files)) {
  const folders = Object.keys(files)
    .filter((name) => /^(?:base|prod|test)\/kustomization/.test(name))
    .map((name) => project.path(dirname(name)));
  const before = folders.map(built);
  const result = await migrated(project, kustomize, paths);
  const after = folders.map(built);
  expect(after.map((objects) => objects.map(expected))).toEqual(before.map((objects) => objects.map(expected)));
  return { ...result, project, after: after.flat() };
}

describe('follows its objects:', () => {
  test.each(Object.entries(FOLLOWED))('%s', async (_, files) => {
    const { failures, after, project } = await migratedAlike(files);
    expect(failures).toEqual([]);
    expect(JSON.stringify(after)).not.toContain('beta');
    expect(await migrated(project, kustomize)).toMatchObject({ changed: [], failures: [] });
  });

  test('a base behind a link', async () => {
    const files = { ...prod(''), 'prod/kustomization.yaml': `resources: [shared]\n${targeted(WEB, TEN)}\n` };
    const project = repository(files);
    project.link('prod/shared', project.path('base'));
    expect((await migratedAlike(files, undefined, project)).failures).toEqual([]);
  });
});

describe('leaves an object and its patches, and migrates the others:', () => {
  test.each(Object.entries(HELD))('%s', async (_, [files, held]) => {
    const { failures, changed } = await migratedAlike(files);
    expect(failures).toContainEqual(
      expect.stringMatching(new RegExp(`^${held as string}: is left as it is, since .*kustomization.yaml`)),
    );
    expect(changed).not.toContain(held);
    expect(changed).toContain(held === 'base/web.yaml' ? 'base/door.yaml' : 'base/web.yaml');
  });

  test.each([['base'], ['prod'], ['base/web.yaml']])('when only %s is named', async (path) => {
    const { failures, changed } = await migratedAlike(prod(targeted(WEB, TEN)), [path]);
    expect([failures.length > 0, changed.filter((name) => !/door|scaler/.test(name))]).toEqual([true, []]);
  });
});

describe('a Flux Kustomization', () => {
  /** As its controller does, it adds its patches to the kustomization of its folder. */
  function applied(project) {
    const { patches } = load(readFileSync(project.path('clusters/apps.yaml'), 'utf8')).spec;
    const copy = repository(
      Object.fromEntries(['web.yaml', 'door.yaml'].map((name) => [name, readFileSync(project.path(`base/${name}`))])),
    );
    copy.write('kustomization.yaml', { resources: ['web.yaml', 'door.yaml'], patches });
    return built(copy.root);
  }
  const { 'base/kustomization.yaml': _, ...bare } = BASE;

  test.each([
    ['a kustomization', BASE],
    ['none', bare],
  ])('of a folder with %s is followed', async (_name, files) => {
    const project = repository({ ...files, 'clusters/apps.yaml': flux('./base', `${targeted(DOOR, CACHE)}\n`) });
    const before = applied(project);
    expect((await migrated(project, kustomize)).failures).toEqual([]);
    expect(applied(project)).toEqual(before.map(expected));
  });

  test('whose patch cannot follow holds its object', async () => {
    const patch = '- {op: replace, path: /spec/backend/servicePort, value: web}';
    const project = repository({ ...BASE, 'clusters/apps.yaml': flux('./base', `${targeted(DOOR, patch)}\n`) });
    expect((await migrated(project, kustomize)).changed).toEqual(['base/scaler.yaml', 'base/web.yaml']);
  });
});

test.each([
  ['one field', 'door.yaml', INGRESS, ['--encrypted-regex', '^host$'], 1],
  [
    'a Secret beside it',
    'all.yaml',
    `${DEPLOYMENT}---\napiVersion: v1\nkind: Secret\nstringData: {a: b}\n`,
    ['--encrypted-regex', '^stringData$'],
    1,
  ],
  ['JSON', 'door.json', JSON.stringify(load(INGRESS)), ['--encrypted-regex', '^host$'], 1],
  ['everything', 'door.yaml', INGRESS, [], 0],
])('a SOPS file with %s encrypted is named, and still decrypts', async (_, name, text, flags, failed) => {
  const project = repository({ [name]: text });
  const key = run('age-keygen', []);
  const options = { cwd: project.root, env: { ...process.env, SOPS_AGE_KEY: key, SOPS_DISABLE_VERSION_CHECK: '1' } };
  run('sops', ['encrypt', '--age', /age1\w+/.exec(key)[0], ...flags, '--in-place', name], options);
  const { changed, failures, warnings } = await migrated(project, kustomize);
  expect([changed, failures.length, [...failures, ...warnings]]).toEqual([
    [],
    failed,
    [expect.stringContaining('SOPS')],
  ]);
  expect(loadAll(run('sops', ['decrypt', name], options))).toEqual(loadAll(text));
});
