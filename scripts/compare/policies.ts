/** Asks a cluster in memory and a real server what each of some admission policies makes of some objects. */

import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { isCrd } from '../../validators/api/custom-resource/definitions.js';
import { createCluster } from '../../validators/cluster/index.js';
import type { TypeMeta } from '../../validators/core/kind-facts.js';
import type { Fields } from '../../validators/core/values.js';
import { main } from '../main.js';
import { Client, type KubernetesObject } from './client.js';
import { objectsIn, SEED_FOLDER } from './objects.js';
import { Random } from './random.js';
import { startServer } from './server.js';
import type { Status } from './verdicts.js';

const HELP = `usage: npm run compare:policies -- [options]
  --policies PATH     policies, with their parameters and the CRDs of those (repeatable; default test/seeds)
  --objects PATH      the objects to create (repeatable; default test/seeds)
  --most 150          how many of the objects each policy is asked about
  --check             exit 1 unless 99% of the answers agree`;

const paths = { type: 'string', multiple: true, default: [SEED_FOLDER] as string[] } as const;
const OPTIONS = {
  policies: paths,
  objects: paths,
  most: { type: 'string', default: '150' },
  check: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
const MINOR = 34;
/** Each binding selects the objects that have its policy's name under this label. */
const LABEL = 'compare.example.com/policy';

const labelFor = (name: string): string => name.slice(0, 63).replace(/\W$/, '');

type Policy = KubernetesObject & { spec: { paramKind?: TypeMeta; matchConstraints: unknown } };

/** The policies that the server takes, each with a binding that denies, after their parameters. */
async function install(client: Client, given: KubernetesObject[]): Promise<KubernetesObject[]> {
  const stored: KubernetesObject[] = [];
  const store = async (object: KubernetesObject): Promise<boolean> =>
    (await client.create(object, false)).status === 201 && !!stored.push(object);
  const policies = given.filter(({ kind }) => kind === 'ValidatingAdmissionPolicy') as Policy[];
  for (const crd of given.filter(isCrd))
    if (policies.some(({ spec }) => JSON.stringify(crd).includes(`"${spec.paramKind?.kind}"`))) await store(crd);
  await sleep(3000);
  for (const policy of policies) {
    const { name = '' } = policy.metadata!;
    const params = given.find(({ kind }) => kind === policy.spec.paramKind?.kind);
    if (params && !stored.includes(params)) await store(params);
    const paramRef = params && { name: params.metadata!.name, parameterNotFoundAction: 'Deny' };
    const spec = {
      policyName: name,
      paramRef,
      validationActions: ['Deny'],
      matchResources: { objectSelector: { matchLabels: { [LABEL]: labelFor(name) } } },
    };
    if (await store(policy))
      await store({ apiVersion: policy.apiVersion, kind: `${policy.kind}Binding`, metadata: { name }, spec });
  }
  // The server finds a new kind of parameters at its next look at discovery.
  await sleep(35_000);
  return stored;
}

await main(async () => {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) return console.log(HELP);
  const server = await startServer(MINOR);
  const client = new Client(server.connection);
  const counts = { denied: 0, allowed: 0, unchecked: 0, wrong: 0 };
  try {
    const objects: KubernetesObject[] = [];
    for (const one of options.objects.flatMap(objectsIn)) {
      const object = { ...one, metadata: { ...one.metadata, namespace: 'default' } };
      if (!isCrd(one) && !/Review$|^Binding$/.test(one.kind) && (await client.create(object)).status === 201)
        objects.push(object);
    }
    const stored = await install(client, options.policies.flatMap(objectsIn));
    const cluster = await createCluster({ kubernetes: `1.${MINOR}`, objects: stored });
    const random = new Random(1);
    for (const binding of stored.filter(({ kind }) => kind.endsWith('PolicyBinding'))) {
      const { name = '' } = binding.metadata!;
      const rules = JSON.stringify(
        (stored.find((one) => one.metadata?.name === name && one !== binding) as Policy).spec.matchConstraints,
      );
      const named = objects.filter(({ kind }) => rules.includes(`"${kind.toLowerCase().slice(0, -1)}`));
      for (let i = 0; i < Number(options.most); i++) {
        const { metadata, ...rest } = random.pick(named.length > 0 && random.chance(0.9) ? named : objects);
        const labels = { ...((metadata as Fields)['labels'] as Fields), [LABEL]: labelFor(name) };
        const object = { ...rest, metadata: { ...metadata, labels } };
        const [theirs, ours] = [await client.create(object), cluster.create(object, { dryRun: true })];
        const isUnchecked = ours.ok && ours.warnings.some(({ code }) => code === 'unchecked');
        const agree = ours.ok === (theirs.status === 201);
        counts[agree ? (ours.ok ? 'allowed' : 'denied') : isUnchecked ? 'unchecked' : 'wrong']++;
        if (!agree)
          console.log(
            name,
            object.kind,
            metadata?.name,
            ours.ok ? (theirs.body as Status).message : ours.issues[0]!.message,
          );
      }
    }
  } finally {
    await server.stop();
  }
  const { denied, allowed, unchecked, wrong } = counts;
  const share = (100 * (denied + allowed)) / (denied + allowed + unchecked + wrong);
  console.log(
    `${share.toFixed(2)}% agree: both deny ${denied} and allow ${allowed}; ${unchecked} unchecked, ${wrong} wrong`,
  );
  if (options.check && !(share >= 99)) throw new Error('the target for policies is not met');
});
