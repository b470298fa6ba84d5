import { describe, expect, test } from 'vitest';
import { objectOf, stored } from '../../support/cluster.js';
import { deployment } from '../../support/objects.js';
import { serverWith } from '../../support/requests.js';

const map = (data, metadata = {}) => objectOf('ConfigMap', 'a', { data, metadata: { name: 'a', ...metadata } });
const by = (fieldManager, options = {}) => ({ fieldManager, ...options });
const entry = (manager, key) => ({
  manager,
  operation: 'Update',
  apiVersion: 'v1',
  fieldsType: 'FieldsV1',
  fieldsV1: { 'f:data': { [`f:${key}`]: {} } },
});

/** Each manager with the keys of `data` that it owns. */
const ownersIn = (response) =>
  (stored(response).metadata.managedFields ?? [])
    .map(({ manager, fieldsV1 }) => `${manager} ${Object.keys(fieldsV1['f:data']).join('').replace(/f:|\./g, '')}`)
    .sort();

test.each([
  ['an update takes what it changes', 'update', map({ a: '1', b: '3' }), ['one a', 'two b']],
  ['no one owns what it removes', 'update', map({ a: '1' }), ['one a']],
  ['it may state the managers', 'update', map({ a: '1', b: '2' }, { managedFields: [entry('x', 'a')] }), ['x a']],
  ['or reset them', 'update', map({ a: '1', b: '3' }, { managedFields: [{}] }), []],
  ['but not garble them', 'update', map({ a: '1', b: '2' }, { managedFields: [{ manager: 'x' }] }), ['one ab']],
  ['an apply shares what it agrees with', 'apply', map({ b: '2', c: '3' }), ['one ab', 'two bc']],
])('%s', async (_name, verb, object, expected) => {
  const send = await serverWith();
  stored(await send('apply', map({ a: '1', b: '2' }), by('one')));
  expect(ownersIn(await send(verb, object, by('two')))).toEqual(expected);
});

test('the fields of an object that has no managers are not free to take', async () => {
  const send = await serverWith(map({ a: '1' }));
  stored(await send('update', map({ a: '1' }, { managedFields: [{}] })));
  expect((await send('apply', map({ a: '2' }))).issues).toMatchObject([{ manager: 'before-first-apply' }]);
});

test('the oldest of more than ten updaters are folded into one', async () => {
  const send = await serverWith();
  let response = await send('create', map({ a: '' }), by('a'));
  for (const key of 'bcdefghijk') response = await send('patch', map({ [key]: '' }), by(key));
  expect(ownersIn(response).slice(0, 2)).toEqual(['ancient-changes ab', 'c c']);
});

test('a write that changes nothing keeps the time of its manager', async () => {
  const time = '2020-01-01T00:00:00Z';
  const send = await serverWith(map({ a: '1', b: '1' }));
  const managedFields = [{ ...entry('one', 'a'), operation: 'Apply', time }];
  stored(await send('update', map({ a: '1', b: '1' }, { managedFields })));
  const timeAfter = async (data) => stored(await send('apply', map(data), by('one'))).metadata.managedFields[0].time;
  expect(await timeAfter({ a: '1' })).toBe(time);
  expect(await timeAfter({ a: '1', b: '1' })).toBe(time);
  expect(await timeAfter({ a: '2' })).not.toBe(time);
});

test.each([
  ['cb', 'acb'],
  ['bx', 'abcx'],
  ['xb', 'axbc'],
  ['x', 'abcx'],
  ['axc', 'abxc'],
])('an apply of the items %s over abc leaves %s', async (given, expected) => {
  const withVariables = (names) =>
    deployment({ 'spec.template.spec.containers.0.env': [...names].map((name) => ({ name })) });
  const send = await serverWith(withVariables('abc'));
  const [{ env }] = stored(await send('apply', withVariables(given), by('other'))).spec.template.spec.containers;
  expect(env.map(({ name }) => name).join('')).toBe(expected);
});

test('an applied item needs its key', async () => {
  const send = await serverWith();
  const { said } = await send('apply', objectOf('ServiceAccount', 'a', { secrets: [{ kind: 'Secret' }] }));
  expect(said).toBe('500 required secrets[0].name');
});

describe('after a client-side apply', () => {
  const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
  const annotated = map({ a: '1', b: '1' }, { annotations: { [LAST_APPLIED]: JSON.stringify(map({ a: '1' })) } });

  test.each([
    ['kubectl', { a: '2' }, 'ok'],
    ['kubectl', { b: '2' }, '409 conflict data[b]'],
    ['other', { a: '2' }, '409 conflict data[a]'],
  ])('%s applies %j', async (manager, data, expected) => {
    expect((await (await serverWith(annotated))('apply', map(data), by(manager))).said).toBe(expected);
  });

  test.each([
    ['kubectl', { c: '1' }],
    ['other', { a: '1' }],
  ])('%s leaves the annotation at %j', async (manager, expected) => {
    const { metadata } = stored(await (await serverWith(annotated))('apply', map({ c: '1' }), by(manager)));
    expect(JSON.parse(metadata.annotations[LAST_APPLIED]).data).toEqual(expected);
  });
});

test('an applied null leaves a list that has items', async () => {
  const account = (secrets) => objectOf('ServiceAccount', 'a', { secrets });
  const send = await serverWith(account([{ name: 'a' }]));
  expect(stored(await send('apply', account(null), by('other'))).secrets).toEqual([{ name: 'a' }]);
});
