/** Says what the rules add to ESLint's CPU time on files with no manifest, for which ESLint's own source serves. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Linter } from 'eslint';
import kubeshape from 'kubeshape/eslint';
import { ROOT } from '../../../generator/paths.js';
import { print, ratio } from '../../bench/measure.js';
import { main } from '../../main.js';

const FOLDER = join(ROOT, 'node_modules/eslint/lib/rules');
const [FILES, ROUNDS] = [100, 15];
/** Few rules, so that ours are not lost among them. */
const USUAL: Linter.Config = { rules: { 'no-unused-vars': 'error', 'no-undef': 'error', eqeqeq: 'error' } };
/** With this in a file, the rules have to look at its literals. */
const MENTION = '\n// apiVersion\n';

const linter = new Linter();

function cpuTime(text: string, config: Linter.Config[]): number {
  const start = process.cpuUsage();
  linter.verify(text, config);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Each file counts with its quickest round, since collecting garbage and compiling take longer than the rules do. */
function compare(label: string, texts: string[]): void {
  let [ours, bare] = [0, 0];
  for (const text of texts) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: cpuTime(text, [USUAL, kubeshape.configs.recommended]),
      bare: cpuTime(text, [USUAL]),
    }));
    ours += Math.min(...rounds.map((round) => round.ours));
    bare += Math.min(...rounds.map((round) => round.bare));
  }
  print(label, `${ours.toFixed(0)} ms against ${bare.toFixed(0)} ms, ${ratio(ours, bare)}`);
}

await main(() => {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.js'));
  const texts = names.slice(0, FILES).map((name) => readFileSync(join(FOLDER, name), 'utf8'));
  console.log(`ESLint with kubeshape's rules against without: ${FILES} files`);
  compare('files with no manifest', texts);
  compare(
    'the same, if each says "apiVersion"',
    texts.map((text) => text + MENTION),
  );
});
