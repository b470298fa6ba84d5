/** Cases that lie just beside the usual ones. */
import { afterAll, expect, test } from 'vitest';
import { policyWith } from '../support/admission.js';
import { objectOf } from '../support/cluster.js';
import { stream, validated } from '../support/command.js';
import { deployment } from '../support/objects.js';
import { judgedSources, WEB } from '../support/project.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

test('a run that judged nothing passes only if the user has ignored every object', () => {
  const ignored = objectOf('ConfigMap', 'a');
  const statusOf = (...objects) =>
    validated({ 'a.yaml': stream(...objects) }, ['a.yaml', '--sources', '--ignore-kind', 'ConfigMap']).status;
  expect([statusOf(ignored), statusOf(ignored, { ...ignored, kind: '${KIND}' })]).toEqual([0, 2]);
});

test('what Helm would delete is told only if the whole release was read', () => {
  const claim = objectOf('PersistentVolumeClaim', 'data', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
  const project = workspace({ 'old.yaml': stream(claim, deployment()), 'new.yaml': stream(deployment()) });
  const tells = (...paths) =>
    validated({}, [...paths, '--cluster', 'old.yaml', '--apply', 'helm3'], project).stderr.includes('Helm deletes');
  expect([tells('new.yaml'), tells('new.yaml', 'absent.yaml')]).toEqual([true, false]);
});

test('a patch that is judged alone meets no policy, and a plugin is no object', async () => {
  const files = {
    'all/a.yaml': WEB,
    'policy.yaml': stream(...policyWith({ validations: [{ expression: 'false' }] })),
    'part/kustomization.yaml': 'kind: Component\npatches: [{path: p.yaml}]\ntransformers: [t.yaml]',
    'part/p.yaml': WEB,
    'part/t.yaml': 'apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: t}',
  };
  const { findings } = await judgedSources(files, () => expect.unreachable(), { 'ignore-unknown-kinds': false });
  expect(findings).toEqual(['~policy all/a.yaml:1']);
});

test('migrate passes an object that has no later version yet', () => {
  const budget = { apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget', metadata: { name: 'a' }, spec: {} };
  const { status, stderr } = workspace({ 'a.yaml': budget }).kubeshape(['migrate', 'a.yaml', '-k', '1.20']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('1 with no later version')]);
});
