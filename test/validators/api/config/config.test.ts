import { expect, test } from 'vitest';
import { loadSubject } from '../../../../scripts/compare/subject.js';
import { verdicts } from '../../../support/rules.js';

const MIB = 1024 * 1024;
const patch = { as: 'patch' };
const text = (bytes) => 'a'.repeat(bytes);

verdicts('ConfigMap', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } }, [
  ['a hidden file', { data: { '.env': '' } }, 'ok'],
  ['a path as key', { data: { 'conf/app.ini': '' } }, 'format data[conf/app.ini]'],
  ['a key in both maps', { data: { a: '' }, binaryData: { a: '' } }, 'duplicate data[a]'],
  ['1 MiB', { data: { a: text(MIB - 1) }, binaryData: { b: btoa('b') } }, 'warns fails-later'],
  ['a byte more', { data: { a: text(MIB - 1) }, binaryData: { b: btoa('bb') } }, 'too-long data'],
  ['more in UTF-8', { data: { a: 'é'.repeat(MIB / 2 + 1) } }, 'too-long data'],
  ['immutable until 1.18', { immutable: true }, 'warns ignored immutable', { kubernetes: '1.18' }],
  ['immutable from 1.19', { immutable: true }, 'ok', { kubernetes: '1.19' }],
]);

const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' } };
const typed = (type, fields = {}) => ({ type: `kubernetes.io/${type}`, ...fields });
const registry = (field, value) => typed('dockerconfigjson', { [field]: { '.dockerconfigjson': value } });
const ACCOUNT = 'kubernetes.io/service-account.name';

verdicts('Secret', secret, [
  ['a type of its own', { type: 'example.com/licence' }, 'ok'],
  ['an ill-formed key', { stringData: { 'a/b': '' } }, 'format stringData[a/b]'],
  ['an ill-formed key, which may hold a value', { stringData: { 'a b': '' } }, 'format stringData[…]'],
  ['over 1 MiB', { data: { a: btoa(text(MIB)) }, stringData: { b: 'b' } }, 'too-long data'],
  ['a large value that is replaced', { data: { a: btoa(text(MIB + 1)) }, stringData: { a: 'b' } }, 'warns fails-later'],
  [
    'TLS, from both maps',
    typed('tls', { data: { 'tls.crt': '' }, stringData: { 'tls.key': '' } }),
    'warns suspicious data[tls.crt], warns suspicious stringData[tls.key]',
  ],
  ['TLS without its key', typed('tls', { data: { 'tls.crt': '' } }), 'required data[tls.key]'],
  ['the same in a patch', typed('tls', { data: { 'tls.crt': '' } }), 'ok', patch],
  ['a user name alone', typed('basic-auth', { stringData: { username: '' } }), 'ok'],
  ['no login', typed('basic-auth'), 'required data[password]'],
  ['an SSH key', typed('ssh-auth', { data: { 'ssh-privatekey': btoa('key') } }), 'ok'],
  ['an empty SSH key', typed('ssh-auth', { data: { 'ssh-privatekey': '' } }), 'required data[ssh-privatekey]'],
  ['a token', typed('service-account-token', { 'metadata.annotations': { [ACCOUNT]: 'builder' } }), 'ok'],
  ["nobody's token", typed('service-account-token'), `required metadata.annotations[${ACCOUNT}]`],
  ['registry credentials', registry('data', btoa('{"auths":{}}')), 'ok'],
  ['none', typed('dockercfg'), 'required data[.dockercfg]'],
  ['null', registry('stringData', 'null'), 'ok'],
  ['a list', registry('stringData', '[]'), 'format stringData[.dockerconfigjson]'],
  ['encoded twice', registry('data', btoa(btoa('{}'))), 'format data[.dockerconfigjson]'],
  ['the same in a patch', registry('data', btoa(btoa('{}'))), 'format data[.dockerconfigjson]', patch],
]);

const { validate } = loadSubject();

test.each([
  ['data that is not base64', { data: { a: 'hunter2!' } }],
  ['a number', { stringData: { a: 2_718_281 } }],
  ['text in place of a map', { stringData: 'hunter2' }],
  ['broken JSON', registry('stringData', '{"auth": hunter2}')],
  ['broken JSON, encoded', registry('data', btoa('{"auth": hunter2}'))],
])("no issue shows a Secret's value: %s", (_name, fields) => {
  const result = validate({ ...secret, ...fields });
  expect(result.ok).toBe(false);
  expect(JSON.stringify(result)).not.toMatch(/hunter2|2718281|eyJ/);
});
