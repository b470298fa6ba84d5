import { delimiter } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { condaPackages, kustomizeFolder } from '../../scripts/compare/conda.js';
import { recorder, recordingOf } from '../support/kustomize.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';
import { prod, THREE, testBuiltTrees } from '../validators/project/built-trees.js';

beforeAll(() => vi.stubEnv('PATH', kustomizeFolder() + delimiter + process.env.PATH));
afterAll(removeWorkspaces);

const { kustomize, text } = recorder();

testBuiltTrees(kustomize);

test('the recording is of these builds', () => expect(text()).toMatchFileSnapshot(recordingOf('built-trees')));

test('kubectl builds where there is no kustomize', () => {
  const env = { PATH: condaPackages('kubectl', ['kubernetes-client=1.34.3']), KUBECONFIG: 'kubeconfig' };
  const { status, stdout } = workspace({ ...prod('', {}, THREE), kubeconfig: '' }).kubeshape(
    ['validate', '.', '--sources'],
    { env },
  );
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^base.web.yaml:6:13 error \[type\] Deployment web \(in prod\)/),
  ]);
});
