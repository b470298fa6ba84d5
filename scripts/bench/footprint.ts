/** What it costs to have kubeshape in a project: bytes, time to load and time to compile. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { readCatalog } from '../../generator/catalog.js';
import { checksPath, emitChecks } from '../../generator/emit/checks.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { CATALOG, ROOT } from '../../generator/paths.js';
import { bare } from '../../generator/standalone/validators.js';
import { type Model, moduleOf } from '../../validators/model/schema.js';
import { Shapes } from '../../validators/model/shapes.js';
import { sourceRuntime } from '../build/generated.js';
import { alternating, execute, print, ratio, wallTime } from './measure.js';

/** Kilobytes of a module and all that it needs, minified and gzipped. */
export function bundledSize(contents: string, resolveDir = ROOT): number {
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipSync(outputFiles[0]!.contents, { level: 9 }).length / 1000;
}

/** The package has no validator without rules, so one is printed here from the model, less its limits and rules. */
async function sizeBeforeRules(scratch: string): Promise<number> {
  const { model } = builtInModel(readCatalog(CATALOG));
  const needed = [...model].filter(([id]) => ['apps/v1', 'core/v1', 'meta/v1'].includes(moduleOf(id)));
  const stripped: Model = new Map(needed.map(([id, definition]) => [id, bare(definition)]));
  const runtime = await sourceRuntime((path) => join(ROOT, path));
  for (const [path, text] of emitChecks(new Shapes(stripped), runtime)) {
    mkdirSync(join(scratch, path, '..'), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
  const entry = `import { checkDeployment } from './${checksPath('apps/v1', 'input')}';
    import { inputValidator } from ${JSON.stringify(join(ROOT, 'validators/core/kind.js'))};
    export default inputValidator({ apiVersion: 'apps/v1', kind: 'Deployment' }, checkDeployment);`;
  return bundledSize(entry, scratch);
}

function loadTime(specifier: string): () => number {
  const script = `const start = performance.now(); await import('${specifier}'); console.error(performance.now() - start);`;
  return () => Number(execute(process.execPath, ['--input-type=module', '-e', script], ROOT));
}

function compileTime(scratch: string, name: string, specifier: string): () => number {
  const file = join(scratch, `${name}.mts`);
  writeFileSync(
    file,
    `import type { Deployment } from '${specifier}';
    const labels = { app: 'web' };
    export const web: Deployment = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web' },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web' }] } } },
    };`,
  );
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module preserve'.split(' ');
  return wallTime(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, file], ROOT);
}

/** `scratch` lies in the checkout, so that its files can import the package by name. */
export async function benchFootprint(scratch: string): Promise<void> {
  const kilobytes = (size: number): string => `${size.toFixed(1)} kB`;
  const against = (ours: number, theirs: number): string =>
    `${ours.toFixed(0)} ms against ${theirs.toFixed(0)} ms, ${ratio(ours, theirs)}`;
  console.log("Deployment's validator");
  print('bundled and gzipped, before rules', kilobytes(await sizeBeforeRules(scratch)));
  print(
    'bundled and gzipped, with its rules',
    kilobytes(bundledSize("export { Deployment } from 'kubeshape/validators/apps/v1';")),
  );
  print(
    "kubernetes-models' Deployment",
    kilobytes(bundledSize("export { Deployment } from 'kubernetes-models/apps/v1/Deployment';")),
  );
  const load = alternating({
    ours: loadTime('kubeshape/validators/apps/v1'),
    theirs: loadTime('kubernetes-models/apps/v1/Deployment'),
  });
  print('loading validators/apps/v1, against kubernetes-models', against(load.ours, load.theirs));
  const tsc = alternating({
    ours: compileTime(scratch, 'ours', 'kubeshape/input/apps/v1'),
    theirs: compileTime(scratch, 'theirs', 'kubernetes-types/apps/v1'),
  });
  print('tsc on one Deployment, against kubernetes-types', against(tsc.ours, tsc.theirs));
}
