/**
 * A migrated object is what the server makes of the old one. `RELEASES`, `OBJECTS` (a folder) and `CHANGES` (how many
 * seeded changes to try) widen the test.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createPatch } from 'rfc6902';
import { expect, onTestFinished, test } from 'vitest';
import { Cases } from '../../scripts/compare/cases.js';
import { Client } from '../../scripts/compare/client.js';
import { objectsIn } from '../../scripts/compare/objects.js';
import { startServer } from '../../scripts/compare/server.js';
import { loadSubject } from '../../scripts/compare/subject.js';
import { convert } from '../../validators/api/conversions.js';
import { canonical } from '../../validators/core/values.js';
import { KINDS } from '../../validators/generated/kinds.js';
import { validate } from '../../validators/index.js';
import { destinationOf, retiring } from '../../validators/migrate/destinations.js';
import { migrate } from '../../validators/migrate/index.js';
import { migrationOf } from '../../validators/migrate/migration.js';
import { LOOSE_CRD, OLD_OBJECTS } from '../support/old-objects.js';
import { outcome } from '../support/outcome.js';
import { ALL_SEEDS } from '../support/seeds.js';

const { RELEASES = '17 21', OBJECTS, CHANGES = '150', SEED = '1' } = process.env;
const EVERY_VERSION = ['deployments', 'daemonsets', 'replicasets', 'networkpolicies', 'podsecuritypolicies'];
const SILENT = { warn() {}, refuse() {} };

const factsOf = ({ apiVersion, kind }) => KINDS.find((one) => one.apiVersion === apiVersion && one.kind === kind);

/** Once stored, these would make the server call out. */
const callsOut = ({ kind, spec }) => kind === 'APIService' || spec?.conversion?.strategy === 'Webhook';

/** The object itself if it is old, and as each older version of its kind would have it. */
function oldForms(object, minor) {
  const versions = factsOf(object) ? [object.apiVersion, ...factsOf(object).aliases] : [];
  return versions
    .map((apiVersion) => convert(object, apiVersion, SILENT))
    .filter((form) => retiring(form) && destinationOf(retiring(form), minor));
}

/** Under a name of its own, so that nothing has to be deleted. */
function renamed(object, serial) {
  if (object.kind !== 'CustomResourceDefinition') {
    const { uid: _uid, resourceVersion: _version, ...metadata } = object.metadata ?? {};
    return { ...object, metadata: { ...metadata, name: callsOut(object) ? metadata.name : `n${serial}` } };
  }
  const group = `n${serial}.${object.spec?.group}`;
  const metadata = { ...object.metadata, name: `${object.spec?.names?.plural}.${group}` };
  return { ...object, metadata, spec: { ...object.spec, group } };
}

/** What an author decides: all but the status and the server's own metadata. */
function meaningOf({ metadata: { labels }, status: _status, apiVersion: _apiVersion, ...rest }) {
  return { labels, ...rest };
}

/** Where v1 cannot be told what the server shows of the old object, and so must differ from it. */
const CANNOT_BE_WRITTEN = {
  CustomResourceDefinition: /^\/spec\/(?:preserveUnknownFields$|versions\/\d+\/schema)/,
  MutatingWebhookConfiguration: /\/sideEffects$/,
  ValidatingWebhookConfiguration: /\/sideEffects$/,
  Event: /^\/deprecated/,
  // The server fills in no defaults within the annotation.
  HorizontalPodAutoscaler: /^\/spec\/behavior\//,
  EndpointSlice: /\/(?:deprecatedTopology|nodeName)$/,
  CertificateSigningRequest: /^\/spec\/usages\//,
};

test.each(RELEASES.split(' ').map(Number))('old objects on 1.%s', { timeout: 900_000 }, async (minor) => {
  const retired = minor < 18 ? EVERY_VERSION.map((resource) => `extensions/v1beta1/${resource}=true`) : [];
  const server = await startServer(minor, { 'runtime-config': ['api/all=true', ...retired].join() });
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  const options = { kubernetes: `1.${minor}` };
  const tally = { same: 0, onlyAccepted: 0, unwritable: {}, refused: {} };
  const [wrong, kinds] = [[], new Set()];
  let serial = 0;

  /** Says whether the server took the old object. */
  async function compare(given) {
    const old = renamed(given, ++serial);
    if (!validate(old, options).ok) return false;
    const isStored = !callsOut(old);
    const created = await client.create(old, !isStored);
    if (created.status !== 201) return false;
    const result = migrate(old, options);
    const count = (group, reason) => (group[`${old.kind}: ${reason}`] = (group[`${old.kind}: ${reason}`] ?? 0) + 1);
    if (!result.ok)
      return count(
        tally.refused,
        outcome(result)
          .replace(/\[.*?\]/g, '[]')
          .split(',')[0],
      );
    // As the command writes it: the function's value lacks what its type has no room for, such as an unchecked enum.
    const migrated = migrationOf(old, options).draft.get();
    const read = await client.request('GET', `${await client.collectionOf(migrated)}/${old.metadata?.name}`);
    const reply = await client.create(isStored ? renamed(migrated, ++serial) : migrated);
    if (reply.status !== 201) return wrong.push({ refused: reply.body.message, old });
    // A review is answered and never stored, so there is nothing to read.
    if (read.status !== 200 || !isStored) return ++tally.onlyAccepted;
    const expected = read.body;
    if (old.kind === 'CustomResourceDefinition') reply.body.spec.group = expected.spec.group;
    const differences = createPatch(meaningOf(expected), meaningOf(reply.body));
    const isStructural =
      old.spec?.preserveUnknownFields === false && expected.spec.versions.every(({ schema }) => schema);
    const mayDiffer = isStructural ? undefined : CANNOT_BE_WRITTEN[old.kind];
    kinds.add(`${old.apiVersion} ${old.kind}`);
    if (isDeepStrictEqual(meaningOf(expected), meaningOf(reply.body))) tally.same++;
    else if (differences.every(({ path }) => mayDiffer?.test(path))) count(tally.unwritable, 'differs');
    else wrong.push({ differences, old });
    return true;
  }

  const cases = new Cases(
    loadSubject().model,
    minor,
    Number(SEED),
    /^(?!status|metadata\.(?!labels)|.*[tT]emplate\.spec\.)/,
  );
  const objects = [...OLD_OBJECTS, ...ALL_SEEDS, ...(OBJECTS ? objectsIn(OBJECTS) : [])];
  for (const old of objects.flatMap((object) => oldForms(object, minor))) {
    if (await compare(old)) cases.addSeed(old, `${factsOf(old).module}.${old.kind}`, JSON.stringify(old).length < 5000);
  }
  for (let i = 0; i < Number(CHANGES); i++) {
    const { object } = cases.next();
    if (await compare(object)) cases.accepted(object);
  }

  console.log(`1.${minor}: ${kinds.size} old kinds, ${wrong.length} wrong`, tally);
  expect(wrong.slice(0, 8).map((one) => JSON.stringify(one).slice(0, 1000))).toEqual([]);
  expect(tally.same).toBeGreaterThan(20);
});

test('a CRD that did not prune takes, refuses and keeps the same objects once migrated', async () => {
  const server = await startServer(21);
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  const unknown = { deep: { deeper: [{ deepest: 1 }] } };
  const specs = [
    { ...unknown, width: 3, port: 'web', size: 1, warp: unknown, threads: [unknown, 1], free: { a: unknown } },
    { byName: { a: unknown }, rows: [{ ...unknown, knots: 1 }], untyped: 'text', either: { a: 1 } },
    { untyped: unknown, port: 80, size: '1Gi' },
    { width: 'wide' },
    { port: true },
    { either: {} },
    { rows: [{ knots: 'many' }] },
  ];
  async function repliesUnder(crd) {
    expect((await client.create(crd, false)).body).toMatchObject({ kind: crd.kind });
    const url = `/apis/${crd.spec.group}/v1/namespaces/default/looms`;
    while ((await client.request('GET', url)).status === 404) await sleep(100);
    const object = { apiVersion: `${crd.spec.group}/v1`, kind: 'Loom', metadata: { name: 'a' }, extra: unknown };
    const replies = await Promise.all(
      specs.map((spec) => client.request('POST', `${url}?dryRun=All`, { ...object, spec })),
    );
    return replies.map(({ status, body }) => [status, body.spec, body.extra]);
  }
  const before = await repliesUnder(renamed(LOOSE_CRD, 1));
  expect(before.map(([status]) => status)).toEqual([201, 201, 201, 422, 422, 422, 422]);
  expect(await repliesUnder(renamed(migrate(LOOSE_CRD).value, 2))).toEqual(before);
});

test.each([29, 34])('convert reads a stored object at its other versions as 1.%s does', async (minor) => {
  const server = await startServer(minor, { 'runtime-config': 'api/beta=true' });
  onTestFinished(() => server.stop());
  const client = new Client(server.connection);
  const seeds = ALL_SEEDS.filter(({ kind }) =>
    /^(?:HorizontalPod|Event$|PriorityLevel|FlowSchema|Resource[CS]|DeviceClass)/.test(kind),
  );
  // autoscaling/v1 does not keep the order of the metrics, and a controller writes the status of a FlowSchema.
  const comparable = ({ metadata: { annotations }, status, ...rest }) => ({
    ...rest,
    ...(rest.spec?.metrics && { spec: { ...rest.spec, metrics: rest.spec.metrics.map(canonical).sort() } }),
    ...(rest.kind !== 'FlowSchema' && { status }),
    annotations: Object.keys(annotations ?? {}).sort(),
  });
  const wrong = [];
  let compared = 0;
  for (const [serial, seed] of seeds.entries()) {
    const { status, body } = await client.create(renamed(seed, serial), false);
    if (status !== 201) continue;
    const versions = [seed.apiVersion, ...(seed.kind === 'Event' ? ['v1', 'events.k8s.io/v1'] : factsOf(seed).aliases)];
    const forms = [];
    for (const apiVersion of new Set(versions)) {
      const collection = await client.collectionOf({ ...body, apiVersion });
      if (collection) forms.push((await client.request('GET', `${collection}/${body.metadata.name}`)).body);
    }
    for (const [from, to] of forms.flatMap((one) =>
      forms.filter((other) => other !== one).map((other) => [one, other]),
    )) {
      // Each version of an Event writes some of its unset fields as null or "".
      const isSet = (_key, value) => (value === null || value === '' ? undefined : value);
      const [theirs, ours] = [to, convert(from, to.apiVersion, SILENT)].map((one) =>
        JSON.parse(JSON.stringify(comparable(one), isSet)),
      );
      compared++;
      if (!isDeepStrictEqual(theirs, ours))
        wrong.push(`${from.apiVersion} ${from.kind}: ${JSON.stringify(createPatch(theirs, ours))}`);
    }
  }
  console.log(`1.${minor}: ${compared} readings`);
  expect([...new Set(wrong)]).toEqual([]);
  expect(compared).toBeGreaterThan(10);
});
