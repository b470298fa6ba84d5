/** What users depend on. A snapshot here may gain lines; losing one is a breaking change. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../generator/paths.js';
import { bundledSize } from '../scripts/bench/footprint.js';
import { removeWorkspaces, workspace } from './support/workspace.js';

afterAll(removeWorkspaces);

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const require = createRequire(import.meta.url);
const modulesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /v\d\w*\.d\.ts$/.test(file))
    .sort();

test('the public surface', async () => {
  const { exports } = JSON.parse(read('package.json'));
  const entries = Object.keys(exports).filter((path) => /^\.\/[\w/-]+$/.test(path));
  const names = (file, pattern) => [...read(file).matchAll(pattern)].map(([, name]) => name);
  const declared = (folder, pattern) =>
    modulesIn(folder).map(
      (file) =>
        `${file.replace('.d.ts', '')}: ${names(join(folder, file), pattern)
          .filter((name) => !/(?:Patch|Output)$/.test(name))
          .join(' ')}`,
    );
  const surface: [string, string[]][] = [
    ['Subpaths', Object.keys(exports)],
    [
      'Functions',
      entries.map(
        (path) =>
          `${path}: ${Object.keys(require(`kubeshape${path.slice(1)}`))
            .sort()
            .join(' ')}`,
      ),
    ],
    ['Members of a validator', [Object.keys(require('kubeshape/validators/apps/v1').Deployment).join(' ')]],
    ['Issue codes', [names('validators/core/issue.ts', /[|=]\s+'([a-z-]+)'/g).join(' ')]],
    ['Flags', [[...new Set(names('cli/help.ts', /^ +(?:-\w, )?(--[a-z-]+)/gm))].join(' ')]],
    ['Kinds', declared('types/generated/validators', /^export declare const (\w+)/gm)],
    ['Types', declared('types/generated/input', /^export interface (\w+)/gm)],
  ];
  await expect(surface.map(([title, lines]) => `# ${title}\n${lines.join('\n')}\n`).join('\n')).toMatchFileSnapshot(
    'public-surface.txt',
  );
});

test("a group's validators need no other group, no dependency, no Node module and no eval", () => {
  const { metafile, outputFiles } = buildSync({
    entryPoints: ['dist/validators/apps/v1.js'],
    absWorkingDir: ROOT,
    bundle: true,
    treeShaking: false,
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => !path.startsWith('dist/'))).toEqual([]);
  expect(outputFiles[0].text).not.toMatch(/\beval\(|new Function|"CronJob"|"NetworkPolicy"/);
});

test("under Node, a group's checks are loaded when an object needs them, even while the program imports that group", () => {
  const { run, write } = workspace();
  write(
    'main.mjs',
    `import { createRequire } from 'node:module';
    import { validate } from 'kubeshape/validators';
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).filter((path) => /apps|batch/.test(path));
    const [before, importing, data] = [loaded(), import('kubeshape/validators/apps/v1'), {}];
    data.self = data;
    const { issues } = validate({ apiVersion: 'apps/v1', kind: 'ControllerRevision', metadata: { name: 'a' }, data });
    await importing;
    console.log(JSON.stringify({ before, after: loaded().join(), code: issues[0].code }));`,
  );
  const { before, after, code } = JSON.parse(run(process.execPath, ['main.mjs']).stdout);
  expect([before, code]).toEqual([[], 'too-large']);
  expect([after.includes('apps'), after.includes('batch')]).toEqual([true, false]);
});

test.each(['node', 'browser'])('a bundle for %s holds every group, and no CommonJS copy', (platform) => {
  const { metafile, outputFiles } = buildSync({
    stdin: { contents: "module.exports = require('kubeshape/validators').validate;", resolveDir: ROOT },
    platform,
    bundle: true,
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.endsWith('.cjs'))).toEqual([]);
  expect(outputFiles[0].text).toContain('checkCronJob');
});

test("Deployment's validator bundles to under 45 kB", () => {
  expect(bundledSize("export { Deployment } from 'kubeshape/validators/apps/v1';")).toBeLessThan(45);
});

test("the example generator's manifests are valid", () => {
  const { run, kubeshape } = workspace();
  const input = run(process.execPath, ['--import', 'tsx', 'examples/generator.ts'], { cwd: ROOT }).stdout;
  expect(kubeshape(['validate', '-'], { input })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^4 valid/),
  });
});
