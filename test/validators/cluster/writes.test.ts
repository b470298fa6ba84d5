import fc from 'fast-check';
import { createCluster } from 'kubeshape/cluster';
import { describe, expect, test } from 'vitest';
import { clusterOf, objectOf, podOf, stored } from '../../support/cluster.js';
import { CONTAINER, deployment, widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';
import { SEEDS } from '../../support/seeds.js';

const NEED_OTHER_OBJECTS = ['NamespaceLifecycle', 'ServiceAccount', 'Priority', 'RuntimeClass'];
const web = deployment();
const partial = (spec) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec });
const inPod = (spec) => ({ template: { spec } });
const names = ({ spec }) => spec.template.spec.containers.map(({ name }) => name);

describe('create', () => {
  test('gives the object with its defaults, and shares nothing', async () => {
    const cluster = await clusterOf();
    const made = stored(cluster.create(deployment({ [`${CONTAINER}.resources.limits.cpu`]: 0.5 })));
    expect(made).toMatchObject({
      metadata: { namespace: 'default', generation: 1, managedFields: [{ manager: 'kubeshape', operation: 'Update' }] },
      spec: {
        replicas: 1,
        ...inPod({ containers: [{ imagePullPolicy: 'IfNotPresent', resources: { limits: { cpu: '500m' } } }] }),
      },
      status: {},
    });
    made.spec.replicas = 9;
    expect(cluster.get(web).spec.replicas).toBe(1);
  });

  test('an object needs a name', async () => {
    expect(outcome((await clusterOf()).create(deployment({ metadata: {} })))).toBe('required metadata.name');
    await expect(clusterOf(deployment({ metadata: { uid: '1' } }))).rejects.toThrow(/metadata.name: is required/);
  });

  test('a LimitRange without a name gets one', async () => {
    const { metadata } = stored(
      (await clusterOf()).create(objectOf('LimitRange', undefined, { spec: { limits: [] } })),
    );
    expect(metadata.name).toHaveLength(36);
  });

  test('a name is taken once, a generated one differs, and a dry run stores nothing', async () => {
    const cluster = await clusterOf(web);
    expect(outcome(cluster.create(web))).toBe('conflict metadata.name');
    const unnamed = deployment({ metadata: { generateName: 'web-', labels: { made: 'yes' } } });
    for (const dryRun of [false, false, true])
      expect(stored(cluster.create(unnamed, { dryRun })).metadata.name).toMatch(/^web-\w{5}$/);
    expect(cluster.list({ ...web, labelSelector: 'made in (yes)' })).toHaveLength(2);
  });
});

test('every seed can be applied over itself and replaced by its reply, which changes nothing', async () => {
  for (const seed of SEEDS.filter(({ kind, metadata }) => metadata?.name && !/Review$|^Binding$/.test(kind))) {
    // This one names a claim twice, which only a create takes.
    if (seed.kind === 'Pod' && seed.metadata.name === 'recent') continue;
    const cluster = await createCluster({ kubernetes: '1.34', disableAdmissionPlugins: NEED_OTHER_OBJECTS });
    stored(cluster.apply(seed));
    const first = cluster.get(seed);
    // Its owner does not exist, so it has been collected.
    if (seed.metadata.ownerReferences) continue;
    expect(stored(cluster.replace(first)).metadata.generation, seed.kind).toBe(first.metadata.generation);
    // A Pod's label keys have been merged into selectors that cannot be changed.
    if (seed.kind === 'Pod' && /matchLabelKeys/.test(JSON.stringify(seed))) continue;
    expect(cluster.apply(seed).issues, seed.kind).toBeUndefined();
  }
});

describe('server-side apply', () => {
  test('a conflict names the manager and the field, and force takes it', async () => {
    const cluster = await clusterOf(deployment({ 'spec.replicas': 2 }));
    expect(cluster.apply(partial({ replicas: 3 }), { fieldManager: 'scaler' }).issues).toMatchObject([
      { code: 'conflict', field: 'spec.replicas', manager: 'kubeshape' },
    ]);
    expect(cluster.get(web).spec.replicas).toBe(2);
    const { metadata } = stored(cluster.apply(partial({ replicas: 3 }), { fieldManager: 'scaler', force: true }));
    expect(
      metadata.managedFields.filter(({ fieldsV1 }) => fieldsV1['f:spec']['f:replicas']).map(({ manager }) => manager),
    ).toEqual(['scaler']);
    expect(stored(cluster.apply(web)).spec.replicas).toBe(3);
  });

  test('lists merge by their keys, and what a manager stops sending goes', async () => {
    const cluster = await clusterOf(web);
    const inject = (containers) => stored(cluster.apply(partial(inPod({ containers })), { fieldManager: 'mesh' }));
    expect(names(inject([{ name: 'proxy', image: 'proxy' }]))).toEqual(['web', 'proxy']);
    expect(names(inject([]))).toEqual(['web']);
    expect(outcome(cluster.apply(deployment({ [`${CONTAINER}.env`]: [{ name: 'A' }, { name: 'A' }] })))).toMatch(
      /^duplicate .*env\[1\]$/,
    );
  });

  test('applying twice is applying once, whatever came before', async () => {
    const labels = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('1', '2'));
    const writes = fc.array(fc.tuple(fc.constantFrom('one', 'other'), labels), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(writes, async (all) => {
      const cluster = await clusterOf();
      const apply = ([fieldManager, data]) =>
        stored(
          cluster.apply(
            { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data },
            { fieldManager, force: true },
          ),
        );
      const last = all.map(apply).at(-1);
      expect(last.data ?? {}).toMatchObject(all.at(-1)[1]);
      expect(apply(all.at(-1))).toEqual(last);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

const two = deployment({ 'spec.template.spec.containers.1': { name: 'log', image: 'log' } });
const containers = (...list) => ({ spec: inPod({ containers: list }) });

test.each([
  ['strategic', containers({ name: 'log', image: 'log:2' }), ['web', 'log']],
  ['strategic', containers({ name: 'log', $patch: 'delete' }), ['web']],
  ['strategic', containers({ name: 'a', image: 'a' }, { $patch: 'replace' }), ['a']],
  ['strategic', { spec: inPod({ '$setElementOrder/containers': [{ name: 'log' }, { name: 'web' }] }) }, ['log', 'web']],
  ['strategic', { spec: { strategy: { $retainKeys: ['type'], type: 'Recreate' } } }, ['web', 'log']],
  ['strategic', { spec: { strategy: { type: 'Recreate' } } }, 'forbidden spec.strategy.rollingUpdate'],
  ['merge', containers({ name: 'a', image: 'a' }), ['a']],
  ['merge', { spec: { replica: 1 } }, 'unknown-field spec.replica'],
  ['json', [{ op: 'remove', path: '/spec/template/spec/containers/0' }], ['log']],
  ['json', [{ op: 'test', path: '/spec/replicas', value: 2 }], 'conflict [0]'],
])('a %s patch %j', async (type, body, expected) => {
  const result = (await clusterOf(two)).patch(web, body, { type });
  expect(result.ok ? names(result.value) : outcome(result)).toEqual(expected);
});

test('a stale resourceVersion is refused, and only a change of the spec counts as a generation', async () => {
  const cluster = await clusterOf(web);
  const read = cluster.get(web);
  const status = stored(
    cluster.patch(web, { spec: { replicas: 5 }, status: { replicas: 1 } }, { subresource: 'status' }),
  );
  expect(status).toMatchObject({ metadata: { generation: 1 }, spec: { replicas: 1 }, status: { replicas: 1 } });
  expect(outcome(cluster.replace(read))).toBe('conflict metadata.resourceVersion');
  expect(stored(cluster.patch(web, { spec: { replicas: 5 }, status: { replicas: 2 } }))).toMatchObject({
    metadata: { generation: 2 },
    status: { replicas: 1 },
  });
});

test('a finalizer keeps a deleted object until it is removed', async () => {
  const cluster = await clusterOf(deployment({ 'metadata.finalizers': ['a.io/b'] }));
  expect(stored(cluster.delete(web)).metadata.deletionTimestamp).toBeDefined();
  expect(outcome(cluster.patch(web, { metadata: { finalizers: ['a.io/c'] } }))).toMatch(
    /^forbidden metadata.finalizers/,
  );
  stored(cluster.patch(web, { metadata: { finalizers: null } }));
  expect([cluster.get(web), outcome(cluster.delete(web))]).toEqual([undefined, 'not-found metadata.name']);
});

test('a custom resource gets its defaults and its transition rules, and may keep a fault that it had', async () => {
  const crd = (maximum) =>
    widgetCrd({
      type: 'object',
      properties: {
        size: { type: 'integer', maximum },
        age: { type: 'integer', default: 1, 'x-kubernetes-validations': [{ rule: 'self >= oldSelf' }] },
      },
    });
  const cluster = await clusterOf(widget({ size: 9 }), crd(9));
  stored(cluster.apply(crd(5)));
  const changes = [{ age: 0 }, { age: 2 }, { size: 8 }].map((spec) =>
    outcome(cluster.patch(widget(), { spec }, { type: 'merge' })),
  );
  expect(changes).toEqual(['cel spec.age', 'warns ignored spec.size', 'range spec.size']);
});

test('what cannot be held, and misuse, throw', async () => {
  await expect(clusterOf(deployment({ 'spec.replicas': -1 }))).rejects.toThrow(/invalid Deployment "web"/);
  const emptyCrd = { ...widgetCrd({}), metadata: { name: 'a', uid: '1' }, spec: null };
  await expect(clusterOf(emptyCrd)).rejects.toThrow(/spec.group: is required/);
  const cluster = await clusterOf();
  expect(() => cluster.list({ apiVersion: 'v1', kind: 'Pods' })).toThrow(/did you mean "Pod"/);
  expect(() => cluster.patch(web, {}, { type: 'apply' })).toThrow(/"type" must be/);
  expect(outcome(cluster.apply(null))).toBe('type');
});

test.each([
  [{ text: null }, 'type spec.text'],
  [{ texts: { a: null } }, 'type spec.texts[a]'],
  [{ items: [{ text: null }] }, 'type spec.items[0].text'],
  [{ nullable: null, defaulted: null, any: null }, 'ok'],
  [null, 'type spec'],
])('a custom resource with %j can be created, and not always applied', async (spec, expected) => {
  const text = { type: 'string' };
  const properties = {
    text,
    texts: { type: 'object', additionalProperties: text },
    items: { type: 'array', items: { type: 'object', properties: { text } } },
    nullable: { ...text, nullable: true },
    defaulted: { ...text, default: 'a' },
    any: { 'x-kubernetes-preserve-unknown-fields': true },
  };
  const cluster = await clusterOf();
  stored(cluster.create(widgetCrd({ type: 'object', properties })));
  expect(outcome(cluster.create(widget(spec), { dryRun: true }))).toBe('ok');
  expect(outcome(cluster.apply(widget(spec)))).toBe(expected);
});

test('a set of objects can be created, has no owners, and stands in the way of an apply', async () => {
  const items = { type: 'object', 'x-kubernetes-map-type': 'atomic', properties: { x: { type: 'integer' } } };
  const cluster = await clusterOf();
  stored(cluster.create(widgetCrd({ type: 'array', 'x-kubernetes-list-type': 'set', items })));
  expect(stored(cluster.create(widget([{ x: 1 }]))).metadata.managedFields).toBeUndefined();
  expect(outcome(cluster.apply(widget([]), { force: true }))).toBe('invalid spec');
});

test.each([
  ['1.21', true],
  ['1.22', false],
])("on %s, a node keeps the kubelet's configuration: %s", async (kubernetes, isKept) => {
  const node = (name, rest = {}) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name }, ...rest });
  const spec = { configSource: { configMap: { name: 'a', namespace: 'b', kubeletConfigKey: 'k' } } };
  const cluster = await createCluster({ kubernetes, objects: [node('old')] });
  expect([
    'configSource' in stored(cluster.create(node('new', { spec }))).spec,
    'configSource' in stored(cluster.replace(node('old', { spec }))).spec,
    'config' in
      stored(cluster.replace(node('old', { status: { config: { error: 'x' } } }), { subresource: 'status' })).status,
  ]).toEqual([isKept, isKept, isKept]);
});

test('an update does not warn of the old name of a service account, which the server has filled in', async () => {
  const manifest = deployment({ 'spec.template.spec.serviceAccountName': 'web' });
  expect(outcome((await clusterOf(manifest)).apply(manifest))).toBe('ok');
});

test.each([
  ['replace', '-1', ['a', 'b', 'x']],
  ['replace', '01', ['a', 'x', 'c']],
  ['replace', '-', 'not-found [0]'],
  ['replace', 'x', 'not-found [0]'],
  ['remove', '-3', ['b', 'c']],
  ['remove', '-4', 'not-found [0]'],
  ['add', '-1', ['a', 'b', 'c', 'x']],
  ['add', '3', ['a', 'b', 'c', 'x']],
  ['add', '4', 'not-found [0]'],
  ['move', '-', ['b', 'c', 'a']],
])('a JSON patch with %s at the index %s', async (op, index, expected) => {
  const cluster = await clusterOf(deployment({ [`${CONTAINER}.args`]: ['a', 'b', 'c'] }));
  const args = '/spec/template/spec/containers/0/args';
  const result = cluster.patch(web, [{ op, path: `${args}/${index}`, from: `${args}/0`, value: 'x' }], {
    type: 'json',
  });
  expect(result.ok ? result.value.spec.template.spec.containers[0].args : outcome(result)).toEqual(expected);
});

test('a merge patch drops the nulls of the objects in a list', async () => {
  const cluster = await clusterOf(widgetCrd({ 'x-kubernetes-preserve-unknown-fields': true }), widget({}));
  const { spec } = stored(cluster.patch(widget(), { spec: { list: [{ a: null }, null] } }, { type: 'merge' }));
  expect(spec).toEqual({ list: [{}, null] });
});

test.each([
  ['spec.nodeName=a', ['placed']],
  ['spec.nodeName=', ['web']],
  ['spec.hostNetwork==false,metadata.name!=web', ['placed']],
  ['status.phase=Running', []],
])('the field selector %s', async (fieldSelector, expected) => {
  const cluster = await clusterOf(podOf(), podOf({ 'spec.nodeName': 'a' }, 'placed'));
  expect(cluster.list({ apiVersion: 'v1', kind: 'Pod', fieldSelector }).map(({ metadata }) => metadata.name)).toEqual(
    expected,
  );
});

test('a field selector takes the selectable fields of a CRD, and no others', async () => {
  const crd = widgetCrd({ type: 'object', properties: { size: { type: 'integer' }, age: { type: 'integer' } } });
  crd.spec.versions[0].selectableFields = [{ jsonPath: '.spec.size' }];
  const cluster = await clusterOf(crd, widget({ size: 2 }));
  const count = (fieldSelector) => cluster.list({ ...widget(), fieldSelector }).length;
  expect([count('spec.size=2'), count('spec.size=3')]).toEqual([1, 0]);
  expect(() => count('spec.age=1')).toThrow(/cannot name "spec.age"/);
});

test.each([
  [web, 'A_', 'ok'],
  [web, 'a/', 'format metadata.generateName'],
  [objectOf('ConfigMap', 'a'), 'A_', 'format metadata.generateName'],
])('an update of %j to the generateName %s', async (object, generateName, expected) => {
  expect(outcome((await clusterOf(object)).patch(object, { metadata: { generateName } }))).toBe(expected);
});

test('an item without its key costs an object its managers, and stands in the way of an apply', async () => {
  const account = objectOf('ServiceAccount', 'a');
  const cluster = await clusterOf({ ...account, secrets: [{ name: 'a' }] });
  expect(stored(cluster.patch(account, { secrets: [{}] }, { type: 'merge' })).metadata.managedFields).toBeUndefined();
  expect(outcome(cluster.apply(account))).toBe('invalid secrets');
});

test('a field behind a gate is dropped from beside the defaults, too', async () => {
  const spec = {
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    maxReplicas: 2,
    behavior: { scaleUp: { tolerance: '1' } },
  };
  const autoscaler = objectOf('HorizontalPodAutoscaler', 'web', { apiVersion: 'autoscaling/v2', spec });
  const { scaleUp } = stored((await clusterOf()).create(autoscaler)).spec.behavior;
  expect([scaleUp.selectPolicy, scaleUp.tolerance]).toEqual(['Max', undefined]);
});

test.each([
  [{ open: { closed: { odd: 1 } } }, 'warns ignored spec.open.closed.odd'],
  [{ scalars: { a: { odd: 1 } } }, 'warns ignored spec.scalars[a][odd]'],
  [{ closed: { odd: 1 } }, 'unknown-field spec.closed.odd'],
])('an apply of a custom resource with %j', async (spec, expected) => {
  const closed = { type: 'object', properties: { a: { type: 'string' } } };
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, properties: { closed } };
  const scalars = { type: 'object', additionalProperties: true };
  const cluster = await clusterOf(widgetCrd({ type: 'object', properties: { open, closed, scalars } }));
  expect([cluster.apply(widget(spec)), cluster.apply(widget(spec))].map(outcome)).toEqual([expected, expected]);
  expect(JSON.stringify(cluster.get(widget())?.spec ?? {})).not.toContain('odd');
});

describe('node ports', () => {
  const service = (name, nodePort?) =>
    objectOf('Service', name, { spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] } });
  const portOf = ({ spec }) => spec.ports[0].nodePort;

  test('one that was given out is taken until its Service is gone', async () => {
    const cluster = await clusterOf();
    const port = portOf(stored(cluster.create(service('a'))));
    expect(outcome(cluster.create(service('b', port)))).toBe('conflict spec.ports[0].nodePort');
    stored(cluster.delete(service('a')));
    expect(outcome(cluster.create(service('b', port)))).toBe('ok');
  });

  test('one for TCP and UDP can come to serve two port numbers, but cannot start so', async () => {
    const ports = (udp) => [
      { name: 'tcp', port: 53, nodePort: 30_053 },
      { name: 'udp', port: udp, protocol: 'UDP', nodePort: 30_053 },
    ];
    const dns = (udp) => objectOf('Service', 'dns', { spec: { type: 'NodePort', ports: ports(udp) } });
    const cluster = await clusterOf();
    expect([54, 53].map((udp) => cluster.create(dns(udp)).ok)).toEqual([false, true]);
    expect(cluster.replace(dns(54)).ok).toBe(true);
  });

  test('one that was made up for a given manifest yields to a Service that asks for it', async () => {
    const cluster = await clusterOf(service('a'), service('b', 30_001));
    expect(outcome(cluster.create(service('c', portOf(cluster.get(service('a'))))))).toBe('ok');
    expect(outcome(cluster.create(service('d', 30_001)))).toBe('conflict spec.ports[0].nodePort');
  });
});
