import { describe, expect, test } from 'vitest';
import { cel } from '../../../validators/cel/index.js';
import { Upgrade } from '../../../validators/project/upgrade/index.js';
import { policyWith } from '../../support/admission.js';
import { changed } from '../../support/changed.js';
import { clusterOf, stored } from '../../support/cluster.js';
import { CONTAINER, CONTAINER_FIELD, deployment, widget } from '../../support/objects.js';
import { CHANGES, CRD, claim, frozen, HOOKS, MISPLACED, service, statefulSet } from '../../support/upgrades.js';

function upgradeOf(held, options = {}) {
  const upgrade = new Upgrade({ kubernetes: '1.34', ...options }, () => cel);
  for (const object of held) upgrade.hold(object, [], 'old.yaml');
  return upgrade;
}

const judged = (held, object, options) => upgradeOf(held, options).judge(object, [], false);

/** The issues of a refusal, or else the warnings that are about the upgrade and not about the object. */
function said(result) {
  const warnings = result.warnings.filter(({ code }) => code !== 'fails-later');
  const findings = result.ok ? warnings : result.issues;
  return findings.map(({ code, field }) => `${result.ok ? '~' : ''}${code} ${field}`.trim()).join(', ');
}

const RELEASE = { 'meta.helm.sh/release-name': 'shop', 'meta.helm.sh/release-namespace': 'default' };
const withMetadata = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
const released = (object) =>
  withMetadata(object, { labels: { 'app.kubernetes.io/managed-by': 'Helm' }, annotations: RELEASE });
const annotated = (object) =>
  withMetadata(object, { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object) } });

const INSTALLS = {
  'client-side': (cluster, object) => cluster.create(annotated(object), { fieldManager: 'kubectl-client-side-apply' }),
  'server-side': (cluster, object) => cluster.apply(object, { fieldManager: 'kubectl' }),
  helm3: (cluster, object) => cluster.create(released(object), { fieldManager: 'helm' }),
  helm4: (cluster, object) => cluster.apply(released(object), { fieldManager: 'helm' }),
  create: (cluster, object) => cluster.create(object, { fieldManager: 'kubectl-create' }),
};

/** The object as a dump has it after an install, and perhaps after an operator's patch. */
async function dumpOf(method, object, patch) {
  const cluster = await clusterOf(CRD);
  const installed = stored(INSTALLS[method](cluster, object));
  if (object.kind === 'PersistentVolumeClaim')
    return { ...installed, status: { phase: 'Bound', capacity: { storage: '2Gi' } } };
  return patch ? stored(cluster.patch(object, patch, { type: 'merge', fieldManager: 'operator' })) : installed;
}

describe.each(Object.entries(CHANGES))('%s', (_name, [old, next, outcomes]) => {
  test.each(Object.entries(outcomes))('%s', async (apply, outcome) => {
    expect(said(judged([CRD, old], next, { apply }))).toBe(outcome);
    const fromDump = judged([CRD, await dumpOf(apply, old)], next);
    expect([fromDump.apply, said(fromDump)]).toEqual([apply, outcome]);
  });
});

const relabelled = deployment({ 'spec.selector.matchLabels.app': 'b', 'spec.template.metadata.labels.app': 'b' });

describe('the way of applying', () => {
  test('is server-side where nothing shows it, and what --apply names otherwise', async () => {
    expect(judged([deployment()], deployment()).apply).toBe('server-side');
    expect(judged([await dumpOf('create', deployment())], deployment()).apply).toBe('server-side');
    expect(judged([await dumpOf('helm3', deployment())], deployment(), { apply: 'client-side' }).apply).toBe(
      'client-side',
    );
  });

  test('of a new object is that of its neighbours, if they agree', async () => {
    const [helm, kubectl] = [await dumpOf('helm4', deployment()), await dumpOf('client-side', service({ port: 1 }))];
    expect(judged([helm], frozen('a')).apply).toBe('helm4');
    expect(judged([helm, kubectl], frozen('a')).apply).toBeUndefined();
  });

  test('needs a name', () => {
    const nameless = { ...frozen('a'), metadata: { generateName: 'a-' } };
    expect([undefined, 'client-side'].map((apply) => said(judged([], nameless, { apply })))).toEqual([
      '',
      'required metadata.name',
    ]);
  });

  test('with a partial object removes nothing by a patch', async () => {
    const partial = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec: { paused: true } };
    expect(said(upgradeOf([await dumpOf('client-side', deployment())]).judge(partial, [], true))).toBe('');
  });
});

describe('a dump without field managers', () => {
  const bare = async (method, object) => changed(await dumpOf(method, object), { 'metadata.managedFields': undefined });

  test.each(['helm3', 'server-side'])('%s: a refusal that turns on the old manifest is unchecked', async (method) => {
    const dump = await bare(method, statefulSet({ 'spec.podManagementPolicy': 'Parallel' }));
    expect(said(judged([dump], statefulSet()))).toBe('~unchecked spec.podManagementPolicy');
    expect(said(judged([dump], statefulSet({ 'spec.serviceName': 'b' })))).toBe('immutable spec.serviceName');
    expect(said(judged([await bare(method, service({ name: 'a', port: 1 }))], service({ name: 'a', port: 2 })))).toBe(
      '',
    );
  });

  test('is completed by the old manifest', async () => {
    const old = statefulSet({ 'spec.podManagementPolicy': 'Parallel' });
    expect(said(judged([await bare('helm3', old), old], statefulSet()))).toBe('immutable spec.podManagementPolicy');
  });
});

describe('a field that another manager has changed', () => {
  const scaled = async (method) =>
    judged(
      [await dumpOf(method, deployment({ 'spec.replicas': 1 }), { spec: { replicas: 5 } })],
      deployment({ 'spec.replicas': 1 }),
    );

  test.each([
    ['client-side', ''],
    ['helm3', ''],
    ['server-side', '~conflict spec.replicas'],
    ['helm4', 'conflict spec.replicas'],
  ])('%s', async (method, outcome) => {
    expect(said(await scaled(method))).toBe(outcome);
  });

  test('by removing a volume leaves kubectl unable to change its source', async () => {
    const withVolume = (source) => deployment({ 'spec.template.spec.volumes': [{ name: 'a', ...source }] });
    const removal = { spec: { template: { spec: { volumes: [{ name: 'b', emptyDir: {} }] } } } };
    const dump = await dumpOf('client-side', withVolume({ emptyDir: {} }), removal);
    expect(said(judged([dump], withVolume({ emptyDir: {} })))).toBe('');
    expect(judged([dump], withVolume({ configMap: { name: 'a' } })).issues).toMatchObject([
      { code: 'unknown-field', message: expect.stringContaining('apply the previous manifest first') },
    ]);
  });

  test('of a custom resource is left alone by Helm 3 where the manifest is the same', async () => {
    const old = widget({ size: 1 });
    const held = [CRD, await dumpOf('helm3', old, { spec: { size: 5 } }), old];
    expect(judged(held, widget({ size: 1, colour: 'red' })).value.spec).toEqual({ size: 5, colour: 'red' });
  });
});

describe('-n', () => {
  const inShop = (object) => withMetadata(object, { namespace: 'shop' });

  test('places the objects that name no namespace, old and new', () => {
    expect(said(judged([deployment()], inShop(relabelled), { namespace: 'shop' }))).toBe('immutable spec.selector');
    expect(said(judged([inShop(deployment())], relabelled, { namespace: 'other' }))).toBe('');
  });

  test('is asked for where an old manifest may be the earlier self', () => {
    expect(said(judged([deployment()], inShop(relabelled)))).toBe('~unchecked');
  });

  test('must be the namespace of the manifest for kubectl, and not for Helm', () => {
    const outcomes = ['client-side', 'helm3'].map((apply) =>
      said(judged([], inShop(deployment()), { namespace: 'a', apply })),
    );
    expect(outcomes).toEqual(['invalid metadata.namespace', '']);
  });
});

describe('Helm', () => {
  test.each(Object.entries(HOOKS))('a hook that %s', (_name, [annotations, ...outcomes]) => {
    const [old, next] = [frozen('a', annotations), frozen('b', annotations)];
    expect(['helm3', 'helm4'].map((apply) => said(judged([old], next, { apply })))).toEqual(outcomes);
  });

  test('takes no object that is not of its release', async () => {
    expect(said(judged([await dumpOf('create', deployment())], deployment(), { apply: 'helm3' }))).toBe(
      'conflict metadata.name',
    );
    const elsewhere = { namespace: 'other' };
    const next = deployment({ 'metadata.namespace': 'default' });
    expect(said(judged([await dumpOf('helm4', deployment())], next, elsewhere))).toBe('conflict metadata.name');
  });

  test('3 cannot compare the contents of an unknown field', () => {
    const outcomes = MISPLACED.map((next) => said(judged([MISPLACED[0]], next, { apply: 'helm3' })));
    expect(outcomes).toEqual(['~unknown-field spec.resources', 'unknown-field spec.resources']);
  });

  test('4 goes on patching a release of Helm 3', async () => {
    const recreated = deployment({ 'spec.strategy.type': 'Recreate' });
    expect(said(judged([await dumpOf('helm3', deployment())], recreated, { apply: 'helm4' }))).toBe('');
  });

  test('never upgrades a CRD of the crds folder', async () => {
    const dump = (await clusterOf(CRD)).get(CRD);
    const outcomes = [CRD, changed(CRD, { 'spec.scope': 'Cluster' })].map((crd) =>
      said(judged([dump], crd, { apply: 'helm3' })),
    );
    expect(outcomes).toEqual(['', '~ignored spec']);
  });

  test('cannot upgrade from an API version that is gone', () => {
    const old = deployment({ apiVersion: 'apps/v1beta2' });
    expect(said(judged([old], deployment(), { apply: 'helm3' }))).toBe('unavailable-kind apiVersion');
  });

  test('deletes a claim that the release drops, unless it is to be kept', () => {
    const kept = claim({ 'metadata.name': 'kept', 'metadata.annotations': { 'helm.sh/resource-policy': 'keep' } });
    const deletions = ['helm3', 'client-side'].map((apply) => {
      const upgrade = upgradeOf([deployment(), claim(), kept, claim({ 'metadata.name': 'stays' })], { apply });
      for (const object of [deployment(), claim({ 'metadata.name': 'stays' })]) upgrade.judge(object, [], false);
      return upgrade.deletions();
    });
    expect(deletions).toEqual([[expect.stringContaining('"data"')], []]);
  });
});

test("a strategic merge patch replaces a budget's selector whole", async () => {
  const [old, next] = CHANGES["a budget's selector loses a label"];
  expect(stored((await clusterOf(old)).patch(old, { spec: next.spec })).spec.selector).toEqual(next.spec.selector);
});

test('a claim may grow once it is bound, which only a dump shows', async () => {
  const grown = claim({ 'spec.resources.requests.storage': '3Gi' });
  const bound = await dumpOf('helm3', claim());
  expect(said(judged([claim()], grown))).toBe('~unchecked spec.resources');
  const classless = (object) => changed(object, { 'spec.storageClassName': undefined });
  expect(said(judged([classless(claim())], classless(grown)))).toBe('~unchecked spec.resources');
  expect(said(judged([bound], grown))).toBe('');
  expect(judged([{ ...bound, status: { phase: 'Pending' } }], grown).ok).toBe(false);
});

test('the pairing of a repeated key in a long list is unchecked', () => {
  const env = 'ABCDEFGHIJKLA'.split('').map((name, i) => ({ name, value: String(i) }));
  const [old, next] = [env, [...env, { name: 'Z' }]].map((list) => deployment({ [`${CONTAINER}.env`]: list }));
  expect(said(judged([old], next, { apply: 'helm3' }))).toBe(`~unchecked ${CONTAINER_FIELD}.env[12].name`);
  expect(said(judged([old], changed(old, { 'spec.replicas': 2 }), { apply: 'helm3' }))).toBe('');
});

describe('a refusal for what is in the stored object', () => {
  const messageOf = (name, apply) => judged([CHANGES[name][0]], CHANGES[name][1], { apply }).issues[0].message;

  test.each([
    ['the strategy becomes Recreate', 'helm4', /no spec.strategy.rollingUpdate.*stored object.*kubectl edit/],
    ["a StatefulSet's strategy becomes OnDelete", 'helm3', /stored object.*set it to null/],
    ['an immutable field is left out', 'helm3', /leaves this field out/],
    [
      'the only port loses one of its protocols',
      'client-side',
      /merging with the stored object by "port".*server's side/,
    ],
  ])('%s', (name, apply, advice) => {
    expect(messageOf(name, apply)).toMatch(advice);
  });

  test("names the field beside the issue's own", async () => {
    const [old, next] = CHANGES['a volume gets another source'];
    const { issues } = judged([await dumpOf('create', old)], next);
    expect(issues.map(({ message }) => message)).toEqual([expect.stringContaining('volumes[0].configMap')]);
  });

  test("is not said of the manifest's own fault", () => {
    expect(judged([deployment()], deployment({ 'spec.replicas': -1 })).issues[0].message).not.toContain('stored');
  });

  test('is foreseen where kubectl moves from client-side to server-side apply', async () => {
    const dump = await dumpOf('client-side', statefulSet({ 'spec.podManagementPolicy': 'Parallel' }));
    const { ok, warnings } = judged([dump], statefulSet(), { apply: 'server-side' });
    expect([ok, warnings]).toMatchObject([true, [{ code: 'fails-later', field: 'spec.podManagementPolicy' }]]);
  });
});

test('of two old manifests with one name, the later is installed as if the other were not there', () => {
  expect(said(judged([relabelled, deployment()], relabelled, { apply: 'helm3' }))).toBe('immutable spec.selector');
});

describe.each(['client-side', 'helm3'])('the patch of %s', (apply) => {
  const account = (fields) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'a' }, ...fields });
  const keyed = account({ secrets: [{ name: 'a' }] });

  test("removes the finalizers that the manifest drops, and leaves another's", async () => {
    const held = (...finalizers) => withMetadata(account(), { finalizers });
    const dump = await dumpOf(apply, held('a.io/a', 'a.io/b'), {
      metadata: { finalizers: ['a.io/a', 'a.io/b', 'a.io/x'] },
    });
    const { finalizers } = judged([dump], held('a.io/b', 'a.io/c')).value.metadata;
    expect(finalizers).toEqual(['a.io/b', 'a.io/c', 'a.io/x']);
  });

  test.each([
    [keyed, account({ secrets: [{ kind: 'Secret' }] }), 'required secrets[0].name'],
    [keyed, account({ secrets: [null] }), 'type secrets[0]'],
    [account({ secrets: [{ kind: 'Secret' }] }), keyed, 'invalid secrets'],
  ])('cannot be made from %j to %j', (old, next, outcome) => {
    expect(said(judged([old], next, { apply }))).toBe(outcome);
  });

  test("replaces a budget's selector", () => {
    const [old, next] = CHANGES["a budget's selector loses a label"];
    expect(judged([old], next, { apply }).value.spec.selector).toEqual(next.spec.selector);
  });

  test('sends a new list as it is', () => {
    expect(said(judged([account()], account({ secrets: [{ kind: 'Secret' }] }), { apply }))).toBe('');
  });

  test('removes what a custom resource drops, at any depth', () => {
    const crd = changed(CRD, {
      'spec.versions.0.schema.openAPIV3Schema.properties.spec': { 'x-kubernetes-preserve-unknown-fields': true },
    });
    const spec = { kept: { a: 1 }, changed: { a: 2 }, added: {} };
    const old = widget({ kept: { a: 1 }, changed: { a: 1, b: 1 }, gone: 1 });
    expect(judged([crd, old], widget(spec), { apply }).value.spec).toEqual(spec);
  });
});

test('Helm 3 removes a key of `data`, and none that came by `stringData`', async () => {
  const keysAfter = async (field) => {
    const secret = (values) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, [field]: values });
    const dump = await dumpOf('helm3', secret({ a: 'YQ==', b: 'YQ==' }));
    return Object.keys(judged([dump], secret({ a: 'Yg==' })).value.data);
  };
  expect([await keysAfter('data'), await keysAfter('stringData')]).toEqual([['a'], ['a', 'b']]);
});

test('a hook that is judged as new stays in the cluster for the policies that read it', () => {
  const hook = frozen('a', { 'helm.sh/hook': 'pre-upgrade' });
  const policy = policyWith(
    { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' }, validations: [{ expression: 'false' }] },
    { paramRef: { name: hook.metadata.name, parameterNotFoundAction: 'Allow' } },
  );
  const upgrade = upgradeOf([hook, ...policy], { apply: 'helm3' });
  expect([hook, deployment()].map((object) => said(upgrade.judge(object, [], false)))).toEqual(['', 'policy']);
});

test('a controller that applies takes its fields back by force', async () => {
  const cluster = await clusterOf();
  const web = deployment({ 'spec.replicas': 1 });
  stored(cluster.apply(web, { fieldManager: 'kustomize-controller' }));
  const dump = stored(cluster.patch(web, { spec: { replicas: 5 } }, { fieldManager: 'operator' }));
  expect(said(judged([dump], web))).toBe('');
});

test('a dump with no managers shows by its annotation what was applied', async () => {
  const old = statefulSet({ 'spec.podManagementPolicy': 'Parallel' });
  const dump = changed(await dumpOf('client-side', old), { 'metadata.managedFields': undefined });
  expect(said(judged([dump], statefulSet(), { apply: 'server-side' }))).toBe('immutable spec.podManagementPolicy');
});

test('Helm upgrades a CRD of its templates, and takes a hook with a generated name', () => {
  const moved = changed(CRD, { 'spec.scope': 'Cluster' });
  expect(said(judged([CRD], moved, { apply: 'helm3' }))).toContain('immutable spec.scope');
  const hook = { ...frozen('a'), metadata: { generateName: 'a-', annotations: { 'helm.sh/hook': 'pre-upgrade' } } };
  expect(said(judged([], hook, { apply: 'helm3' }))).toBe('');
});
