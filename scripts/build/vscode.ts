/** Packs the VS Code extension, with the built package and its dependencies inside it, as kubeshape.vsix or the file that is named. */
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import extension from '../../editor/vscode/package.json' with { type: 'json' };
import { ROOT } from '../../generator/paths.js';
import manifest from '../../package.json' with { type: 'json' };
import lock from '../../package-lock.json' with { type: 'json' };
import { main } from '../main.js';

/** It is larger than all other dependencies together, so it is fetched only for this. */
const VSCE = 'npx --yes --ignore-scripts @vscode/vsce@3.9.2 package --no-dependencies --allow-missing-repository';

const SERVER = ['package.json', 'catalog', 'dist/cjs', 'dist/descriptions.json'];
const NOT_RUN = /\.(?:map|[cm]?ts)$/;

await main(() => {
  const stage = mkdtempSync(join(tmpdir(), 'kubeshape-vsix-'));
  const copy = (from: string, to: string): void =>
    cpSync(join(ROOT, from), join(stage, to), {
      recursive: true,
      dereference: true,
      filter: (path) => !NOT_RUN.test(path),
    });
  try {
    writeFileSync(
      join(stage, 'package.json'),
      JSON.stringify({ ...extension, version: manifest.version, files: ['**'] }),
    );
    copy('editor/vscode/README.md', 'README.md');
    for (const file of ['LICENSE', 'NOTICE']) copy(file, file);

    const dependencies = Object.entries(lock.packages).filter(
      ([path, entry]) => path && !('dev' in entry || 'devOptional' in entry),
    );
    for (const path of [...SERVER, ...dependencies.map(([folder]) => folder)]) copy(path, join('server', path));

    const { metafile } = buildSync({
      absWorkingDir: ROOT,
      entryPoints: ['editor/vscode/extension.ts'],
      outfile: join(stage, extension.main),
      bundle: true,
      platform: 'node',
      external: ['vscode'],
      metafile: true,
    });
    for (const [, folder, name] of Object.keys(metafile.inputs).map(
      (path) => /^(.*node_modules\/([^/]+))/.exec(path) ?? [],
    )) {
      const license = folder && readdirSync(join(ROOT, folder)).find((file) => /^licen[sc]e/i.test(file));
      if (license) copy(join(folder, license), `licenses/${name}.txt`);
    }

    execSync(`${VSCE} --out packed.vsix`, { cwd: stage, stdio: 'inherit' });
    cpSync(join(stage, 'packed.vsix'), resolve(process.argv[2] ?? 'kubeshape.vsix'));
  } finally {
    rmSync(stage, { recursive: true });
  }
});
