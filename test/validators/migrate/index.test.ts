import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NEWEST } from '../../../validators/core/target.js';
import { KINDS } from '../../../validators/generated/kinds.js';
import { destinationOf, REPLACEMENTS, retiring } from '../../../validators/migrate/destinations.js';
import { migrate } from '../../../validators/migrate/index.js';
import { SUCCESSORS } from '../../../validators/migrate/successors.js';
import { changed } from '../../support/changed.js';
import { LOOSE_CRD, OLD, OLD_OBJECTS } from '../../support/old-objects.js';
import { outcome } from '../../support/outcome.js';

const valueAt = (object, path) => path.split('.').reduce((node, key) => node?.[key], object);

/** Rows are `[name, changes to base, values by path in the result, outcome]`. */
function migrations(title, base, rows) {
  describe(title, () => {
    test.each(rows)('%s', (_name, changes, values, expected = 'ok') => {
      const result = migrate(changed(base, changes), { kubernetes: '1.34' });
      expect(outcome(result)).toBe(expected);
      expect(Object.fromEntries(Object.keys(values).map((path) => [path, valueAt(result.value, path)]))).toEqual(
        values,
      );
    });
  });
}

const app = { app: 'loom' };

migrations('a Deployment', OLD.deployment, [
  [
    'keeps what was implied',
    {},
    {
      'spec.selector': { matchLabels: app },
      'metadata.labels': app,
      'spec.strategy.rollingUpdate': { maxSurge: 1, maxUnavailable: 1 },
      'spec.revisionHistoryLimit': 2147483647,
      'spec.progressDeadlineSeconds': 2147483647,
    },
  ],
  [
    'keeps what was said',
    { 'metadata.labels': { a: 'b' }, 'spec.revisionHistoryLimit': 0, 'spec.strategy.rollingUpdate.maxSurge': 0 },
    {
      'metadata.labels': { a: 'b' },
      'spec.revisionHistoryLimit': 0,
      'spec.strategy.rollingUpdate': { maxSurge: 0, maxUnavailable: 1 },
    },
  ],
  ['that recreates its pods', { 'spec.strategy.type': 'Recreate' }, { 'spec.strategy': { type: 'Recreate' } }],
  ['of apps/v1beta1', { apiVersion: 'apps/v1beta1' }, { 'spec.revisionHistoryLimit': 2, 'spec.strategy': undefined }],
  ['of apps/v1beta2 implied nothing', { apiVersion: 'apps/v1beta2' }, {}, 'required spec.selector'],
  [
    'loses its rollback',
    { 'spec.rollbackTo.revision': 1 },
    { 'spec.rollbackTo': undefined },
    'warns data-loss spec.rollbackTo',
  ],
  ['keeps its faults', { 'spec.strategy': 'fast' }, {}, 'type spec.strategy'],
]);

migrations('a DaemonSet', OLD.daemonSet, [
  ['is updated on delete', {}, { 'spec.updateStrategy': { type: 'OnDelete' } }],
  [
    'unless it says otherwise',
    { 'spec.updateStrategy.type': 'RollingUpdate' },
    { 'spec.updateStrategy.type': 'RollingUpdate' },
  ],
]);

migrations('an Ingress', OLD.ingress, [
  [
    'names its ports',
    {},
    {
      'spec.defaultBackend': { service: { name: 'loom', port: { number: 80 } } },
      'spec.rules.0.http.paths.0': {
        path: '/',
        pathType: 'ImplementationSpecific',
        backend: { service: { name: 'loom', port: { name: 'web' } } },
      },
    },
  ],
  [
    'with a resource',
    { 'spec.backend': { servicePort: 0, resource: { kind: 'Bucket', name: 'a' } } },
    { 'spec.defaultBackend': { resource: { kind: 'Bucket', name: 'a' } } },
  ],
  [
    'with a field in both places',
    { 'spec.backend.service.name': 'other' },
    {},
    'unknown-field spec.defaultBackend.serviceName',
  ],
]);

migrations('an autoscaler', OLD.autoscaler, [
  [
    'types its targets',
    {},
    {
      'spec.metrics.0.resource.target': { type: 'Utilization', averageUtilization: 70 },
      'spec.metrics.2.object': {
        describedObject: OLD.autoscaler.spec.scaleTargetRef,
        metric: { name: 'rows' },
        target: { type: 'Value', value: '9' },
      },
      'spec.metrics.3.external.target.type': 'AverageValue',
    },
  ],
  [
    'unpacks its behaviour',
    {
      'metadata.annotations': {
        'autoscaling.alpha.kubernetes.io/behavior': '{"ScaleUp":null,"ScaleDown":{"SelectPolicy":"Min"}}',
      },
    },
    { 'spec.behavior': { scaleDown: { selectPolicy: 'Min' } }, 'metadata.annotations': undefined },
  ],
]);

migrations('a disruption budget', OLD.budget, [
  [
    'that selected nothing still does',
    {},
    { 'spec.selector.matchExpressions.0.operator': 'Exists' },
    'warns suspicious spec.selector',
  ],
  ['that selects something', { 'spec.selector.matchLabels': app }, { 'spec.selector': { matchLabels: app } }],
  ['with a misspelt selector', { 'spec.selector': app }, {}, 'unknown-field spec.selector.app'],
]);

migrations('a webhook', OLD.webhooks, [
  [
    'keeps its defaults',
    {},
    {
      'webhooks.0.failurePolicy': 'Ignore',
      'webhooks.0.matchPolicy': 'Exact',
      'webhooks.0.timeoutSeconds': 30,
      'webhooks.0.admissionReviewVersions': ['v1beta1'],
    },
  ],
  [
    'with side effects',
    { 'webhooks.0.sideEffects': 'Some' },
    { 'webhooks.0.sideEffects': 'NoneOnDryRun' },
    'warns data-loss webhooks[0].sideEffects',
  ],
]);

migrations('a binding', OLD.binding, [
  ['of every user', {}, { subjects: [{ kind: 'Group', name: 'system:authenticated' }] }],
]);

migrations('a RuntimeClass', OLD.runtimeClass, [['has no spec', {}, { handler: 'loom', spec: undefined }]]);

migrations('an EndpointSlice', OLD.slice, [
  ['has a zone', {}, { 'endpoints.0': { addresses: ['10.0.0.1'], zone: 'north' } }],
  [
    'loses other topology',
    { 'endpoints.0.topology': { rack: 'a', 'kubernetes.io/hostname': 'n' } },
    { 'endpoints.0.nodeName': 'n' },
    'warns data-loss endpoints[0].topology.rack',
  ],
]);

migrations('a priority level', OLD.level, [
  ['keeps its shares', {}, { 'spec.limited.nominalConcurrencyShares': 5 }],
  [
    'had the default for none',
    { 'spec.limited.assuredConcurrencyShares': 0 },
    { 'spec.limited.nominalConcurrencyShares': 30 },
  ],
]);

const SCHEMA = 'spec.versions.0.schema.openAPIV3Schema';
const OLD_SCHEMA = 'spec.validation.openAPIV3Schema';
const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const two = [
  { name: 'v1', served: true, storage: true },
  { name: 'v2', served: true, storage: false },
];

migrations('a CRD', OLD.crd, [
  [
    'keeps unknown fields at each level',
    {},
    { 'spec.scope': 'Namespaced', [`${SCHEMA}.${PRESERVE}`]: true, [`${SCHEMA}.properties.spec.${PRESERVE}`]: true },
  ],
  [
    'that pruned still does',
    { 'spec.preserveUnknownFields': false, [`${OLD_SCHEMA}.type`]: 'object' },
    { [`${SCHEMA}.${PRESERVE}`]: undefined },
  ],
  ['with no schema', { 'spec.validation': undefined }, { [SCHEMA]: { type: 'object', [PRESERVE]: true } }],
  [
    'gives each version the shared settings',
    { 'spec.versions': two },
    {
      'spec.version': undefined,
      'spec.versions.1.subresources': { status: {} },
      'spec.versions.1.additionalPrinterColumns.0.jsonPath': '.spec.width',
    },
  ],
  [
    'with a loose schema',
    { spec: LOOSE_CRD.spec },
    {
      [`${SCHEMA}.properties.spec.properties.port`]: { 'x-kubernetes-int-or-string': true },
      [`${SCHEMA}.properties.spec.properties.either.oneOf`]: [{ required: ['a'] }, { required: ['b'] }],
    },
    'warns data-loss spec.validation.openAPIV3Schema.properties.metadata.description',
  ],
  [
    'with alternatives of several types',
    { [`${OLD_SCHEMA}.properties.spec`]: { oneOf: [{ type: 'object' }, { type: 'array' }] } },
    { [`${SCHEMA}.properties.spec`]: { [PRESERVE]: true } },
    'warns data-loss spec.validation.openAPIV3Schema.properties.spec.oneOf',
  ],
  ['whose version is not its first', { 'spec.versions': two, 'spec.version': 'v2' }, {}, 'unknown-field spec.version'],
]);

test.each([
  ['ingress', '1.14', 'networking.k8s.io/v1beta1'],
  ['ingress', '1.18', 'networking.k8s.io/v1beta1'],
  ['ingress', '1.19', 'networking.k8s.io/v1'],
  ['autoscaler', '1.22', 'autoscaling/v2beta2'],
  ['autoscaler', '1.23', 'autoscaling/v2'],
  ['budget', '1.20', 'policy/v1beta1'],
  ['level', '1.26', 'flowcontrol.apiserver.k8s.io/v1beta3'],
])('the %s for %s is of %s', (name, kubernetes, apiVersion) => {
  expect(migrate(OLD[name], { kubernetes }).value.apiVersion).toBe(apiVersion);
});

test('an object that is there already is returned as it is', () => {
  const stable = changed(OLD.autoscaler, { apiVersion: 'autoscaling/v1', 'spec.metrics': undefined });
  for (const object of [stable, ...OLD_OBJECTS.map((old) => migrate(old).value)]) {
    expect(migrate(object).value).toBe(object);
  }
});

test('lists are migrated item by item', () => {
  const { apiVersion, kind, ...item } = OLD.ingress;
  const { spec } = migrate(OLD.ingress).value;
  expect(migrate({ apiVersion, kind: `${kind}List`, items: [item] }).value).toMatchObject({
    apiVersion: 'networking.k8s.io/v1',
    items: [{ spec }],
  });
  expect(outcome(migrate({ apiVersion: 'v1', kind: 'List', items: [OLD.ingress, OLD.budget] }))).toBe(
    'warns suspicious items[1].spec.selector',
  );
});

test('a kind with no successor is told what replaces it', () => {
  const { issues } = migrate({ apiVersion: 'policy/v1beta1', kind: 'PodSecurityPolicy' });
  expect(issues).toMatchObject([
    { code: 'unavailable-kind', message: expect.stringContaining('Pod Security Admission') },
  ]);
  const stranded = KINDS.filter(
    ({ kind, removed, successor }) => removed <= NEWEST && !successor && !kind.endsWith('List'),
  );
  expect(new Set(stranded.map(({ kind }) => kind))).toEqual(new Set(Object.keys(REPLACEMENTS)));
});

test('the types name the version that each kind is given', () => {
  const movable = KINDS.filter((facts) => retiring(facts) && facts.successor && !/List$|^Scale$/.test(facts.kind));
  expect(new Set(movable.map(({ kind }) => kind))).toEqual(new Set(Object.keys(SUCCESSORS)));
  for (const facts of movable) {
    const [apiVersion, since] = SUCCESSORS[facts.kind];
    for (let minor = since; minor <= NEWEST; minor++) expect(destinationOf(facts, minor)).toBe(apiVersion);
    if (since > 14) expect(destinationOf(facts, since - 1)).not.toBe(apiVersion);
  }
});

test('any value at any place gives a result, and the object is never changed', () => {
  const placesOf = (value, path = '') =>
    Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, member]) => [
      path + key,
      ...placesOf(member, `${path}${key}.`),
    ]);
  const places = [...OLD_OBJECTS, LOOSE_CRD].flatMap((old) => placesOf(old).map((path) => [old, path]));
  const check = ([old, path], value) => {
    const object = changed(old, { [path]: value });
    const before = JSON.stringify(object);
    const result = migrate(object);
    expect(JSON.stringify(object)).toBe(before);
    expect(outcome(result)).not.toContain('internal');
  };
  fc.assert(fc.property(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 1 }), check), {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 500),
  });
});

test('an object that contains itself is refused', () => {
  const crd = structuredClone(OLD.crd);
  const { properties } = crd.spec.validation.openAPIV3Schema;
  properties.a = properties.b = crd.spec.validation.openAPIV3Schema;
  expect(outcome(migrate(crd))).toMatch(/^too-large/);
  expect(outcome(migrate(null))).toBe('type');
});

test('a List that contains itself is refused', () => {
  const list = { apiVersion: 'v1', kind: 'List', items: [] };
  list.items.push(list);
  expect(migrate(list).issues).toMatchObject([{ code: 'too-large' }]);
});

test('a misspelt option is refused', () => {
  expect(() => migrate({}, { kuberentes: '1.34' })).toThrow(/did you mean "kubernetes"/);
});
