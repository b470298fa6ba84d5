/** The face of the cluster that the HTTP server, the appliers and the command build on. */
import { describe, expect, test } from 'vitest';
import { cel } from '../../../validators/cel/index.js';
import { ApiServer, requestFor, startApiServer, statusOf } from '../../../validators/cluster/index.js';
import { targetOf } from '../../../validators/core/target.js';
import { namespaceWith } from '../../support/admission.js';
import { objectOf, podOf, stored } from '../../support/cluster.js';
import { outcome } from '../../support/outcome.js';

const map = (name, changes = {}) => objectOf('ConfigMap', name, changes);
const send = (api, verb, object, options = {}) => api.write({ ...requestFor(verb, object), ...options });

describe('revisions', () => {
  test('a watch sees objects enter and leave its selection, and a list can look back', async () => {
    const api = await startApiServer();
    const [maps, start] = [api.registry.find(map()), api.revision];
    const heard = [];
    api.onChange(({ revision }) => heard.push(revision - start));
    for (const tier of ['a', 'a', 'b', 'a']) stored(send(api, 'apply', map('x', { 'metadata.labels.tier': tier })));
    stored(send(api, 'patch', map('x', { 'data.a': 'b' })));
    stored(send(api, 'delete', map('x')));
    const events = api.changesSince(start).map(api.watcher(maps, { labelSelector: 'tier=a' }));
    expect(events.map(({ type, object }) => `${type} ${object.metadata.resourceVersion - start}`)).toEqual([
      'ADDED 1',
      'DELETED 2',
      'ADDED 3',
      'MODIFIED 4',
      'DELETED 5',
    ]);
    expect(heard).toEqual([1, 2, 3, 4, 5]);
    const tiersAt = (n) => api.list(maps, { revision: start + n }).map(({ metadata }) => metadata.labels.tier);
    expect([0, 1, 2, 4, 5].map(tiersAt)).toEqual([[], ['a'], ['b'], ['a'], []]);
  });

  test('the history is bounded', async () => {
    const api = await startApiServer({}, 2);
    for (const name of ['a', 'b', 'c']) stored(send(api, 'create', map(name)));
    expect([api.changesSince(api.revision - 2).length, api.changesSince(api.revision - 3)]).toEqual([2, undefined]);
  });
});

test.each([
  ['create', map('a'), {}, 409, 'AlreadyExists'],
  ['create', map('b', { dta: {} }), {}, 400, 'BadRequest'],
  ['create', map('B'), {}, 422, 'Invalid'],
  ['create', map('B', { 'metadata.namespace': 'missing' }), {}, 404, 'NotFound'],
  ['create', podOf({ 'spec.priorityClassName': 'missing' }), {}, 403, 'Forbidden'],
  ['update', map('b'), {}, 404, 'NotFound'],
  ['update', map('b'), { name: 'a' }, 400, 'BadRequest'],
  ['update', map('a', { 'metadata.resourceVersion': '1' }), {}, 409, 'Conflict'],
  ['patch', map('a', { dta: {} }), {}, 422, 'Invalid'],
  ['apply', map('a', { dta: {} }), {}, 500, 'InternalError'],
  ['apply', map('a', { 'data.key': 'other' }), { fieldManager: 'other' }, 409, 'Conflict'],
])('the Status of a refused %s of %j', async (verb, object, options, code, reason) => {
  const api = await startApiServer({ objects: [map('a', { 'data.key': 'value' })] });
  expect(statusOf(requestFor(verb, object), send(api, verb, object, options))).toMatchObject({ code, reason });
});

test.each([
  ['Strict', 'unknown-field dta'],
  ['Warn', 'warns unknown-field dta'],
  ['Ignore', 'ok'],
])('an unknown field with fieldValidation %s', async (fieldValidation, expected) => {
  const api = await startApiServer({ objects: [map('a')] });
  const outcomes = [
    send(api, 'create', map('b', { dta: {} }), { fieldValidation }),
    send(api, 'update', map('a', { dta: {} }), { fieldValidation }),
  ];
  expect(outcomes.map(outcome)).toEqual([expected, expected]);
});

test('an ignored issue hides no later one, and still keeps the object out', async () => {
  const api = await startApiServer({ objects: [namespaceWith({ 'pod-security.kubernetes.io/enforce': 'baseline' })] });
  const create = (changes) =>
    outcome(
      send(api, 'create', podOf({ 'spec.odd': 1, ...changes }), { ignores: ({ code }) => code === 'unknown-field' }),
    );
  expect(create({ 'spec.hostPID': true })).toBe('unknown-field spec.odd, pod-security spec.hostPID');
  expect([create({}), api.list(api.registry.find(podOf()))]).toEqual(['unknown-field spec.odd', []]);
});

describe('a partial cluster', () => {
  const partial = () => new ApiServer({ target: targetOf({}), cel: () => cel, partial: true });

  test('refuses nothing for what it lacks', () => {
    const names = { serviceAccountName: 'a', priorityClassName: 'a', runtimeClassName: 'a', overhead: { cpu: '1' } };
    const pod = podOf({ 'metadata.namespace': 'shop' });
    expect(outcome(send(partial(), 'create', { ...pod, spec: { ...pod.spec, ...names } }))).toBe('ok');
  });

  test('holds what a server would refuse today, and collects nothing', () => {
    const api = partial();
    const ownerReferences = [{ apiVersion: 'v1', kind: 'Pod', name: 'gone', uid: '1' }];
    stored(api.seed(map('a', { 'data.not a key': 'b' })));
    stored(send(api, 'create', map('b', { 'metadata.ownerReferences': ownerReferences })));
    expect(api.list(api.registry.find(map()))).toHaveLength(2);
  });
});
