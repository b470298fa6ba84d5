/**
 * Lets a CommonJS project see the declarations. Those of types alone are CommonJS, which every project can import. Those
 * of code must be of the format of that code, and see TypeBox as their importer does, so each has a `.d.cts` twin.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { ROOT } from '../../generator/paths.js';

const SHARED = join(ROOT, 'types/generated');
const GENERATED_TWINS = ['schemas', 'validators'].map((folder) => join(SHARED, folder));
const TWINNED = [...GENERATED_TWINS, join(ROOT, 'dist/types')];

export function declareForCommonJs(): void {
  writeFileSync(join(SHARED, 'package.json'), '{ "type": "commonjs" }\n');
  for (const folder of GENERATED_TWINS) writeFileSync(join(folder, 'package.json'), '{ "type": "module" }\n');
  for (const folder of TWINNED) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.d.ts'));
    for (const file of files) twin(join(folder, file));
  }
}

function twin(path: string): void {
  const original = readFileSync(path, 'utf8');
  // The `node10` resolution knows no `#` imports.
  const toShared = relative(dirname(path), SHARED).replaceAll('\\', '/');
  const text = original.replace(/#generated\/([\w/-]+)/g, `${toShared}/$1.js`);
  if (text !== original) writeFileSync(path, text);
  const twinned = text.replace(/(?<=(?:from |import\()["'])(\.[\w./-]+)\.js/g, (specifier, stem: string) =>
    TWINNED.some((folder) => resolve(dirname(path), stem).startsWith(folder)) ? `${stem}.cjs` : specifier,
  );
  // The official client is an ES module alone, whose types CommonJS gets only by asking.
  const client = /(?<=^import type .* from ["']@kubernetes\/client-node["'])/gm;
  writeFileSync(path.replace(/\.ts$/, '.cts'), twinned.replace(client, ` with { 'resolution-mode': 'import' }`));
}
