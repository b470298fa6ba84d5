import { expect, test } from 'vitest';
import { conforms } from '../../../../validators/core/format.js';
import { iscsiName } from '../../../../validators/formats/volumes.js';
import { verdicts } from '../../../support/rules.js';

const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web' },
  spec: { containers: [{ name: 'app', image: 'app' }], volumes: [{ name: 'v' }] },
};
const source =
  (name, base = {}) =>
  (fields) => ({ [`spec.volumes.0.${name}`]: { ...base, ...fields } });
const at = 'spec.volumes[0]';

const iqn = 'iqn.2025-01.com.example:disk';
const iscsi = source('iscsi', { targetPortal: '10.0.0.1', iqn, lun: 0 });

verdicts('iSCSI', pod, [
  ['an EUI', iscsi({ iqn: 'eui.0123456789ABCDEF' }), 'ok'],
  ['an IQN without its target', iscsi({ iqn: 'iqn.2025-01.com.example' }), `format ${at}.iscsi.iqn`],
  ['CHAP with a secret', iscsi({ chapAuthSession: true, secretRef: {} }), 'ok'],
  ['CHAP without', iscsi({ chapAuthSession: true }), `required ${at}.iscsi.secretRef`],
  ['the longest portal', iscsi({ initiatorName: iqn, targetPortal: 'a'.repeat(62) }), 'ok'],
  ['a longer one', iscsi({ initiatorName: iqn, targetPortal: 'a'.repeat(63) }), `too-long ${at}.iscsi.targetPortal`],
]);

test.each(['iqn.2025-01.', 'iqn.2025-01.a:', ':'])('a long run of %s takes no quadratic time', (part) => {
  expect(conforms(`iqn${part.repeat(100_000)} `, iscsiName)).toBe(false);
});

const fc = source('fc');

verdicts('Fibre Channel', pod, [
  ['WWIDs, with any LUN', fc({ wwids: ['a'], lun: 256 }), 'ok'],
  ['WWNs with a LUN', fc({ targetWWNs: ['a'], lun: 255 }), 'ok'],
  ['a LUN too high', fc({ targetWWNs: ['a'], lun: 256 }), `range ${at}.fc.lun`],
  ['no LUN', fc({ targetWWNs: ['a'] }), `required ${at}.fc.lun`],
  ['neither', fc({ wwids: [] }), `required ${at}.fc.targetWWNs`],
  ['both', fc({ targetWWNs: ['a'], lun: 0, wwids: ['a'] }), `forbidden ${at}.fc.targetWWNs`],
]);

const azure = source('azureDisk', { diskName: 'd', diskURI: '/subscriptions/1' });
const flex = source('flexVolume', { driver: 'lvm' });
const quobyte = source('quobyte', { volume: 'v' });
const flocker = source('flocker');
const cinder = source('cinder', { volumeID: 'v' });
const nfs = source('nfs', { server: 'nfs' });

verdicts('other in-tree sources', pod, [
  ['a managed disk', azure({ kind: 'Managed' }), 'ok'],
  ['a managed disk that does not say so', azure({}), `invalid ${at}.azureDisk.diskURI`],
  ['a disk of no known kind', azure({ kind: 'managed' }), `enum ${at}.azureDisk.kind`],
  ["an option of one's own", flex({ options: { 'notk8s.io/a': '' } }), 'ok'],
  ['a reserved option', flex({ options: { 'x.K8s.io/a': '' } }), `format ${at}.flexVolume.options[x.K8s.io/a]`],
  ['registries with ports', quobyte({ registry: 'a:1,[::1]:2' }), `warns deprecated ${at}.quobyte`],
  ['a registry without', quobyte({ registry: 'a:1,b' }), `format ${at}.quobyte.registry`],
  ['a dataset before its retirement', flocker({ datasetName: 'a' }), 'ok', { kubernetes: '1.21' }],
  ['two datasets', flocker({ datasetName: 'a', datasetUUID: 'b' }), `forbidden ${at}.flocker.datasetUUID`],
  ['a named secret', cinder({ secretRef: { name: 'keys' } }), 'ok'],
  ['a nameless secret', cinder({ secretRef: {} }), `required ${at}.cinder.secretRef.name`],
  ['an absolute export', nfs({ path: '/a' }), 'ok'],
  ['a relative export', nfs({ path: 'a' }), `format ${at}.nfs.path`],
]);
