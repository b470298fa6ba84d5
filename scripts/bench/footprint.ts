/** What it costs to have kubeshape in a project: bytes, time to load and time to compile. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { ROOT } from '../../generator/paths.js';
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
  const run = (script: string): (() => number) =>
    wallTime(process.execPath, ['--input-type=module', '-e', script], ROOT);
  const whole = alternating({
    ours: run(
      "(await import('kubeshape/validators')).validate({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' } })",
    ),
    theirs: run(''),
  });
  print("judging one object of any kind, against Node's own start", against(whole.ours, whole.theirs));
  const tsc = alternating({
    ours: compileTime(scratch, 'ours', 'kubeshape/strict/apps/v1'),
    theirs: compileTime(scratch, 'theirs', 'kubernetes-types/apps/v1'),
  });
  print('tsc on one strict Deployment, against kubernetes-types', against(tsc.ours, tsc.theirs));
}
