/** Lets real kubectl and Helm make generated changes on a real server, and prints how far kubeshape foresaw the outcome. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { APPLY_METHODS, type ApplyMethod } from '../../../validators/appliers/methods.js';
import { main } from '../../main.js';
import { Cases } from '../cases.js';
import { Client, type KubernetesObject } from '../client.js';
import { objectsIn, SEED_FOLDER } from '../objects.js';
import { Random } from '../random.js';
import { startServer } from '../server.js';
import { loadSubject } from '../subject.js';
import { writeJsonLines } from '../verdicts.js';
import { type Change, Changes, NAMESPACE } from './changes.js';
import { type Label, label } from './labels.js';
import { Score } from './score.js';
import { Tools } from './tools.js';

const HELP = `usage: npm run compare:upgrades -- [options]

  --cases 500           how many changes to generate; each way of applying gets them all
  --seed 1              the same seed gives the same changes
  --apply WAY           only this way: ${APPLY_METHODS.join(', ')} (repeatable)
  --objects PATH        objects to start from, and CRDs to install, beside test/seeds (repeatable)
  --record FILE         save what the tools did, one JSON object a line
  --replay FILE         score saved labels, and start no server (repeatable)
  --disagreements FILE  save the changes that the two sides disagree on
  --check               exit 1 unless every way agrees on 99.5% of the verdicts`;

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true, default: [] as string[] } as const;
const OPTIONS = {
  cases: { ...text, default: '500' },
  seed: { ...text, default: '1' },
  apply: texts,
  objects: texts,
  replay: texts,
  record: text,
  disagreements: text,
  check: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;

const MINOR = 34;
const TARGET = 99.5;
/** The server calls no webhook, and lets a claim grow without a StorageClass. */
const FLAGS = {
  'disable-admission-plugins': 'MutatingAdmissionWebhook,ValidatingAdmissionWebhook,PersistentVolumeClaimResize',
};

/** Each way gets a server of its own, so that all can use the same names, ports and addresses. */
async function onServer<T>(crds: KubernetesObject[], work: (client: Client, tools: Tools) => Promise<T>): Promise<T> {
  const server = await startServer(MINOR, FLAGS);
  const [client, tools] = [new Client(server.connection), new Tools(server)];
  try {
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE } };
    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: NAMESPACE } };
    for (const object of [namespace, account, ...crds]) await client.create(object, false);
    // The server holds back the first requests for a kind until it has been established for a while.
    await sleep(3000);
    return await work(client, tools);
  } finally {
    tools.remove();
    await server.stop();
  }
}

async function generate(objects: KubernetesObject[], count: number, seed: number, client: Client): Promise<Change[]> {
  const { model, validate } = loadSubject(crdsAmong(objects));
  const cases = new Cases(model, MINOR, seed, /^(?!status)/);
  const kinds = [...model.values()].filter(({ kind }) => kind);
  for (const object of objects.filter((one) => JSON.stringify(one).length < 12_000)) {
    const id = kinds.find(({ kind }) => kind!.kind === object.kind && kind!.apiVersion === object.apiVersion)?.id;
    const isUsable = id && (await client.collectionOf(object)) && validate(object, { kubernetes: `1.${MINOR}` }).ok;
    if (isUsable) cases.addSeed(object, id, true);
  }
  const source = new Changes(cases, new Random(seed), client);
  const changes: Change[] = [];
  while (changes.length < count) changes.push(await source.next());
  return changes;
}

/** One of each name, in the version that the server takes, and none that would make it call a webhook. */
function crdsAmong(objects: KubernetesObject[]): KubernetesObject[] {
  const usable = objects.filter(
    (object) => isCrd(object) && object.apiVersion.endsWith('/v1') && !JSON.stringify(object).includes('"Webhook"'),
  );
  const used = new Set(objects.map(({ kind }) => kind));
  const needed = usable.filter(({ spec }) => used.has((spec as { names: { kind: string } }).names.kind));
  return [...new Map(needed.map((crd) => [crd.metadata!.name, crd])).values()];
}

await main(async () => {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) return console.log(HELP);
  const objects = [SEED_FOLDER, ...options.objects].flatMap(objectsIn);
  const crds = crdsAmong(objects);
  const methods = APPLY_METHODS.filter((method) => options.apply.length === 0 || options.apply.includes(method));
  const labels = options.replay.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line) as Label),
  );
  let changes: Change[] | undefined;
  for (const method of options.replay.length > 0 ? ([] as ApplyMethod[]) : methods) {
    await onServer(crds, async (client, tools) => {
      changes ??= await generate(objects, Number(options.cases), Number(options.seed), client);
      labels.push(...(await label(method, changes, client, tools)));
    });
    if (options.record) writeJsonLines(options.record, labels);
  }

  const score = new Score(crds, `1.${MINOR}`);
  for (const one of labels) if (methods.includes(one.method)) score.add(one);
  if (options.disagreements) writeJsonLines(options.disagreements, score.disagreements);
  console.table(score.table);
  if (options.check && !(score.lowest >= TARGET)) throw new Error('the target for upgrades is not met');
});
