import { afterAll, describe, expect, test } from 'vitest';
import { namespaceWith, policyWith } from '../support/admission.js';
import { clusterOf, objectOf, stored } from '../support/cluster.js';
import { stream, validated } from '../support/command.js';
import { CONTAINER, deployment, widget, widgetCrd } from '../support/objects.js';
import { pod } from '../support/pods.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const over = (old, ...objects) =>
  validated({ 'old.yaml': stream(...old), 'new.yaml': stream(...objects) }, ['new.yaml', '--cluster', 'old.yaml']);
const relabelled = deployment({ 'spec.selector.matchLabels.app': 'shop', 'spec.template.metadata.labels.app': 'shop' });
const probed = (handler) => deployment({ [`${CONTAINER}.livenessProbe`]: handler });
const live = (object, metadata = {}) => ({
  ...object,
  metadata: { ...object.metadata, uid: 'u', resourceVersion: '7', ...metadata },
});

describe('--cluster', () => {
  test('an immutable field is refused with its old value, and a new object is a create', () => {
    const { lines, messages, stderr } = over(
      [deployment()],
      relabelled,
      deployment({ 'metadata.name': 'b', 'spec.replicas': -1 }),
    );
    expect(lines).toEqual(['new.yaml invalid, immutable spec.selector', 'new.yaml invalid, range spec.replicas']);
    expect(messages[0]).toMatch(/was "web".*recreate/);
    expect(stderr).toBe('');
  });

  const [http, tcp] = [probed({ httpGet: { port: 80 } }), probed({ tcpSocket: { port: 80 } })];
  const lastApplied = { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(http) } };
  test.each([
    ['what a manifest leaves out is removed', http, tcp, 'valid'],
    ['so it is of a dump that says what was applied', live(http, lastApplied), tcp, 'valid'],
    ['a dump over itself', live(http), live(http, { resourceVersion: '3' }), 'valid'],
    [
      'across API versions',
      { ...deployment(), apiVersion: 'apps/v1beta2' },
      relabelled,
      'invalid, immutable spec.selector',
    ],
    [
      'the only object of its name',
      live(deployment(), { namespace: 'shop' }),
      relabelled,
      'invalid, immutable spec.selector',
    ],
    [
      'an earlier self that is invalid today',
      deployment({ 'spec.replicas': -1 }),
      relabelled,
      'invalid, immutable spec.selector',
    ],
    ['an earlier self that cannot be read', deployment({ 'spec.replicas': 'two' }), relabelled, 'valid, ~unchecked'],
  ])('%s', (_name, old, object, expected) => {
    expect(over([old], object).lines).toEqual([`new.yaml ${expected}`]);
  });

  test("a custom resource is held to the cluster's CRD, or to one that comes with it", () => {
    const fixed = widgetCrd({ type: 'integer', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] });
    expect(over([widget(1), fixed], widget(2)).lines).toEqual(['new.yaml invalid, cel spec']);
    expect(over([widget(1), fixed], widget(2), widgetCrd({ type: 'integer' })).status).toBe(0);
  });

  test('an address that the cluster gave is not made up', () => {
    const service = (spec) => ({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'a' },
      spec: { ports: [{ port: 1 }], ...spec },
    });
    expect(over([service()], service({ clusterIP: 'None' })).messages[0]).not.toMatch(/\d+\.\d+\.\d+/);
  });

  test.each([
    ['cannot be read', 'apiVersion: v1\nkind: [', /old.yaml:\d/],
    ['is empty', '', /old.yaml holds no object/],
    ["has kubectl's error", 'error: You must be logged in to the server (Unauthorized)\n', /old.yaml:1: this is no/],
    ['has a refusal', { apiVersion: 'v1', kind: 'Status', status: 'Failure' }, /old.yaml:1: this is no/],
  ])('a file that %s ends the run, even beside a good one', (_name, text, message) => {
    const files = { 'dump/old.yaml': text, 'dump/good.yaml': deployment(), 'new.yaml': deployment() };
    for (const flags of [['dump'], ['dump/good.yaml', '--cluster', 'dump/old.yaml']]) {
      const { status, stderr } = validated(files, ['new.yaml', '--cluster', ...flags]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    }
  });

  test('a kubeconfig is no dump', () => {
    const files = { config: 'apiVersion: v1\nkind: Config\nclusters: []', 'new.yaml': deployment() };
    const { status, stderr } = validated(files, ['new.yaml', '--cluster', 'config']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('config:1: this is a kubeconfig')]);
  });

  test('a folder with no object ends the run, even beside a good file', () => {
    const files = { 'old/values.yaml': 'a: b', 'new.yaml': deployment() };
    const flags = ['new.yaml', '--cluster', 'new.yaml', '--cluster', 'old'];
    expect(validated(files, flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('old holds no object'),
    });
    expect(validated(files, [...flags, '--allow-empty']).status).toBe(0);
  });

  test('only a folder may hold other YAML too', () => {
    const files = { 'old/a.yaml': deployment(), 'old/values.yaml': 'a: b', 'new.yaml': deployment() };
    expect(validated(files, ['new.yaml', '--cluster', 'old']).status).toBe(0);
    expect(validated(files, ['new.yaml', '--cluster', 'old/values.yaml']).status).toBe(2);
  });

  test('-n places the objects that name no namespace, and may stand in the config file', () => {
    const old = stream(live(deployment(), { namespace: 'shop' }), live(relabelled, { namespace: 'mall' }));
    const files = { 'old.yaml': old, 'new.yaml': relabelled, 'kubeshape.config.yaml': 'namespace: shop' };
    expect(validated(files, ['new.yaml', '--cluster', 'old.yaml']).status).toBe(1);
    expect(validated(files, ['new.yaml', '--cluster', 'old.yaml', '-n', 'mall']).status).toBe(0);
  });

  test.each(['text', 'json', 'junit', 'sarif', 'github'])('the %s report says which way was judged', (format) => {
    const { kubeshape } = workspace({ 'a.yaml': deployment() });
    expect(kubeshape(['validate', 'a.yaml', '--cluster', 'a.yaml', '--apply', 'helm3', '-o', format]).stdout).toContain(
      'helm3',
    );
  });

  test('a name with a variable is matched with its earlier self', () => {
    const named = (object, name) => ({ ...object, metadata: { name } });
    const files = {
      'old.yaml': named(deployment(), '${A}'),
      'new.yaml': stream(named(relabelled, '${A}'), named(relabelled, '${B}')),
    };
    expect(validated(files, ['new.yaml', '--cluster', 'old.yaml', '--sources']).lines).toEqual([
      'new.yaml invalid, immutable spec.selector, ~unchecked metadata.name',
      'new.yaml valid, ~unchecked metadata.name',
    ]);
  });
});

describe.each([
  [
    'Pod Security',
    [namespaceWith({ 'pod-security.kubernetes.io/enforce': 'baseline' })],
    { ...pod, spec: { ...pod.spec, hostPID: true } },
    'pod-security spec.hostPID',
  ],
  [
    'a policy with parameters',
    [
      ...policyWith(
        {
          paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
          validations: [{ expression: 'object.spec.replicas > int(params.data.least)' }],
        },
        { paramRef: { name: 'limits', parameterNotFoundAction: 'Allow' } },
      ),
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'limits' }, data: { least: '1' } },
    ],
    deployment(),
    'policy',
  ],
])('%s', (_name, declarations, object, fault) => {
  test('refuses where the cluster has it', () => {
    expect(over(declarations, object, ...declarations).lines[0]).toBe(`new.yaml invalid, ${fault}`);
  });

  test('warns where it is only among the inputs, wherever it stands', () => {
    expect(validated({ 'a.yaml': object, 'z.yaml': stream(...declarations) }, ['.']).lines[0]).toBe(
      `a.yaml valid, ~${fault}`,
    );
  });
});

test('two objects with one identity are warned of, unless they are in two folders', () => {
  const files = { 'dev/a.yaml': deployment(), 'prod/a.yaml': deployment(), 'prod/b.yaml': deployment() };
  expect(validated(files, ['.']).lines).toEqual([
    'dev/a.yaml valid',
    'prod/a.yaml valid',
    'prod/b.yaml valid, ~data-loss',
  ]);
});

describe('the earlier self', () => {
  test("made by client-side apply gives up a probe with the probe's defaults", async () => {
    const cluster = await clusterOf();
    const manifest = probed({ httpGet: { port: 80 } });
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(manifest) };
    const dump = stored(cluster.create({ ...manifest, metadata: { name: 'web', annotations } }));
    expect(over([dump], deployment()).lines).toEqual(['new.yaml valid']);
  });

  test('is that of the same folder', () => {
    const files = Object.fromEntries(
      ['old', 'new'].flatMap((side) => [
        [`${side}/dev/a.yaml`, deployment()],
        [`${side}/prod/a.yaml`, relabelled],
      ]),
    );
    expect(validated(files, ['new', '--cluster', 'old']).lines).toEqual([
      'new/dev/a.yaml valid',
      'new/prod/a.yaml valid',
    ]);
  });

  test('may have variables', () => {
    const files = { 'old.yaml': deployment({ 'spec.replicas': '${N}' }), 'new.yaml': relabelled };
    expect(validated(files, ['new.yaml', '--cluster', 'old.yaml', '--sources']).lines).toEqual([
      'new.yaml invalid, immutable spec.selector',
    ]);
  });

  test('is not passed over in silence', () => {
    const twice = ['a', 'b'].map((namespace) => deployment({ 'metadata.namespace': namespace }));
    expect(over(twice, relabelled).lines).toEqual(['new.yaml valid, ~unchecked']);
    expect(over([{ apiVersion: 'v1', kind: 'List', items: [] }], relabelled).stderr).toContain(
      '--cluster holds no object',
    );
  });

  test('is named in a refused transition', () => {
    const crd = widgetCrd({ type: 'string', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] });
    expect(over([crd, widget('a')], widget('b')).messages).toEqual([expect.stringMatching(/it was "a".*recreate/)]);
  });
});

test('a policy whose parameters are not given is unchecked', () => {
  const policy = policyWith(
    { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' }, validations: [{ expression: 'has(params.data)' }] },
    { paramRef: { name: 'limits', parameterNotFoundAction: 'Deny' } },
  );
  expect(over(policy, deployment()).lines).toEqual(['new.yaml valid, ~unchecked']);
});

test('what Helm would delete is told only if the whole release was read', () => {
  const claim = objectOf('PersistentVolumeClaim', 'data', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
  const project = workspace({ 'old.yaml': stream(claim, deployment()), 'new.yaml': stream(deployment()) });
  const tells = (...paths) =>
    validated({}, [...paths, '--cluster', 'old.yaml', '--apply', 'helm3'], project).stderr.includes('Helm deletes');
  expect([tells('new.yaml'), tells('new.yaml', 'absent.yaml')]).toEqual([true, false]);
});
