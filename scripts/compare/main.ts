/** Asks kubeshape and a real server about the same objects, and prints how far they agree. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { isCrd } from '../../validators/api/custom-resource/definitions.js';
import { parseRelease, type Options as TargetOptions } from '../../validators/core/target.js';
import { main } from '../main.js';
import { Cases, patternOf } from './cases.js';
import { Client, type Connection, type KubernetesObject } from './client.js';
import { objectsIn, SEED_FOLDER } from './objects.js';
import { Random } from './random.js';
import { DEFAULT_ADMISSION, startServer } from './server.js';
import { loadSubject, type Subject } from './subject.js';
import { describe, Tally } from './tally.js';
import { ask, essenceOf, readVerdicts, type Verdict, writeJsonLines } from './verdicts.js';
import { Score } from './writes/score.js';
import { compareSequences } from './writes/sequences.js';
import { compareWrites } from './writes/stories.js';

const HELP = `usage: npm run compare -- [options]

  --kubernetes 1.34   the release to start and to judge by
  --cases 5000        how many cases to generate
  --writes            compare writes over stored objects: verdict, stored object and managedFields
  --sequences         compare sequences of writes to objects that depend on each other, with the controllers running
  --status            as --writes, to the status subresource
  --seed 1            the same seed gives the same cases
  --kinds REGEXP      only these kinds, matched against "apps/v1 Deployment"
  --fields REGEXP     only changes to these fields, matched against "spec.containers[].image"
  --objects PATH      valid objects to start from, beside test/seeds (repeatable)
  --crd PATH          CRDs to install, beside those in test/seeds/custom (repeatable)
  --record FILE       save the server's verdicts, one JSON object a line
  --replay FILE       compare with saved verdicts, and start no server (repeatable)
  --disagreements FILE  save the cases that the two sides disagree on
  --server FILE       use a running server: JSON with its url, token and ca
  --flag NAME=VALUE   a further flag for the server, such as runtime-config=api/beta=true (repeatable)
  --feature-gates A=true,B=false  for the server and for us
  --show 25           how many causes to list
  --check             exit 1 unless the targets for the release are met`;

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true, default: [] as string[] } as const;
const OPTIONS = {
  kubernetes: { ...text, default: '1.34' },
  cases: { ...text, default: '5000' },
  seed: { ...text, default: '1' },
  kinds: { ...text, default: '' },
  fields: { ...text, default: '' },
  show: { ...text, default: '25' },
  objects: texts,
  crd: texts,
  replay: texts,
  flag: texts,
  'feature-gates': { ...text, default: '' },
  record: text,
  disagreements: text,
  server: text,
  writes: { type: 'boolean' },
  sequences: { type: 'boolean' },
  status: { type: 'boolean' },
  check: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

const BATCH = 4;
/** Before this release a server drops unknown fields, which kubeshape refuses on every release. */
const STRICT_DECODING = 25;
/** The first release that evaluates a CRD's CEL rules with all the functions that our seeds use. */
const FULL_CEL = 34;

class Comparison {
  readonly tally = new Tally();
  readonly score = new Score();
  readonly verdicts: Verdict[] = [];
  readonly #options: Options;
  readonly #minor: number;
  readonly #target: TargetOptions;
  readonly #crds: KubernetesObject[];
  readonly #subject: Subject;

  constructor(options: Options) {
    this.#options = options;
    this.#minor = parseRelease(options.kubernetes);
    const gates = options['feature-gates']
      .split(',')
      .filter(Boolean)
      .map((gate) => gate.split('='));
    const featureGates = Object.fromEntries(gates.map(([name = '', value]) => [name, value === 'true']));
    this.#target = { kubernetes: options.kubernetes, featureGates };
    const own = this.#minor >= FULL_CEL && options.replay.length === 0 ? [join(SEED_FOLDER, 'custom')] : [];
    this.#crds = [...own, ...options.crd].flatMap(objectsIn).filter(isCrd);
    this.#subject = loadSubject(this.#crds);
    for (const line of this.#subject.stale) console.error(line);
  }

  #wants({ apiVersion, kind }: KubernetesObject): boolean {
    return new RegExp(this.#options.kinds).test(`${apiVersion} ${kind}`);
  }

  /** Returns our cleaned value, where both sides accept the object. */
  #judge(verdict: Verdict): unknown {
    const { validate } = verdict.crd ? loadSubject([verdict.crd]) : this.#subject;
    const ours = validate(verdict.object, this.#target);
    const onlyUnknown =
      !ours.ok && ours.issues.every(({ code }) => code === 'unknown-field' || code === 'unavailable-field');
    if (!(verdict.accepted && onlyUnknown && this.#minor < STRICT_DECODING)) this.tally.add(verdict, ours);
    return verdict.accepted && ours.ok ? ours.value : undefined;
  }

  replay(): void {
    const focus = new RegExp(this.#options.fields);
    for (const verdict of this.#options.replay.flatMap(readVerdicts)) {
      if (this.#wants(verdict.object) && focus.test(patternOf(verdict.at ?? []))) this.#judge(verdict);
    }
  }

  async live(client: Client): Promise<void> {
    const { seed, fields, objects, cases: count, writes, status = false } = this.#options;
    if (this.#options.sequences) {
      return compareSequences(Number(count), {
        client,
        score: this.score,
        target: this.#target,
        random: new Random(Number(seed)),
      });
    }
    await install(client, this.#crds);
    const cases = new Cases(
      this.#subject.model,
      this.#minor,
      Number(seed),
      new RegExp(fields || (status ? '^status' : '')),
    );
    const kinds = [...this.#subject.model.values()].filter(({ kind }) => kind);
    for (const object of [SEED_FOLDER, ...objects].flatMap(objectsIn)) {
      // A seed also stands for its kind's other versions, wherever the server takes it as such.
      for (const { id, kind } of kinds.filter(({ kind }) => kind?.kind === object.kind)) {
        const variant = { ...object, apiVersion: kind!.apiVersion };
        if (this.#wants(variant)) {
          const verdict = await ask(client, { object: variant });
          if (verdict) await this.#compare(client, verdict);
          if (verdict?.accepted) cases.addSeed(variant, id, true);
        } else if (variant.apiVersion === object.apiVersion) {
          cases.addSeed(object, id, false);
        }
      }
    }
    if (writes ?? status) {
      const setting = { client, cases, score: this.score, target: this.#target, crds: this.#crds, ofStatus: status };
      return compareWrites(Number(count), { ...setting, random: new Random(Number(seed)) });
    }
    for (let done = 0; done < Number(count); done += BATCH) {
      const verdicts = await Promise.all(Array.from({ length: BATCH }, () => ask(client, cases.next())));
      for (const verdict of verdicts.filter((one) => one !== undefined)) {
        await this.#compare(client, verdict);
        if (verdict.accepted) cases.accepted(verdict.object);
      }
    }
  }

  async #compare(client: Client, verdict: Verdict): Promise<void> {
    const { object, reply } = verdict;
    if (this.#options.record) this.verdicts.push({ ...verdict, reply: undefined });
    const value = this.#judge(verdict);
    if (value === undefined) return;
    const output = this.#subject.validate(reply, { ...this.#target, as: 'output' });
    if ((reply as KubernetesObject).kind === object.kind && (!output.ok || output.value !== reply)) {
      const detail = output.ok
        ? difference(JSON.stringify(reply), JSON.stringify(output.value))
        : describe(output.issues);
      this.tally.note('reply refused', verdict, detail);
    }
    if (value === object) return;
    const [first, second] = [essenceOf(reply), essenceOf((await client.create(value as KubernetesObject)).body)];
    if (first !== second) this.tally.note('value differs', verdict, difference(first, second));
  }
}

/** The place where two texts part. */
function difference(a: string, b: string): string {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const around = (whole: string): string => whole.slice(Math.max(0, same - 40), same + 60).replaceAll('"', '');
  return `${around(a)} ≠ ${around(b)}`;
}

async function install(client: Client, crds: KubernetesObject[]): Promise<void> {
  for (const crd of crds) {
    const { status, body } = await client.create(crd, false);
    if (status >= 300 && status !== 409)
      throw new Error(`could not install ${crd.metadata?.name}: ${JSON.stringify(body)}`);
  }
  // The server holds back the first requests for a kind until it has been established for a while.
  if (crds.length > 0) await sleep(3000);
}

function reportWrites(score: Score, options: Options, minor: number): void {
  if (options.disagreements) writeJsonLines(options.disagreements, score.disagreements);
  console.log(score.print(Number(options.show)));
  const least = {
    caught: minor >= 34 ? 99 : 97,
    accepted: 99.8,
    resent: 100,
    stored: 98,
    managedFields: 97,
    settled: 98,
  };
  const missed = Object.entries(least).filter(
    ([measure, bound]) => score.percent(measure as keyof typeof least) < bound,
  );
  if (options.check && missed.length > 0)
    throw new Error(`the targets for writes on ${options.kubernetes} are not met`);
}

await main(async () => {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) return console.log(HELP);
  const comparison = new Comparison(options);
  const minor = parseRelease(options.kubernetes);
  const isOfWrites = options.writes ?? options.status ?? options.sequences;
  if (options.replay.length > 0) {
    comparison.replay();
  } else if (options.server) {
    await comparison.live(new Client(JSON.parse(readFileSync(options.server, 'utf8')) as Connection));
  } else {
    const flags = options.flag.map((flag) => flag.split(/=(.*)/, 2) as [string, string]);
    if (options['feature-gates']) flags.push(['feature-gates', options['feature-gates']]);
    const server = await startServer(minor, { ...(isOfWrites && DEFAULT_ADMISSION), ...Object.fromEntries(flags) });
    if (options.sequences) server.startControllers();
    await comparison.live(new Client(server.connection)).finally(() => server.stop());
  }
  const { tally, verdicts, score } = comparison;
  if (isOfWrites) return reportWrites(score, options, minor);
  if (options.record) writeJsonLines(options.record, verdicts);
  if (options.disagreements) writeJsonLines(options.disagreements, tally.disagreements);
  console.log(tally.print(Number(options.show)));
  const { caught, wronglyRefused, sameField, warned } = tally.agreement();
  const [least, most] = minor >= 34 ? [99, 0.05] : [97, 0.3];
  const threw = tally.disagreements.some(({ disagreement }) => disagreement === 'rule threw');
  if (options.check && (threw || !(caught >= least && wronglyRefused <= most && sameField >= 85 && warned >= 98))) {
    throw new Error(`the targets for ${options.kubernetes} are not met`);
  }
});
