import { on, verdicts } from '../../../support/rules.js';

const claim = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
};
const modes = (...list) => ({ 'spec.accessModes': list });
const storage = 'spec.resources.requests[storage]';
const annotation = 'volume.beta.kubernetes.io/storage-class';

verdicts('claims', claim, [
  [
    'the least storage',
    { 'spec.resources.requests.storage': '1n' },
    'warns suspicious spec.resources.requests[storage]',
  ],
  ['no storage', { 'spec.resources.requests.storage': 0 }, `range ${storage}`],
  ['something else', { 'spec.resources.requests': { size: '1Gi' } }, 'required spec.resources.requests.storage'],
  ['a patch of the size alone', { spec: { resources: { requests: { storage: '2Gi' } } } }, 'ok', { as: 'patch' }],
  ['a patch to no size', { 'spec.resources.requests.storage': 0 }, `range ${storage}`, { as: 'patch' }],
  ['no modes', modes(), 'required spec.accessModes'],
  ['one pod, on 1.26', modes('ReadWriteOncePod'), 'enum spec.accessModes[0]', on(26)],
  ['one pod, on 1.27', modes('ReadWriteOncePod'), 'ok', on(27)],
  ['one pod and many', modes('ReadWriteOncePod', 'ReadOnlyMany'), 'forbidden spec.accessModes'],
  ['no class', { 'spec.storageClassName': '' }, 'ok'],
  ['an ill-formed class', { 'spec.storageClassName': 'Fast' }, 'format spec.storageClassName'],
  [
    'a class by annotation',
    { 'metadata.annotations': { [annotation]: 'a' } },
    `warns deprecated metadata.annotations[${annotation}]`,
  ],
  ['a negative generation', { 'metadata.generation': -1 }, 'range metadata.generation'],
]);

const clone = { kind: 'PersistentVolumeClaim', name: 'a' };
const seed = { apiGroup: 'example.com', kind: 'Seed', name: 'a' };
const from = (dataSource, dataSourceRef?) => ({ 'spec.dataSource': dataSource, 'spec.dataSourceRef': dataSourceRef });

verdicts('data sources', claim, [
  ['a clone', from(clone), 'ok'],
  ['a clone of nothing', from({ kind: clone.kind }), 'required spec.dataSource.name'],
  ['another kind in dataSource', from({ kind: 'Secret' }), 'warns ignored spec.dataSource'],
  ['another kind in both', from(seed, seed), 'ok'],
  ['two different sources', from(clone, seed), 'invalid spec.dataSource'],
  ['another core kind', from(undefined, { kind: 'Secret', name: 'a' }), 'required spec.dataSourceRef.apiGroup'],
  ['another namespace', from(clone, { ...seed, namespace: 'A' }), 'warns ignored spec.dataSourceRef'],
  ['a reference on 1.23', from(undefined, seed), 'warns ignored spec.dataSourceRef', on(23)],
  ['a reference on 1.24', from(undefined, seed), 'ok', on(24)],
  ['a bad group on 1.28', from(undefined, { ...seed, apiGroup: 'A' }), 'ok', on(28)],
  ['a bad group on 1.29', from(undefined, { ...seed, apiGroup: 'A' }), 'format spec.dataSourceRef.apiGroup', on(29)],
]);
