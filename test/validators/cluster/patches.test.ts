import { expect, test } from 'vitest';
import { objectOf, stored } from '../../support/cluster.js';
import { serverWith } from '../../support/requests.js';

const ACCOUNT = objectOf('ServiceAccount', 'a', {
  'metadata.labels': { a: '1', b: '2' },
  'metadata.finalizers': ['a.io/a', 'a.io/b'],
  secrets: [{ name: 'a' }, { name: 'b' }, { name: 'c' }],
});
const named = (names) => [...names].map((name) => ({ name }));
const labels = (patch) => ({ metadata: { labels: patch } });
const ORDER = '$setElementOrder/secrets';

/** The refusal, or else the keys of the labels, the finalizers and the secrets, each by its last letter. */
async function after(patchType, body) {
  const response = await (await serverWith(ACCOUNT))('patch', ACCOUNT, { patchType, body });
  if (!response.ok) return response.said;
  const { metadata, secrets = [] } = stored(response);
  const lists = [Object.keys(metadata.labels ?? {}).sort(), metadata.finalizers ?? [], secrets.map(({ name }) => name)];
  return lists.map((list) => list.map((word) => word.at(-1)).join('')).join(' ');
}

test.each([
  [labels({ a: null, c: '3' }), 'bc ab abc'],
  [labels({ $patch: 'replace', c: '3' }), 'c ab abc'],
  [labels({ $patch: 'delete' }), ' ab abc'],
  [labels({ $retainKeys: ['a', 'c'], c: '3' }), 'ac ab abc'],
  [labels({ $retainKeys: ['a'], b: null }), 'a ab abc'],
  [labels({ $retainKeys: ['a'], c: '3' }), '400 invalid metadata.labels.$retainKeys'],
  [labels({ $retainKeys: 'a' }), '400 type metadata.labels.$retainKeys'],
  [{ metadata: { finalizers: ['a.io/c', 'a.io/a'] } }, 'ab cab abc'],
  [{ metadata: { '$deleteFromPrimitiveList/finalizers': ['a.io/a'] } }, 'ab b abc'],
  [{ secrets: named('dd') }, 'ab ab dabc'],
  [{ secrets: named('ca') }, 'ab ab bca'],
  [{ secrets: named('d'), [ORDER]: named('abdc') }, 'ab ab abdc'],
  [{ secrets: [{ name: 'b', $patch: 'delete' }], [ORDER]: named('ca') }, 'ab ab ca'],
])('a strategic merge patch %j', async (body, expected) => {
  expect(await after('strategic', body)).toBe(expected);
});

test.each([
  [labels({ $patch: 'other' }), 'invalid metadata.labels.$patch'],
  [{ secrets: [{ name: 'a', $patch: 'other' }] }, 'invalid secrets[0].$patch'],
  [{ secrets: ['a'] }, 'type secrets[0]'],
  [{ secrets: [{ kind: 'Secret' }] }, 'required secrets[0].name'],
  [{ secrets: named('ba'), [ORDER]: named('abc') }, 'invalid $setElementOrder/secrets'],
])('a strategic merge patch %j is refused', async (body, expected) => {
  // A real server has no code of its own for these, and answers 500.
  expect((await after('strategic', body)).replace(/^\d+ /, '')).toBe(expected);
});

const label = (key) => `/metadata/labels/${key}`;

test.each([
  [{ op: 'replace', path: label('c'), value: '3' }, 'abc ab abc'],
  [{ op: 'test', path: label('c'), value: null }, 'ab ab abc'],
  [{ op: 'test', path: label('c'), value: '3' }, '422 conflict [0]'],
  [{ op: 'test', path: label('a'), value: null }, '422 conflict [0]'],
  [{ op: 'copy', from: label('a'), path: label('c') }, 'abc ab abc'],
  [{ op: 'move', from: label('a'), path: label('c') }, 'bc ab abc'],
  [{ op: 'copy', from: '/secrets/0', path: '/secrets/-' }, 'ab ab abca'],
  [{ op: 'remove', path: label('c') }, '422 not-found [0]'],
  [{ op: 'add', path: '/metadata/annotations/a', value: '1' }, '422 not-found [0]'],
  [{ op: 'put', path: label('a') }, '422 enum [0].op'],
  [{ op: 'remove', path: 'secrets' }, '422 format [0].path'],
  [{ op: 'add', path: '/__proto__/a', value: 1 }, '422 unchecked [0].path'],
])('the JSON patch operation %j', async (operation, expected) => {
  expect(await after('json', [operation])).toBe(expected);
});

test('a JSON patch is a list, and cannot make an object grow without end', async () => {
  expect(await after('json', {})).toBe('400 type');
  expect(await after('json', Array(10_001).fill({}))).toMatch(/too-large$/);
  const doubling = Array.from({ length: 20 }, () => ({ op: 'copy', from: '/secrets', path: '/secrets/-' }));
  expect(await after('json', doubling)).toMatch(/^422 too-large/);
});

test('a strategic merge patch with a text in place of an object is refused', async () => {
  expect(await after('strategic', labels('a'))).toMatch(/type metadata.labels$/);
});
