/** What the admission plugins do to Pods, by the other objects that a cluster holds. */
import { createCluster } from 'kubeshape/cluster';
import { expect, test } from 'vitest';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { serverWith } from '../../support/requests.js';

const CONTAINER = 'spec.containers.0';
const range = (limit) => objectOf('LimitRange', 'limits', { spec: { limits: [limit] } });
const mirror = (changes) =>
  podOf({ 'metadata.annotations': { 'kubernetes.io/config.mirror': 'a' }, 'spec.nodeName': 'a', ...changes });
const GUARDED = objectOf('ServiceAccount', 'robot', {
  'metadata.annotations': { 'kubernetes.io/enforce-mountable-secrets': 'true' },
  secrets: [{ name: 'key' }],
  imagePullSecrets: [{ name: 'pull' }],
});
const guarded = (changes) => podOf({ 'spec.serviceAccountName': 'robot', ...changes });
const fromSecret = (name) => ({
  [`${CONTAINER}.env`]: [{ name: 'A', valueFrom: { secretKeyRef: { name, key: 'a' } } }],
  [`${CONTAINER}.envFrom`]: [{ secretRef: { name } }],
});
const BOTH = (end) =>
  `403 forbidden spec.containers[0].env[0].valueFrom.secretKeyRef${end}, forbidden spec.containers[0].envFrom[0].secretRef${end}`;

test.each([
  ['a mirror pod', mirror({}), 'ok'],
  ['one with an account', mirror({ 'spec.serviceAccountName': 'robot' }), '403 forbidden spec.serviceAccountName'],
  ['one that reads a Secret', mirror(fromSecret('key')), BOTH('')],
  ['one with a key of such a name that is none', mirror({ 'spec.nodeSelector': { secret: 'a' } }), 'ok'],
  ['a Secret of its account', guarded(fromSecret('key')), 'ok'],
  ['another Secret', guarded(fromSecret('other')), BOTH('.name')],
  [
    'another to pull with',
    guarded({ 'spec.imagePullSecrets': [{ name: 'key' }] }),
    '403 forbidden spec.imagePullSecrets[0].name',
  ],
])('ServiceAccount: %s', async (_name, pod, expected) => {
  expect((await (await serverWith(GUARDED))('create', pod)).said).toBe(expected);
});

test('ServiceAccount adds no volume that is there, or that no container would mount', async () => {
  const send = await serverWith();
  const volumesOf = async (changes) =>
    stored(await send('create', podOf(changes), { dryRun: true })).spec.volumes.map(({ name }) => name);
  expect(await volumesOf({ 'spec.volumes': [{ name: 'kube-api-access-a' }] })).toEqual(['kube-api-access-a']);
  const own = [{ name: 'own', mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }];
  expect(await volumesOf({ 'spec.volumes': [{ name: 'own' }], [`${CONTAINER}.volumeMounts`]: own })).toEqual(['own']);
});

test.each([
  [
    { type: 'Container', maxLimitRequestRatio: { cpu: '2' } },
    {},
    '403 required spec.containers[0].resources.requests[cpu]',
  ],
  [{ type: 'Pod', min: { cpu: '1' } }, { requests: { cpu: '1' } }, 'ok'],
  [{ type: 'Pod', min: { cpu: '2' } }, { requests: { cpu: '1' } }, '403 range spec.resources.requests[cpu]'],
  [{ type: 'PersistentVolumeClaim', min: { storage: '1Gi' } }, {}, 'ok'],
])('LimitRanger: %j and a container with %j', async (limit, resources, expected) => {
  const send = await serverWith(range(limit));
  expect((await send('create', podOf({ [`${CONTAINER}.resources`]: resources }))).said).toBe(expected);
});

test('LimitRanger judges a Pod that is there only when it is resized', async () => {
  const withLimit = (cpu) => podOf({ [`${CONTAINER}.resources`]: { limits: { cpu }, requests: { cpu: '1' } } });
  const send = await serverWith(withLimit('3'), range({ type: 'Container', max: { cpu: '2' } }));
  expect((await send('patch', podOf({ 'metadata.labels.a': 'b' }))).said).toBe('ok');
  expect((await send('patch', withLimit('4'), { subresource: 'resize' })).said).toBe(
    '403 range spec.containers[0].resources.limits[cpu]',
  );
});

test('PodSecurity judges an ephemeral container, and not a status', async () => {
  const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
  const pod = podOf({ 'metadata.namespace': 'safe' });
  const send = await serverWith(objectOf('Namespace', 'safe', { 'metadata.labels': labels }), pod);
  const ephemeralContainers = [{ name: 'debug', image: 'a', securityContext: { privileged: true } }];
  const said = async (subresource) =>
    (await send('patch', pod, { subresource, body: { spec: { ephemeralContainers } } })).said;
  expect([await said('ephemeralcontainers'), await said('status')]).toEqual([
    '403 pod-security spec.ephemeralContainers[0].securityContext.privileged',
    'ok',
  ]);
});

test('of two default PriorityClasses, the lower counts', async () => {
  const live = { globalDefault: true, 'metadata.resourceVersion': '1' };
  const classes = [7, 3, 9].map((value) =>
    objectOf('PriorityClass', `p${value}`, { ...live, 'metadata.uid': `u${value}`, value }),
  );
  expect(stored((await clusterOf(...classes)).create(podOf())).spec).toMatchObject({
    priority: 3,
    priorityClassName: 'p3',
  });
});

test('LimitRanger holds no claim to the bounds of a container', async () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const send = await serverWith(range({ type: 'Container', max: { cpu: '1' } }));
  expect((await send('create', objectOf('PersistentVolumeClaim', 'a', { spec }))).said).toBe('ok');
});

test.each([
  ['1.20', false],
  ['1.21', true],
])('on %s, a token is projected: %s', async (kubernetes, expected) => {
  expect('volumes' in stored((await createCluster({ kubernetes })).create(podOf())).spec).toBe(expected);
});

test.each([undefined, { tolerations: [{ key: 'a', value: 'b' }] }])(
  'a RuntimeClass with the scheduling %j repeats no toleration',
  async (scheduling) => {
    const send = await serverWith(objectOf('RuntimeClass', 'a', { handler: 'a', scheduling }));
    const pod = podOf({ 'spec.runtimeClassName': 'a', 'spec.tolerations': [{ key: 'a', value: 'b' }] });
    expect(stored(await send('create', pod)).spec.tolerations.filter(({ key }) => key === 'a')).toHaveLength(1);
  },
);
