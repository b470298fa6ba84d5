/** Lets real kubectl and Helm make generated changes on a real server, and prints how far kubeshape foresaw the outcome. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { APPLY_METHODS } from '../../../validators/appliers/methods.js';
import { main } from '../../main.js';
import { objectsIn, SEED_FOLDER } from '../objects.js';
import { writeJsonLines } from '../verdicts.js';
import type { Change } from './changes.js';
import { type Label, label } from './labels.js';
import { Score } from './score.js';
import { changesFrom, crdsAmong, MINOR, startBench } from './setup.js';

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

const TARGET = 99.5;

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
  // Each way gets a server of its own, so that all can use the same names, ports and addresses.
  for (const method of options.replay.length > 0 ? [] : methods) {
    const { client, tools, stop } = await startBench(crds);
    try {
      changes ??= await (await changesFrom(objects, Number(options.seed), client)).take(Number(options.cases));
      labels.push(...(await label(method, changes, client, tools)));
    } finally {
      await stop();
    }
    if (options.record) writeJsonLines(options.record, labels);
  }

  const score = new Score(crds, `1.${MINOR}`);
  for (const one of labels) if (methods.includes(one.method)) score.add(one);
  if (options.disagreements) writeJsonLines(options.disagreements, score.disagreements);
  console.table(score.table);
  if (options.check && !(score.lowest >= TARGET)) throw new Error('the target for upgrades is not met');
});
