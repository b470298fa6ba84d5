import { verdicts } from '../../../support/rules.js';

const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
const owner = { apiVersion: 'v1', kind: 'Pod', name: 'a', uid: '1', controller: true };

verdicts('names', configMap, [
  ['253 characters', { 'metadata.name': 'a'.repeat(253) }, 'ok'],
  ['254 characters', { 'metadata.name': 'a'.repeat(254) }, 'format metadata.name'],
  ['none', { metadata: {} }, 'required metadata.name'],
  ['a prefix that ends in a dash', { metadata: { generateName: 'a-' } }, 'ok'],
  ['a prefix in upper case', { metadata: { generateName: 'Web-' } }, 'format metadata.generateName'],
  ['a namespace with a dot', { 'metadata.namespace': 'a.b' }, 'format metadata.namespace'],
  ["a cluster-scoped object's namespace", { kind: 'Namespace', 'metadata.namespace': 'a.b' }, 'ok'],
]);

verdicts('labels and annotations', configMap, [
  ['an empty label', { 'metadata.labels': { a: '' } }, 'ok'],
  ['a label key with a space', { 'metadata.labels': { 'a b': 'c' } }, 'format metadata.labels[a b]'],
  ['an annotation prefix in upper case', { 'metadata.annotations': { 'Example.com/a': '' } }, 'ok'],
  ['256 KiB of annotations', { 'metadata.annotations': { a: 'x'.repeat(256 * 1024 - 1) } }, 'warns fails-later'],
  [
    'as many characters, but more bytes',
    { 'metadata.annotations': { a: 'é'.repeat(128 * 1024) } },
    'too-long metadata.annotations',
  ],
]);

verdicts('owners and finalizers', configMap, [
  [
    'two controllers',
    { 'metadata.ownerReferences': [owner, { ...owner, uid: '2' }] },
    'invalid metadata.ownerReferences[1].controller',
  ],
  [
    'one controller twice',
    { 'metadata.ownerReferences': [owner, owner] },
    'warns fails-later metadata.ownerReferences[1].uid',
    { kubernetes: '1.20' },
  ],
  [
    'the same before 1.20',
    { 'metadata.ownerReferences': [owner, owner] },
    'invalid metadata.ownerReferences[1].controller',
    { kubernetes: '1.19' },
  ],
  [
    'an owner without a uid',
    { 'metadata.ownerReferences': [{ ...owner, uid: '' }] },
    'required metadata.ownerReferences[0].uid',
  ],
  [
    'finalizers that contradict',
    { 'metadata.finalizers': ['orphan', 'foregroundDeletion'] },
    'invalid metadata.finalizers',
  ],
]);

const pod = { kind: 'Pod', spec: { containers: [{ name: 'a', image: 'a' }] }, 'metadata.generation': -1 };

verdicts('a negative generation', configMap, [
  ['where it is kept', { 'metadata.generation': -1 }, 'range metadata.generation'],
  ["a Pod's before 1.33", pod, 'range metadata.generation', { kubernetes: '1.32' }],
  ["a Pod's from 1.33", pod, 'ok', { kubernetes: '1.33' }],
]);
