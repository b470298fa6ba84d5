/** Replies that hold what the server stored without checking it. */

import { createCluster } from 'kubeshape/cluster';
import { StatefulSetOutput } from 'kubeshape/validators/apps/v1';
import { PersistentVolumeClaimOutput } from 'kubeshape/validators/core/v1';
import { expect, test } from 'vitest';
import { changed } from '../../../support/changed.js';
import { deployment } from '../../../support/objects.js';

const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const cluster = await createCluster();
const stored = (object) => cluster.create(object).value;
const set = stored(
  deployment({ kind: 'StatefulSet', 'spec.volumeClaimTemplates': [{ metadata: { name: 'data' }, spec }] }),
);
const claim = stored({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec });

test.each([
  ['spec.volumeClaimTemplates.0.spec.accessModes', undefined],
  ['spec.volumeClaimTemplates.0.spec.resources', {}],
  ['spec.template.spec.volumes', [{ name: 'data', secret: { defaultMode: 420 } }]],
  ['spec.template.spec.volumes', [{ name: 'data', cephfs: { monitors: null } }]],
  ['spec.template.spec.containers.0.envFrom', [{ configMapRef: {} }]],
])('a StatefulSet whose %s is %j has the output type', (path, value) => {
  expect(StatefulSetOutput.is(changed(set, { [path]: value }))).toBe(true);
});

test('a claim of its own always has its access modes and its size', () => {
  const changes = [{}, { 'spec.accessModes': undefined }, { 'spec.resources': {} }];
  expect(changes.map((change) => PersistentVolumeClaimOutput.is(changed(claim, change)))).toEqual([true, false, false]);
});
