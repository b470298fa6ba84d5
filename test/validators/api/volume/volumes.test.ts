import { on, verdicts } from '../../../support/rules.js';

const spec = { containers: [{ name: 'app', image: 'app' }], volumes: [{ name: 'data' }] };
const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web' }, spec };
const template = { apiVersion: 'v1', kind: 'PodTemplate', metadata: { name: 'web' }, template: { spec } };
const source = (fields) => ({ 'spec.volumes.0': { name: 'data', ...fields } });
const at = 'spec.volumes[0]';

verdicts('volumes', pod, [
  ['no source', {}, 'ok'],
  ['two sources', source({ emptyDir: {}, hostPath: { path: '/a' } }), `forbidden ${at}`],
  ['a second source that is null', source({ emptyDir: {}, hostPath: null }), 'ok'],
  ['two sources in a patch', source({ emptyDir: {}, nfs: {} }), `forbidden ${at}`, { as: 'patch' }],
  ['part of a source in a patch', source({ nfs: { readOnly: true } }), 'ok', { as: 'patch' }],
  ['a name with a dot', source({ name: 'a.b' }), `format ${at}.name`],
  ['a repeated name', { 'spec.volumes.1': { name: 'data' } }, 'duplicate spec.volumes[1].name'],
  ['a negative size', source({ emptyDir: { sizeLimit: '-1Mi' } }), `range ${at}.emptyDir.sizeLimit`],
  ['any medium', source({ emptyDir: { medium: 'HugePages-2Mi' } }), 'ok'],
  ['an empty host path type', source({ hostPath: { path: 'a..b', type: '' } }), 'ok'],
  ['a host path that steps back', source({ hostPath: { path: '/a/../b' } }), `format ${at}.hostPath.path`],
  ['a CSI driver in upper case', source({ csi: { driver: 'Disk.example.com' } }), 'ok'],
  ['a CSI driver with a slash', source({ csi: { driver: 'example.com/disk' } }), `format ${at}.csi.driver`],
  [
    'a nameless CSI secret',
    source({ csi: { driver: 'a', nodePublishSecretRef: {} } }),
    `format ${at}.csi.nodePublishSecretRef.name`,
  ],
]);

const file = (fields) => source({ secret: { secretName: 'keys', items: [{ key: 'a', path: 'a', ...fields }] } });
const downward = (fields) => source({ downwardAPI: { items: [{ path: 'a', ...fields }] } });
const cpu = { containerName: 'app', resource: 'limits.cpu' };
const item = `${at}.downwardAPI.items[0]`;

verdicts('files in volumes', pod, [
  ['mode 0777', file({ mode: 0o777 }), 'ok'],
  ['mode 777', file({ mode: 777 }), `range ${at}.secret.items[0].mode`],
  ['two dots inside', file({ path: 'a/..b' }), 'ok'],
  ['two dots in front', file({ path: '..b' }), `format ${at}.secret.items[0].path`],
  ['an absolute path', file({ path: '/a' }), `format ${at}.secret.items[0].path`],
  ['all labels', downward({ fieldRef: { fieldPath: 'metadata.labels' } }), 'ok'],
  ["the node's name", downward({ fieldRef: { fieldPath: 'spec.nodeName' } }), `enum ${item}.fieldRef.fieldPath`],
  ["a container's resource", downward({ resourceFieldRef: cpu }), 'ok'],
  [
    "nobody's resource",
    downward({ resourceFieldRef: { resource: 'limits.cpu' } }),
    `required ${item}.resourceFieldRef.containerName`,
  ],
  ['no content', downward({}), `required ${item}`],
]);

const projected = (...sources) => source({ projected: { sources } });
const keys = (path) => ({ name: 'keys', items: [{ key: 'a', path }] });
const token = (fields) => ({ serviceAccountToken: { path: 'a', ...fields } });
const first = `${at}.projected.sources[0]`;

verdicts('projected volumes', pod, [
  ['different paths', projected({ secret: keys('a') }, { configMap: keys('b') }), 'ok'],
  [
    'the same path',
    projected({ secret: keys('a') }, { configMap: keys('a') }),
    `duplicate ${at}.projected.sources[1].configMap.items[0].path`,
  ],
  [
    "a token's path again",
    projected(token({}), { secret: keys('a') }),
    'warns suspicious spec.volumes[0].projected.sources[1].secret.items[0].path',
  ],
  ['two sources in one', projected({ secret: keys('a'), configMap: keys('b') }), `forbidden ${first}`],
  ['a token for ten minutes', projected(token({ expirationSeconds: 600 })), 'ok'],
  [
    'a token for less',
    projected(token({ expirationSeconds: 599 })),
    `range ${first}.serviceAccountToken.expirationSeconds`,
  ],
  ['a token outside, on 1.29', projected(token({ path: '/a' })), 'ok', on(29)],
  ['a token outside, on 1.30', projected(token({ path: '/a' })), `format ${first}.serviceAccountToken.path`, on(30)],
]);

const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const ephemeral = (fields) => source({ ephemeral: { volumeClaimTemplate: { spec: claim, ...fields } } });
const claimAt = `${at}.ephemeral.volumeClaimTemplate`;

verdicts('ephemeral volumes', pod, [
  ['labels', ephemeral({ metadata: { labels: { app: 'web' }, name: '', creationTimestamp: null } }), 'ok'],
  ['a name', ephemeral({ metadata: { name: 'data' } }), `forbidden ${claimAt}.metadata.name`],
  [
    'a source that a claim would drop',
    ephemeral({ spec: { ...claim, dataSource: { kind: 'Secret', name: 'a' } } }),
    `required ${claimAt}.spec.dataSource.apiGroup`,
  ],
  ['on 1.20', ephemeral({}), `required ${at}`, on(20)],
  ['on 1.21', ephemeral({}), 'ok', on(21)],
]);

verdicts('image volumes', pod, [
  ['a reference', source({ image: { reference: 'model' } }), 'ok', on(35)],
  ['no reference', source({ image: {} }), `required ${at}.image.reference`, on(35)],
  ['a bad name, on 1.34', source({ name: 'A', image: {} }), `warns ignored ${at}.image, warns ignored ${at}.name`],
  [
    'a bad mount of one, on 1.34',
    {
      ...source({ image: {} }),
      'spec.containers.0.volumeMounts': [{ name: 'data', mountPath: '/a', mountPropagation: 'Bidirectional' }],
    },
    `warns ignored ${at}.image, warns ignored spec.containers[0].volumeMounts[0].mountPropagation`,
  ],
  ['a bad name, on 1.35', source({ name: 'A', image: { reference: 'model' } }), `format ${at}.name`, on(35)],
]);

verdicts('image volumes in a template', template, [
  ['no reference', { 'template.spec.volumes.0.image': {} }, 'ok', on(35)],
]);
