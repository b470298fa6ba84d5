/** Trees that `migrate` has kustomize build. They are tested with a recording of it, and in test/live with the real one. */
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { load, loadAll } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { migrate } from '../../../validators/migrate/index.js';
import type { Kustomize } from '../../../validators/project/index.js';
import { migrated, repository } from '../../support/migration.js';
import { BASE, CACHE, DOOR, FOLLOWED, HELD, prod, TEN, targeted, WEB } from '../../support/old-trees.js';
import { flux } from '../../support/project.js';

/** What the library makes of an object. One that it refuses, which only a base can be, is compared by its kind alone. */
function expected(object) {
  const result = migrate(object, { kubernetes: '1.34' });
  const value = result.ok ? structuredClone(result.value) : object.kind;
  if (value.spec?.scaleTargetRef) value.spec.scaleTargetRef.apiVersion = 'apps/v1';
  return value;
}

export function testMigratedTrees(kustomize: Kustomize) {
  async function built(folder) {
    const [{ output }] = await kustomize([folder]);
    return loadAll(output).sort((a, b) => (a.kind + a.metadata.name).localeCompare(b.kind + b.metadata.name));
  }

  /** Migrates a repository, and holds every overlay to what it built before. */
  async function migratedAlike(files, paths?, project = repository(files)) {
    const folders = Object.keys(files)
      .filter((name) => /^(?:base|prod|test)\/kustomization/.test(name))
      .map((name) => project.path(dirname(name)));
    const before = await Promise.all(folders.map(built));
    const result = await migrated(project, kustomize, paths);
    const after = await Promise.all(folders.map(built));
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
      const before = await applied(project);
      expect((await migrated(project, kustomize)).failures).toEqual([]);
      expect(await applied(project)).toEqual(before.map(expected));
    });

    test('whose patch cannot follow holds its object', async () => {
      const patch = '- {op: replace, path: /spec/backend/servicePort, value: web}';
      const project = repository({ ...BASE, 'clusters/apps.yaml': flux('./base', `${targeted(DOOR, patch)}\n`) });
      expect((await migrated(project, kustomize)).changed).toEqual(['base/scaler.yaml', 'base/web.yaml']);
    });
  });
}
