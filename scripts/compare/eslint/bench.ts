/** Says what the rules add to ESLint's CPU time on files with no manifest, for which ESLint's own source serves. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Linter } from 'eslint';
import kubeshape from 'kubeshape/eslint';
import { ROOT } from '../../../generator/paths.js';
import { alternating, print, ratio } from '../../bench/measure.js';
import { main } from '../../main.js';

const FOLDER = join(ROOT, 'node_modules/eslint/lib/rules');
const FILES = 100;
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

/** Each file has a median of its own, since a collection of garbage takes longer than the rules do. */
function compare(label: string, texts: string[]): void {
  const times = texts.map((text) =>
    alternating({
      ours: () => cpuTime(text, [USUAL, kubeshape.configs.recommended]),
      bare: () => cpuTime(text, [USUAL]),
    }),
  );
  const total = (side: 'ours' | 'bare'): number => times.reduce((sum, time) => sum + time[side], 0);
  const [ours, bare] = [total('ours'), total('bare')];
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
