import { on, verdicts } from '../../../support/rules.js';

const object = (kind, fields) => ({ apiVersion: 'storage.k8s.io/v1', kind, metadata: { name: 'disk' }, ...fields });
const term = (...values) => ({ matchLabelExpressions: [{ key: 'zone', values }] });

verdicts('storage classes', object('StorageClass', { provisioner: 'Example.com/NFS' }), [
  ['a provisioner in upper case', {}, 'ok'],
  ['a provisioner with two slashes', { provisioner: 'a/b/c' }, 'format provisioner'],
  ['an empty policy', { reclaimPolicy: '' }, 'ok'],
  ['recycling', { reclaimPolicy: 'Recycle' }, 'enum reclaimPolicy'],
  ['the largest parameters', { parameters: { a: 'x'.repeat(256 * 1024 - 1) } }, 'warns fails-later'],
  ['larger ones', { parameters: { a: 'x'.repeat(256 * 1024) } }, 'too-long parameters'],
  ['a nameless parameter', { parameters: { '': 'a' } }, 'format parameters[]'],
  ['different topologies', { allowedTopologies: [term('a', 'b'), term('a')] }, 'ok'],
  [
    'one topology twice',
    { allowedTopologies: [term('a', 'b'), term('b', 'a')] },
    'duplicate allowedTopologies[1].matchLabelExpressions',
  ],
  ['an empty topology', { allowedTopologies: [{}] }, 'required allowedTopologies[0].matchLabelExpressions'],
]);

verdicts('attribute classes', object('VolumeAttributesClass', { driverName: 'disk', parameters: { iops: '1' } }), [
  ['a parameter', {}, 'ok'],
  ['none', { parameters: {} }, 'required parameters'],
]);

const inSecrets = { 'spec.serviceAccountTokenInSecrets': true };
const longName = { 'metadata.name': 'a'.repeat(64) };

verdicts('CSI drivers', object('CSIDriver', { spec: {} }), [
  ['two audiences', { 'spec.tokenRequests': [{ audience: '' }, { audience: 'a' }] }, 'ok'],
  ['the empty audience twice', { 'spec.tokenRequests': [{}, {}] }, 'duplicate spec.tokenRequests[1].audience'],
  ['tokens in secrets', { ...inSecrets, 'spec.tokenRequests': [{ audience: 'a' }] }, 'ok', on(35)],
  ['no tokens in secrets', inSecrets, 'forbidden spec.serviceAccountTokenInSecrets', on(35)],
  ['a long name on 1.18', longName, 'format metadata.name', on(18)],
  ['a long name on 1.20', longName, 'ok', on(20)],
  ['upper case on 1.18', { 'metadata.name': 'Disk' }, 'warns ignored metadata.name', on(18)],
  ['upper case on 1.20', { 'metadata.name': 'Disk' }, 'format metadata.name', on(20)],
]);

const nodeID = (length) => ({ 'spec.drivers.0.nodeID': 'a'.repeat(length) });

verdicts('CSI nodes', object('CSINode', { spec: { drivers: [{ name: 'disk', nodeID: 'a' }] } }), [
  ['129 bytes on 1.21', nodeID(129), 'too-long spec.drivers[0].nodeID', on(21)],
  ['192 bytes on 1.22', nodeID(192), 'ok', on(22)],
  ['193 bytes on 1.22', nodeID(193), 'too-long spec.drivers[0].nodeID', on(22)],
  ['256 bytes on 1.23', nodeID(256), 'ok', on(23)],
]);

const attachment = object('VolumeAttachment', {
  spec: { attacher: 'disk', nodeName: 'node', source: { persistentVolumeName: 'disk' } },
});
const csi = { accessModes: ['ReadWriteOnce'], csi: { driver: 'disk', volumeHandle: 'v' } };
const inline = (fields) => ({ 'spec.source': { inlineVolumeSpec: { ...csi, ...fields } } });
const at = 'spec.source.inlineVolumeSpec';

verdicts('attachments', attachment, [
  ['a named volume', {}, 'ok'],
  ['no volume', { 'spec.source': {} }, 'required spec.source'],
  ['two volumes', { [at]: csi }, `forbidden ${at}`],
  ['an inline volume', inline({ volumeMode: 'Filesystem', persistentVolumeReclaimPolicy: 'Retain' }), 'ok'],
  ['without a driver', inline({ csi: null }), `required ${at}, required ${at}.csi`],
  ['with a size', inline({ capacity: { storage: 1 } }), `forbidden ${at}.capacity`],
  ['with a class', inline({ storageClassName: 'fast' }), `forbidden ${at}.storageClassName`],
  ['as a block device', inline({ volumeMode: 'Block' }), `forbidden ${at}.volumeMode`],
  [
    'to be deleted',
    inline({ persistentVolumeReclaimPolicy: 'Delete' }),
    `forbidden ${at}.persistentVolumeReclaimPolicy`,
  ],
]);
