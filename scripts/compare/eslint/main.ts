/** Scores `kubeshape/valid` on recorded verdicts: `npm run compare:eslint -- --kubernetes 1.34 verdicts.jsonl`. */
import { parseArgs } from 'node:util';
import { Linter } from 'eslint';
import kubeshape from 'kubeshape/eslint';
import { main } from '../../main.js';
import { Random } from '../random.js';
import { readVerdicts } from '../verdicts.js';
import { sourceOf } from './source.js';

const HIDDEN = 0.05;

await main(() => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      kubernetes: { type: 'string', default: '1.34' },
      seed: { type: 'string', default: '1' },
      crd: { type: 'string', multiple: true, default: [] },
      every: { type: 'string', default: '1' },
      verbose: { type: 'boolean' },
    },
  });
  const random = new Random(Number(values.seed));
  const linter = new Linter();
  const tally = { refused: 0, flagged: 0, accepted: 0, falseAlarms: 0, falseAlarmsWithUnknowns: 0 };

  const verdicts = positionals.flatMap(readVerdicts).filter((_, i) => i % Number(values.every) === 0);
  for (const { object, accepted, crd, change } of verdicts) {
    const options = { kubernetes: values.kubernetes, crds: crd ? [crd] : values.crd };
    const config: Linter.Config = { plugins: { kubeshape }, rules: { 'kubeshape/valid': ['error', options] } };
    function isFlagged(hidden: number): boolean {
      const [problem] = linter.verify(sourceOf({ ...object }, random, hidden), config);
      if (problem?.fatal) throw new Error(`wrote a program that does not parse: ${problem.message}`);
      if (values.verbose && accepted === !!problem)
        console.log(`${object.kind}, ${change}: ${problem?.message ?? 'missed'}`);
      return !!problem;
    }
    tally[accepted ? 'accepted' : 'refused']++;
    if (isFlagged(0)) tally[accepted ? 'falseAlarms' : 'flagged']++;
    if (accepted && isFlagged(HIDDEN)) tally.falseAlarmsWithUnknowns++;
  }
  console.table(tally);
});
