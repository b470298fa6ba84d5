/** `migrate` against real kustomize and real sops. */
import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { load, loadAll } from 'js-yaml';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { condaPackages, kustomizeFolder } from '../../scripts/compare/conda.js';
import { recorder, recordingOf } from '../support/kustomize.js';
import { DEPLOYMENT, INGRESS, migrated, repository } from '../support/migration.js';
import { removeWorkspaces } from '../support/workspace.js';
import { testMigratedTrees } from '../validators/codemod/migrated-trees.js';

beforeAll(() => {
  const tools = [kustomizeFolder(), condaPackages('sops', ['go-sops', 'age'])];
  vi.stubEnv('PATH', [...tools, process.env.PATH].join(delimiter));
});
afterAll(removeWorkspaces);

const run = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });

const { kustomize, text } = recorder();

testMigratedTrees(kustomize);

test('the recording is of these builds', () => expect(text()).toMatchFileSnapshot(recordingOf('migrated-trees')));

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
