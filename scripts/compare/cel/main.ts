/** Asks kubeshape and a real server about slips in CEL expressions, and prints how far they agree. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { isCrd } from '../../../validators/api/custom-resource/definitions.js';
import { parseRelease } from '../../../validators/core/target.js';
import { type Fields, mapMembers } from '../../../validators/core/values.js';
import { main } from '../../main.js';
import type { Case } from '../cases.js';
import { Client, type Connection, type KubernetesObject } from '../client.js';
import { objectsIn, SEED_FOLDER } from '../objects.js';
import { Random } from '../random.js';
import { startServer } from '../server.js';
import { loadSubject } from '../subject.js';
import { Tally } from '../tally.js';
import { ask, writeJsonLines } from '../verdicts.js';
import { expressionsIn, Slips } from './slips.js';

const HELP = `usage: npm run compare:cel -- [options] [PATH]...

Each PATH holds CRDs, admission policies or other objects with CEL. The default is test/seeds.

  --kubernetes 1.34   the release to start and to judge by
  --cases 2000        how many slips to make
  --seed 1            the same seed gives the same slips
  --server FILE       use a running server: JSON with its url, token and ca
  --disagreements FILE  save the cases that the two sides disagree on
  --check             exit 1 unless 99% are caught, at most 0.1% wrongly refused, and no given object`;

const text = { type: 'string' } as const;
const OPTIONS = {
  kubernetes: { ...text, default: '1.34' },
  cases: { ...text, default: '2000' },
  seed: { ...text, default: '1' },
  server: text,
  disagreements: text,
  check: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
const SHOWN = 25;

function undescribed(value: unknown): unknown {
  return mapMembers(value, (member, key) =>
    key === 'description' && typeof member === 'string' ? undefined : undescribed(member),
  );
}

/** A CRD for each version, without descriptions, which a server judges sooner. */
function pieces(object: KubernetesObject): KubernetesObject[] {
  if (!isCrd(object)) return [object];
  const spec = undescribed(object['spec']) as { versions?: Fields[] };
  return (spec.versions ?? []).map((version) => ({
    ...object,
    spec: { ...spec, versions: [{ ...version, storage: true }] },
  }));
}

await main(async () => {
  const { values: options, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (options.help) return console.log(HELP);
  const { kubernetes } = options;
  const paths = positionals.length > 0 ? positionals : [SEED_FOLDER];
  const given = paths
    .flatMap(objectsIn)
    .flatMap(pieces)
    .filter((object) => expressionsIn(object).length > 0);
  const { validate } = loadSubject();
  const server = options.server ? undefined : await startServer(parseRelease(kubernetes));
  const client = new Client(server?.connection ?? (JSON.parse(readFileSync(options.server!, 'utf8')) as Connection));
  const [real, slipped, random] = [new Tally(), new Tally(), new Random(Number(options.seed))];

  async function isAccepted(one: Case, tally: Tally): Promise<boolean> {
    const verdict = await ask(client, one);
    if (verdict) tally.add(verdict, validate(one.object, { kubernetes }));
    return verdict?.accepted ?? false;
  }

  try {
    const seeds: KubernetesObject[] = [];
    for (const object of given) if (await isAccepted({ object }, real)) seeds.push(object);
    if (seeds.length === 0) throw new Error('the server accepts no object with CEL among those given');
    const slips = new Slips(random);
    for (let done = 0; done < Number(options.cases); done++) await isAccepted(slips.in(random.pick(seeds)), slipped);
  } finally {
    await server?.stop();
  }
  console.log(`As given\n${real.print(SHOWN)}\n\nWith a slip\n${slipped.print(SHOWN)}`);
  if (options.disagreements) writeJsonLines(options.disagreements, [...real.disagreements, ...slipped.disagreements]);
  const { caught, wronglyRefused, untrue } = slipped.agreement();
  if (
    options.check &&
    !(caught >= 99 && wronglyRefused <= 0.1 && untrue === 0 && real.agreement().wronglyRefused === 0)
  ) {
    throw new Error(`the targets for ${kubernetes} are not met`);
  }
});
