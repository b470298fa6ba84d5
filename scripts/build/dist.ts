/** Bundles the sources and the generated code into dist, and declares the hand-written entry points. */
import { execFile } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { type BuildOptions, build, type OutputOptions, type Plugin } from 'rolldown';
import { DESCRIPTIONS, ROOT } from '../../generator/paths.js';
import manifest from '../../package.json' with { type: 'json' };
import { SHAPES } from '../../validators/model/schema.js';
import { declareForCommonJs } from './common-js.js';

const DIST = join(ROOT, 'dist');
const GENERATED = join(ROOT, 'validators/generated');

/** The source of each entry point that is not generated, by its name in dist. package.json says which there are. */
const HAND_WRITTEN = Object.fromEntries(
  Object.values(manifest.exports).flatMap((target) => {
    const source =
      typeof target === 'object' &&
      'import' in target &&
      /^\.\/dist\/types\/(.+)\.d\.ts$/.exec(target.import.types)?.[1];
    return source ? [[basename(target.import.default, '.js'), `${source}.ts`]] : [];
  }),
);

export async function writeDist(): Promise<void> {
  rmSync(DIST, { recursive: true, force: true });
  await Promise.all([bundle(), declare()]);
  declareForCommonJs();
  writeFileSync(join(DIST, 'empty.cjs'), '// Only types are here.\n');
  copyFileSync(join(GENERATED, 'descriptions.json'), DESCRIPTIONS);
}

function generatedEntries(folder: string): [string, string][] {
  const files = readdirSync(join(GENERATED, folder), { recursive: true, encoding: 'utf8' });
  const modules = files.filter((file) => /v\d\w*\.js$/.test(file)).sort();
  return modules.map((file) => [join(folder, file.slice(0, -'.js'.length)), join(GENERATED, folder, file)]);
}

/** Node pays for each file that it loads, so what nearly every kind needs goes in few. A group takes its imports along. */
const GROUPS = [
  {
    name: 'core',
    test: /(?<!generated[\\/])validators[\\/](?:core|checks|generated[\\/]checks[\\/]\w+[\\/]meta)[\\/]/,
  },
  ...SHAPES.map((shape) => ({
    name: `core-${shape}`,
    test: new RegExp(String.raw`checks[\\/]${shape}[\\/]core[\\/]`),
  })),
  {
    debugName: 'by API group',
    name: (id: string) => /generated[\\/]checks[\\/](\w+)[\\/](\w+)[\\/]v\d\.js$/.exec(id)?.slice(1).join('-') ?? null,
  },
  { name: 'old-and-alpha', test: /generated[\\/]checks[\\/]/ },
];

/** Importing one of Node's modules touches each of its lazy members, which costs the command a tenth of its start. */
const QUICK_BUILT_INS: Plugin = {
  name: 'quick-built-ins',
  resolveId: { filter: { id: /^node:/ }, handler: (id) => `${id}.cjs` },
  load: {
    filter: { id: /^node:/ },
    handler: (id) => `module.exports = process.getBuiltinModule('${id.replace('.cjs', '')}');`,
  },
};

/** The one dependency of the library that cannot be required, and so goes into its CommonJS copy. NOTICE credits it. */
const ESM_ONLY = 'tiny-merge-patch';

async function bundle(): Promise<void> {
  const entries = [...Object.entries(HAND_WRITTEN), ...['validators', 'schemas'].flatMap(generatedEntries)];
  const isPackage = (specifier: string, importer: string | undefined): boolean =>
    importer !== undefined && /^(?!node:)[@a-z]/.test(specifier) && !isAbsolute(specifier);
  const common: BuildOptions = {
    cwd: ROOT,
    platform: 'neutral',
    external: isPackage,
    onLog: (level, log, handle) => handle(level === 'warn' ? 'error' : level, log),
    experimental: { attachDebugInfo: 'none' },
  };
  const output: OutputOptions = {
    codeSplitting: { groups: GROUPS },
    charset: 'ascii',
    // A user's bundler drops unused kinds by the annotations.
    comments: { annotation: true, jsdoc: false, legal: false },
  };
  await build({
    ...common,
    input: Object.fromEntries([...entries, ['cli', 'cli/main.ts']]),
    plugins: [QUICK_BUILT_INS],
    output: { ...output, dir: DIST, chunkFileNames: 'chunks/[name]-[hash].js' },
  });
  // Node's own `require` and bundlers take the modules above. This is for a loader that cannot, such as Jest's.
  await build({
    ...common,
    input: Object.fromEntries(entries),
    external: (specifier, importer) => specifier !== ESM_ONLY && isPackage(specifier, importer),
    transform: { define: { 'import.meta.url': 'undefined' } },
    output: {
      ...output,
      format: 'cjs',
      dir: join(DIST, 'cjs'),
      entryFileNames: '[name].cjs',
      chunkFileNames: 'chunks/[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
    },
  });
}

async function declare(): Promise<void> {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  const flags = '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --strict --module nodenext --types node';
  const args = [tsc, ...flags.split(' '), '--rootDir', '.', '--outDir', 'dist/types', ...Object.values(HAND_WRITTEN)];
  await promisify(execFile)(process.execPath, args, { cwd: ROOT }).catch(({ stdout }: { stdout: string }) => {
    throw new Error(`could not emit declarations:\n${stdout}`);
  });
}
