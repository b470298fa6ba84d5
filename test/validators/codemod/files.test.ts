/** What a migration does on disk, beyond the files that it edits. */
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { mirror } from '../../../cli/migrate/mirror.js';
import { isWritable } from '../../../cli/migrate/write.js';
import { INGRESS, migrated, repository } from '../../support/migration.js';
import { prod, TEN, targeted, WEB } from '../../support/old-trees.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const agreeing = async (requests) => requests.map(() => ({ output: '' }));

test('a mirror is gone after its use', async () => {
  const [path, text] = await mirror(new Map([['/a/b.yaml', { text: 'new' }]]), async (at) => [
    at('/a/b.yaml'),
    readFileSync(at('/a/b.yaml'), 'utf8'),
  ]);
  expect([text, existsSync(path)]).toEqual(['new', false]);
});

test('a file that is gone cannot be written', () => {
  const { path } = repository({ 'a.yaml': '' });
  expect(['a.yaml', 'b.yaml'].map(path).map(isWritable)).toEqual([true, false]);
});

test('a file that someone edits meanwhile keeps that edit, and the others stay as they were', async () => {
  const project = repository(prod(targeted(WEB, TEN)));
  const editing = (requests) => (project.write('base/web.yaml', '# edited'), agreeing(requests));
  await expect(migrated(project, editing)).rejects.toThrow('has changed since it was read');
  const read = (name) => readFileSync(project.path(`base/${name}`), 'utf8');
  expect([read('web.yaml'), read('door.yaml')]).toEqual(['# edited', INGRESS]);
});

test('a tree is built once as it is, and once for each state of its own files', async () => {
  const files = {
    ...prod(targeted(WEB, TEN)),
    'other/kustomization.yaml': 'resources: [a.yaml]',
    'other/a.yaml': INGRESS,
  };
  const folderOf = (request) => request('/').resources[0];
  const kustomize = vi.fn(async (requests) =>
    requests.map(folderOf).map((folder) => {
      const isBroken =
        folder.endsWith('prod') && readFileSync(`/${folder}/../base/web.yaml`, 'utf8').includes('apps/v1');
      return isBroken ? { error: '' } : { output: '' };
    }),
  );
  await migrated(repository(files), kustomize);
  const times = (name) => kustomize.mock.calls.flat(2).filter((one) => folderOf(one).endsWith(name)).length;
  expect([times('prod'), times('other')]).toEqual([3, 2]);
});

test('a tree with a file that cannot be read never reaches kustomize', async () => {
  const files = prod(`${targeted(WEB, TEN)}\ntransformers: [t.yaml]`, { 'prod/t.yaml': 'a: [' });
  const kustomize = vi.fn(agreeing);
  expect((await migrated(repository(files), kustomize)).failures.join()).toContain('cannot be read');
  expect(kustomize.mock.calls.flat(2).map((request) => request('/').resources[0])).not.toContainEqual(
    expect.stringMatching(/prod$/),
  );
});

test('without a git repository, a kustomization counts however deep it lies in the named folder', async () => {
  const files = Object.entries(prod('commonLabels: {a: b}')).map(([name, text]) => [`a/b/c/d/${name}`, text]);
  const project = workspace(Object.fromEntries(files), { linked: false });
  expect((await migrated(project, async () => undefined)).changed).toEqual([]);
});
