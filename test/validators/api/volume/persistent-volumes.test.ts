import { on, verdicts } from '../../../support/rules.js';

const volume = {
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name: 'disk' },
  spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, hostPath: { path: '/mnt' } },
};
const source = (name, fields) => ({ 'spec.hostPath': undefined, [`spec.${name}`]: fields });
const csi = (fields = {}) => source('csi', { driver: 'disk.example.com', volumeHandle: 'v', ...fields });
const flex = { 'spec.flexVolume': { driver: 'lvm' } };
const local = source('local', { path: '/mnt' });
const zone = { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'zone', operator: 'Exists' }] }] } };
const recycle = { 'spec.persistentVolumeReclaimPolicy': 'Recycle' };
const gold = { 'spec.volumeAttributesClassName': 'gold' };

verdicts('persistent volumes', volume, [
  ['one source', {}, 'ok'],
  ['no source', { 'spec.hostPath': undefined }, 'required spec'],
  ['two sources', { 'spec.nfs': { server: 'a', path: '/' } }, 'forbidden spec.nfs'],
  ['a flexVolume beside a hostPath', flex, 'ok'],
  ['a flexVolume beside a CSI volume', { ...csi(), ...flex }, 'forbidden spec.csi'],
  ['no capacity', { 'spec.capacity': undefined }, 'required spec.capacity[storage]'],
  ['a capacity of nothing', { 'spec.capacity.storage': '0' }, 'range spec.capacity[storage]'],
  ['another capacity', { 'spec.capacity.cpu': 1 }, 'forbidden spec.capacity[cpu]'],
  ['a patch with neither', { spec: { mountOptions: ['ro'] } }, 'ok', { as: 'patch' }],
  ['a local volume somewhere', { ...local, 'spec.nodeAffinity': zone }, 'ok'],
  ['a local volume anywhere', local, 'required spec.nodeAffinity'],
  ['recycling a folder', recycle, 'warns deprecated spec.persistentVolumeReclaimPolicy'],
  ['recycling the root', { ...recycle, 'spec.hostPath.path': '/./' }, 'forbidden spec.persistentVolumeReclaimPolicy'],
  ['attributes with a driver', { ...csi(), ...gold }, 'ok'],
  ['attributes without', gold, 'required spec.csi'],
  ['attributes without, on 1.33', gold, 'warns ignored spec.volumeAttributesClassName', on(33)],
]);

const dotted = csi({ nodePublishSecretRef: { name: 'a.b', namespace: 'default' } });
const cinder = (secretRef) => source('cinder', { volumeID: 'v', secretRef });

verdicts("a persistent volume's secrets", volume, [
  ['a dot on 1.26', dotted, 'format spec.csi.nodePublishSecretRef.name', on(26)],
  ['a dot on 1.27', dotted, 'ok', on(27)],
  ['no namespace', csi({ nodeExpandSecretRef: { name: 'a' } }), 'required spec.csi.nodeExpandSecretRef.namespace'],
  ['anything for staging', csi({ nodeStageSecretRef: {} }), 'ok'],
  ["Cinder's, in full", cinder({ name: 'a', namespace: 'default' }), 'ok'],
  ["Cinder's, without a namespace", cinder({ name: 'a' }), 'required spec.cinder.secretRef.namespace'],
]);
