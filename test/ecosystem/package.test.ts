/** The package as it reaches a user. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { deployment } from '../support/objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';
import { installed } from './packages.js';

afterAll(removeWorkspaces);

const ENTRIES = [
  'validators',
  'validators/apps/v1',
  'schemas/apps/v1',
  'yaml',
  'crd',
  'readiness',
  'client-node',
  'pulumi',
  'runtime',
  'runtime/cel',
];
const project = workspace({ 'package.json': {}, 'web.json': deployment() }, { linked: false });
const succeeds = (program, args, options?) => {
  const { status, stdout, stderr } = project.run(program, args, options);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
};
let tarball;

beforeAll(() => {
  // Packing the checkout itself would build it again, under the feet of the other tests.
  succeeds('sh', [
    '-c',
    `mkdir source && cd "$0" && cp -r catalog dist docs types NOTICE LICENSE README.md package.json "$1"`,
    ROOT,
    project.path('source'),
  ]);
  succeeds('npm', ['pkg', 'delete', 'scripts'], { cwd: project.path('source') });
  tarball = project.path(succeeds('npm', ['pack', '--silent', './source']).trim());
  succeeds('npm', ['install', '--no-audit', '--no-fund', tarball]);
});

test('is under 5 MB', () => {
  expect(statSync(tarball).size).toBeLessThan(5_000_000);
});

test('its command validates, and generates code that runs', () => {
  expect(succeeds('npx', ['--no', 'kubeshape', 'validate', 'web.json', join(ROOT, 'examples/custom')])).toMatch(
    /^3 valid/,
  );
  succeeds('npx', [
    '--no',
    'kubeshape',
    'generate',
    '--out',
    'k8s',
    '--kubernetes',
    '1.30',
    '--crd',
    join(ROOT, 'examples/custom'),
  ]);
  expect(
    succeeds(process.execPath, ['-p', 'require("./k8s/validators/index.js").validate(require("./web.json")).ok']),
  ).toBe('true\n');
});

test.each(ENTRIES)('require() loads %s, without the optional client', (entry) => {
  const { stdout, stderr } = project.run(process.execPath, [
    '-p',
    `Object.keys(require("kubeshape/${entry}")).length > 0`,
  ]);
  expect([stdout, stderr]).toEqual(['true\n', '']);
});

test.each([
  ['5', installed('typescript5')],
  ['7', join(ROOT, 'node_modules/typescript')],
])('all declarations compile on TypeScript %s without skipLibCheck', (_version, compiler) => {
  const generated = readdirSync(project.path('node_modules/kubeshape/types/generated'), {
    recursive: true,
    encoding: 'utf8',
  });
  const modules = generated
    .filter((file) => /v\d\w*\.d\.ts$/.test(file))
    .map((file) => `/${file.replace('.d.ts', '')}`);
  const subpaths = ['', ...modules, ...ENTRIES.filter((entry) => entry !== 'client-node').map((entry) => `/${entry}`)];
  project.write(
    'all.mts',
    subpaths.map((subpath, i) => `export type * as m${i} from 'kubeshape${subpath}';`).join('\n'),
  );
  expect(modules.length).toBeGreaterThan(250);
  expect(project.compile(['all.mts'], { compiler })).toBe('');
});

test('publint and @arethetypeswrong/cli find nothing', () => {
  succeeds(installed('.bin/publint'), ['run', '--strict', tarball]);
  const samples = ['input/apps/v1', 'output/apps/v1', 'validators/apps/v1', 'schemas/apps/v1'];
  succeeds(installed('.bin/attw'), [
    tarball,
    '--no-definitely-typed',
    '--profile',
    'esm-only',
    '--include-entrypoints',
    ...samples,
  ]);
});
