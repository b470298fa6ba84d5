/** Bundles the sources and the generated code into dist, and declares the hand-written entry points. */
import { execFile } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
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
  chmodSync(join(ROOT, manifest.bin.kubeshape), 0o755);
  for (const name of TABLES) copyFileSync(join(GENERATED, `${name}.cjs`), join(DIST, `cjs/${name}.cjs`));
  copyFileSync(join(GENERATED, 'descriptions.json'), DESCRIPTIONS);
}

function generatedEntries(folder: string): [string, string][] {
  const files = readdirSync(join(GENERATED, folder), { recursive: true, encoding: 'utf8' });
  const modules = files.filter((file) => /v\d\w*\.js$/.test(file)).sort();
  return modules.map((file) => [join(folder, file.slice(0, -'.js'.length)), join(GENERATED, folder, file)]);
}

const SHARED = /validators[\\/](?:checks|generated[\\/]checks[\\/]\w+[\\/]meta)[\\/]/;
const ofCoreGroup = (shape: string): RegExp => new RegExp(String.raw`checks[\\/]${shape}[\\/]core[\\/]`);

/** Node pays for each file that it loads, so what nearly every kind needs goes in few. A group takes its imports along. */
const GROUPS = [
  // `quantity` of kubeshape/validators needs the scalars, and none of the other checks.
  {
    name: 'core',
    test: /(?<!generated[\\/])validators[\\/](?:core[\\/](?!holder|kind\.|combined)|checks[\\/]scalars)/,
  },
  { name: 'checks', test: SHARED },
  ...SHAPES.map((shape) => ({ name: `core-${shape}`, test: ofCoreGroup(shape) })),
  {
    debugName: 'by API group',
    name: (id: string) => /generated[\\/]checks[\\/](\w+)[\\/](\w+)[\\/]v\d\.js$/.exec(id)?.slice(1).join('-') ?? null,
  },
];

/** What every run of the command loads. Each takes its imports along. */
const GROUPS_OF_COMMAND = [
  { name: 'built-in', test: /validators[\\/]built-in\.ts/ },
  { name: 'manifests', test: /validators[\\/]yaml[\\/](?:manifests|documents|decode|library|identities)\.ts/ },
  { name: 'project', test: /(?:validators[\\/]project[\\/](?:project|settings|config)|host[\\/]index)\.ts/ },
];

/** The tables of all checks and all schemas, which generator/emit/registry.ts prints in two forms. */
const TABLES = ['all-checks', 'all-schemas'];

/** Leaves the tables out of the chunks that use them, which import each by the given specifier. */
const tablesAt = (specifierOf: (name: string) => string): Plugin => ({
  name: 'tables',
  resolveId(specifier, importer) {
    const name = basename(specifier, '.js');
    return importer && TABLES.includes(name) ? { id: specifierOf(name), external: 'absolute' } : undefined;
  },
});

/** The command knows its own path. The library's CommonJS copy must not, or it would reach past a loader such as Jest's. */
const OWN_PATH: Plugin = {
  name: 'own-path',
  transform: {
    filter: { code: 'import.meta.url' },
    handler: (code, id) =>
      code.replaceAll('import.meta.url', id.startsWith(join(ROOT, 'validators')) ? 'undefined' : '__filename'),
  },
};

async function bundle(): Promise<void> {
  const entries = [...Object.entries(HAND_WRITTEN), ...['validators', 'schemas'].flatMap(generatedEntries)];
  const isPackage = (specifier: string, importer: string | undefined): boolean =>
    importer !== undefined && /^[@a-z]/.test(specifier) && !isAbsolute(specifier);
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
    input: Object.fromEntries([...entries, ...TABLES.map((name) => [name, join(GENERATED, `${name}.js`)])]),
    plugins: [tablesAt((name) => `#${name}`)],
    output: { ...output, dir: DIST, chunkFileNames: 'chunks/[name]-[hash].js' },
  });
  // This copy is for the command, for the checks that are loaded on demand, and for a loader that cannot require an ES module.
  await build({
    ...common,
    input: Object.fromEntries([
      ...entries,
      ...generatedEntries('checks'),
      ['cli', 'cli/main.ts'],
      ['eslint-lint', 'editor/eslint/lint.ts'],
    ]),
    // Here there is no form of a table to choose, and Node takes 4 ms to resolve its first `#` import.
    plugins: [tablesAt((name) => `../${name}.cjs`), OWN_PATH],
    output: {
      ...output,
      format: 'cjs',
      exports: 'named',
      dir: join(DIST, 'cjs'),
      entryFileNames: '[name].cjs',
      chunkFileNames: 'chunks/[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
      // Node scans all that it loads before it runs any of it.
      minify: true,
      // A call into another CommonJS chunk goes through a getter, so a pod's checks share one with what they are made of.
      codeSplitting: { groups: [{ name: 'core', test: ofCoreGroup('input') }, ...GROUPS, ...GROUPS_OF_COMMAND] },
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
