import { containerVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const from = (valueFrom, value?) => ({ env: [{ name: 'A', value, valueFrom }] });
const key = { name: 'settings', key: 'level' };

containerVerdicts('variables', [
  ['a name with a digit first', { env: [{ name: '1 A' }] }, 'ok', on(32)],
  ['a name with a digit first, too early', { env: [{ name: '1A' }] }, 'format env[0].name', on(31)],
  ['a name with "="', { env: [{ name: 'A=' }] }, 'format env[0].name'],
  ['a name twice', { env: [{ name: 'A' }, { name: 'A' }] }, 'warns fails-later env[1].name'],
  ['a source and an empty value', from({ secretKeyRef: key }, ''), 'ok'],
  ['a source and a value', from({ secretKeyRef: key }, 'b'), 'forbidden env[0].valueFrom'],
  ['no source', from({}), 'required env[0].valueFrom'],
  ['two sources', from({ configMapKeyRef: key, secretKeyRef: key }), 'forbidden env[0].valueFrom.secretKeyRef'],
  ['a key without its Secret', from({ secretKeyRef: { key: 'level' } }), 'required env[0].valueFrom.secretKeyRef.name'],
  [
    'a file before its gate',
    from({ fileKeyRef: { key: 'A', path: 'env', volumeName: 'data' } }),
    'required env[0].valueFrom',
  ],
]);

containerVerdicts('envFrom', [
  ['one source', { envFrom: [{ prefix: 'A_', secretRef: { name: 'a' } }] }, 'ok'],
  ['no source', { envFrom: [{ prefix: 'A_' }] }, 'required envFrom[0]'],
  [
    'two sources',
    { envFrom: [{ configMapRef: { name: 'a' }, secretRef: { name: 'a' } }] },
    'forbidden envFrom[0].secretRef',
  ],
  ['a name that ends with a dash', { envFrom: [{ secretRef: { name: 'a-' } }] }, 'ok'],
  ['a name that ends with a dot', { envFrom: [{ secretRef: { name: 'a.' } }] }, 'format envFrom[0].secretRef.name'],
]);
