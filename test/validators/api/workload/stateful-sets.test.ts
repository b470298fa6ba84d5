import { StatefulSet } from 'kubeshape/validators/apps/v1';
import { expect, test } from 'vitest';
import { changed, on, outcome, verdicts } from '../../../support/rules.js';
import { workload } from '../../../support/workloads.js';

const POD = 'spec.template.spec';
const CLAIM = 'spec.volumeClaimTemplates[0]';
const RETENTION = 'spec.persistentVolumeClaimRetentionPolicy';
const storage = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const claim = (name, spec = {}) => ({
  'spec.volumeClaimTemplates': [{ metadata: { name }, spec: { ...storage, ...spec } }],
});
const mount = { [`${POD}.containers.0.volumeMounts`]: [{ name: 'data', mountPath: '/data' }] };

verdicts('the names of a StatefulSet', workload('StatefulSet'), [
  ['a dot before 1.27', { 'metadata.name': 'a.b' }, 'ok', on(26)],
  ['a dot from 1.27', { 'metadata.name': 'a.b' }, 'format metadata.name', on(27)],
  ['a capital, once', { 'metadata.name': 'A' }, 'format metadata.name'],
  ['a prefix', { metadata: { generateName: 'db-' } }, 'ok'],
  ['a prefix with a dot', { metadata: { generateName: 'a.db-' } }, 'format metadata.generateName'],
  ['any serviceName before 1.33', { 'spec.serviceName': 'db.default' }, 'ok', on(32)],
  ['a label for serviceName from 1.33', { 'spec.serviceName': 'db.default' }, 'format spec.serviceName', on(33)],
  ['no serviceName on an old release', {}, 'ok', on(21)],
]);

verdicts('the templates of a StatefulSet', workload('StatefulSet'), [
  ['a mount of a claim', { ...mount, ...claim('data') }, 'ok'],
  ['a mount of no claim', { ...mount, ...claim('date') }, `not-found ${POD}.containers[0].volumeMounts[0].name`],
  ['the same before 1.34', { ...mount, ...claim('date') }, 'ok', on(33)],
  ['a claim without a name', claim(undefined), `required ${CLAIM}.metadata.name`],
  ['a claim that cannot name a volume', claim('a.b'), `format ${CLAIM}.metadata.name`],
  ['a claim without access modes', claim('data', { accessModes: [] }), `required ${CLAIM}.spec.accessModes`],
  ['the same before 1.34', claim('data', { accessModes: [] }), `warns ignored ${CLAIM}.spec.accessModes`, on(33)],
  ['a bad container', { [`${POD}.containers.0.name`]: 'Web' }, `format ${POD}.containers[0].name`],
  ['the same before 1.34', { [`${POD}.containers.0.name`]: 'Web' }, `warns ignored ${POD}.containers[0].name`, on(33)],
  [
    'a bad label before 1.34',
    { 'spec.template.metadata.labels.b': 'a b' },
    'format spec.template.metadata.labels[b]',
    on(33),
  ],
  ['pods that end before 1.34', { [`${POD}.restartPolicy`]: 'Never' }, `enum ${POD}.restartPolicy`, on(33)],
  ['a hostname that is replaced', { [`${POD}.hostname`]: '$(NAME)' }, `warns ignored ${POD}.hostname`],
  [
    'a volume that a claim replaces',
    { ...claim('data'), [`${POD}.volumes`]: [{ name: 'data', hostPath: { path: '' } }] },
    `warns ignored ${POD}.volumes[0].hostPath.path`,
  ],
]);

verdicts('the gated fields of a StatefulSet', workload('StatefulSet'), [
  ['a negative start', { 'spec.ordinals.start': -1 }, 'range spec.ordinals.start', on(27)],
  ['the same while it is dropped', { 'spec.ordinals.start': -1 }, 'warns ignored spec.ordinals', on(26)],
  ['half a retention policy', { [RETENTION]: { whenScaled: 'Delete' } }, 'ok'],
  ['an unknown retention', { [RETENTION]: { whenScaled: 'Keep' } }, `enum ${RETENTION}.whenScaled`],
]);

verdicts(
  'a ControllerRevision',
  { apiVersion: 'apps/v1', kind: 'ControllerRevision', metadata: { name: 'web-1' }, data: {} },
  [
    ['with an object', {}, 'ok'],
    ['without data', { data: undefined }, 'required data'],
    ['with a list before 1.31', { data: [1] }, 'ok', on(30)],
    ['with a list from 1.31', { data: [1] }, 'invalid data', on(31)],
    ['with a negative revision', { revision: -1 }, 'range revision'],
  ],
);

test('a replaced volume with a bad enum passes, and is left out so that the type stays true', () => {
  const [bad, good] = [
    { name: 'data', hostPath: { path: '/a', type: 'Folder' } },
    { name: 'scratch', emptyDir: {} },
  ];
  const given = changed(workload('StatefulSet'), { ...claim('data'), [`${POD}.volumes`]: [bad, good] });
  const result = StatefulSet.validate(given, on(34));
  expect(outcome(result)).toBe(`warns ignored ${POD}.volumes[0].hostPath.type`);
  expect(result.value.spec.template.spec.volumes).toEqual([good]);
  expect(given.spec.template.spec.volumes).toEqual([bad, good]);
});
