/** The package as it reaches a user. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { deployment, widget, widgetCrd } from '../support/objects.js';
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
  'migrate',
  'compile',
  'cluster',
  'contract',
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

/** Each export's type is inferred, so the compiler must find a public name for it. */
const LIBRARY = `import { Type } from '@sinclair/typebox';
  import type { OutputOf } from 'kubeshape';
  import { createCluster } from 'kubeshape/cluster';
  import { compile, defineCrd } from 'kubeshape/compile';
  import type { Probe } from 'kubeshape/strict/core/v1';
  import { createValidator } from 'kubeshape/crd';
  import { migrate } from 'kubeshape/migrate';
  import { toPulumi } from 'kubeshape/pulumi';
  import { readiness } from 'kubeshape/readiness';
  import * as schemas from 'kubeshape/schemas/core/v1';
  import { validateYaml } from 'kubeshape/yaml';
  export const Values = compile(Type.Object({ sidecar: Type.Omit(schemas.Container, ['name']), pod: schemas.Pod }));
  export const Kiln = defineCrd({ apiVersion: 'a.io/v1', kind: 'Kiln', plural: 'kilns', spec: schemas.Container, status: Type.Object({}) });
  export const [kiln, partial] = [Kiln.output.parse({}), Kiln.patch.parse({}).spec];
  export const applied = async () => (await createCluster()).apply(kiln);
  export const narrowed = (probe: Probe) => (probe.httpGet ? probe : undefined);
  export const [standard, fields] = [Values['~standard'], schemas.Container.properties];
  export const moved = <T extends { apiVersion: string; kind: string }>(old: T) => [migrate(old), toPulumi(old)] as const;
  export const [known, judged] = [createValidator(), validateYaml('')];
  export const state = (live: OutputOf<'Job'>) => readiness(live);`;
const ONE_GROUP = `import { Deployment, DeploymentListOutput } from 'kubeshape/validators/apps/v1';
  export const check = (value: unknown) => Deployment.validate(value);
  export const [first] = DeploymentListOutput.parse({}).items;
  export const { create, status, parse, '~standard': standard } = Deployment;
  export const cpu = Deployment.parse({}).spec.template.spec.containers[0].resources?.limits?.cpu;
  export const codes = Deployment.validate({}).warnings.map(({ code, path }) => ({ code, path }));
  export const copy = { ...Deployment };`;

test.each([
  ['5', 'cts', { module: 'commonjs', moduleResolution: 'node10' }],
  ['5', 'cts', { module: 'node16' }],
  ['5', 'mts', { module: 'node16' }],
  ['5', 'mts', { module: 'esnext', moduleResolution: 'bundler' }],
  ['7', 'cts', { module: 'node16' }],
  ['7', 'mts', { module: 'nodenext' }],
])('a library emits declarations on TypeScript %s, from .%s with %j', (version, extension, settings) => {
  const compiler = version === '5' ? installed('typescript5') : undefined;
  for (const source of [LIBRARY, ONE_GROUP]) {
    project.write(`library.${extension}`, source);
    const emitting = { declaration: true, noEmit: false, outDir: 'out', rootDir: '.' };
    expect(project.compile([`library.${extension}`], { compiler, ...settings, ...emitting })).toBe('');
  }
});

test('stock Jest loads each entry point', () => {
  project.write(
    'entries.test.js',
    `test.each(${JSON.stringify(ENTRIES)})('%s', (entry) => expect(Object.keys(require('kubeshape/' + entry))).not.toEqual([]));
    test('verdicts', async () => {
      const { validate } = await require('kubeshape/crd').createValidator({ crds: [require('./crd.json')] });
      expect([1, 3].map((spec) => validate({ ...require('./widget.json'), spec }).ok)).toEqual([true, false]);
      expect(require('kubeshape/validators/apps/v1').Deployment.validate(require('./web.json')).ok).toBe(true);
    });`,
  );
  project.write('crd.json', widgetCrd({ type: 'integer', 'x-kubernetes-validations': [{ rule: 'self < 2' }] }));
  project.write('widget.json', widget(1));
  succeeds(installed('.bin/jest'), ['--rootDir', '.', '--modulePathIgnorePatterns', 'source', '--', 'entries.test.js']);
});

test('publint and @arethetypeswrong/cli find nothing', () => {
  succeeds(installed('.bin/publint'), ['run', '--strict', tarball]);
  const samples = ['input/apps/v1', 'output/apps/v1', 'strict/apps/v1', 'validators/apps/v1', 'schemas/apps/v1'];
  succeeds(installed('.bin/attw'), [tarball, '--no-definitely-typed', '--include-entrypoints', ...samples]);
});
