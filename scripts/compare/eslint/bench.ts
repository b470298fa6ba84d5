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

function cpuTime(texts: string[], config: Linter.Config[]): () => number {
  const linter = new Linter();
  return () => {
    const start = process.cpuUsage();
    for (const text of texts) linter.verify(text, config);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
}

await main(() => {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.js'));
  const plain = names.slice(0, FILES).map((name) => readFileSync(join(FOLDER, name), 'utf8'));
  console.log(`ESLint with kubeshape's rules against without: ${FILES} files`);
  for (const [label, texts] of [
    ['files with no manifest', plain],
    ['the same, if each says "apiVersion"', plain.map((text) => text + MENTION)],
  ] satisfies [string, string[]][]) {
    const { ours, bare } = alternating({
      ours: cpuTime(texts, [USUAL, kubeshape.configs.recommended]),
      bare: cpuTime(texts, [USUAL]),
    });
    print(label, `${ours.toFixed(0)} ms against ${bare.toFixed(0)} ms, ${ratio(ours, bare)}`);
  }
});
