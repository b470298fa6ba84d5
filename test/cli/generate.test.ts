import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { deployment, widget, widgetCrd } from '../support/objects.js';
import { outcome } from '../support/outcome.js';
import { CLI, removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const OVEN = join(ROOT, 'examples/custom/oven-crd.yaml');

function generated(files, flags) {
  const project = workspace(files);
  const generate = (args = flags) => project.kubeshape(['generate', '--out', 'k8s', ...args]);
  expect(generate()).toMatchObject({ status: 0, stderr: '' });
  return {
    ...project,
    generate,
    load: (path) => import(project.path(`k8s/${path}.js`)),
    read: (path) => readFileSync(project.path(`k8s/${path}`), 'utf8'),
  };
}

describe('from a CRD', () => {
  const oven = (spec) => ({ apiVersion: 'kitchen.example.com/v1', kind: 'Oven', metadata: { name: 'a' }, spec });

  test('each object gets compiled code, which is passed over once its schema means something else', async () => {
    const project = generated({}, ['--crd', OVEN, '--modules', 'js']);
    const code = project.read('validators/kitchen/v1.js');
    const logging = code.replaceAll(/^const judging/gm, 'globalThis.compiledFor.push(data); $&');
    writeFileSync(project.path('k8s/validators/kitchen/v1.js'), logging);
    const [{ Oven }, { OvenSpec }] = await Promise.all(
      ['validators/kitchen/v1', 'schemas/kitchen/v1'].map(project.load),
    );
    const object = oven({ celsius: 200 });
    globalThis.compiledFor = [];
    expect([outcome(Oven.validate(object)), globalThis.compiledFor]).toEqual(['ok', [object, object.spec]]);

    OvenSpec.properties.celsius = OvenSpec.properties.fuel;
    writeFileSync(project.path('k8s/validators/kitchen/again.js'), logging);
    const again = await project.load('validators/kitchen/again');
    globalThis.compiledFor = [];
    expect([outcome(again.Oven.validate(object)), globalThis.compiledFor]).toEqual(['type spec.celsius', [object]]);
  });

  test('declarations, schemas and validators', async () => {
    const program = `import type { input, output } from './k8s/index.js';
      import { Oven } from './k8s/validators/kitchen/v1.js';
      export const oven: input.kitchen.v1.Oven = Oven.create({ metadata: { name: 'a' }, spec: { celsius: 200 } });
      export const fuel = (live: output.kitchen.v1.Oven): string => live.spec.fuel;
      // @ts-expect-error
      oven.spec.fuel = 'coal';`;
    const project = generated({ 'main.mts': program }, ['--crd', OVEN]);
    expect(project.read('input/kitchen/v1.d.ts')).toMatchSnapshot();
    expect(project.compile(['main.mts', 'k8s'])).toBe('');
    const [{ Oven }, { validate }, schemas] = await Promise.all(
      ['validators/kitchen/v1', 'validators/index', 'schemas/kitchen/v1'].map(project.load),
    );
    const specs = [{ celsius: 400, fuel: 'wood' }, { celsius: 400 }, { celsius: 10 }, {}];
    expect(specs.map((spec) => outcome(Oven.validate(oven(spec))))).toEqual([
      'ok',
      'cel spec.celsius',
      'range spec.celsius',
      'required spec.celsius',
    ]);
    expect(outcome(validate(oven({}), { as: 'patch' }))).toBe('ok');
    expect(schemas.OvenSpec.properties.celsius).toMatchObject({ minimum: 50, maximum: 500 });
  });

  test('odd names and descriptions stay text', async () => {
    const description = '*/ export const leak = 1; /* `${x}` \u2028 @deprecated';
    const names = ['class', '__proto__', 'constructor', '../up', 'a"b', "'; throw 1; '", '*/', 'spec', '1st'];
    const field = {
      type: 'object',
      description,
      properties: { value: { type: 'string', enum: ['*/', '"'], default: '*/' } },
    };
    const spec = { type: 'object', properties: Object.fromEntries(names.map((name) => [name, field])) };
    const crds = [
      widgetCrd(spec),
      widgetCrd(spec, { group: 'example.org' }),
      ...['WidgetSpec', 'Object'].map((kind) => widgetCrd(spec, { kind })),
    ];
    const project = generated({ 'crds.json': crds.map((crd) => JSON.stringify(crd)).join('') }, ['--crd', 'crds.json']);
    expect(project.compile(['k8s'])).toBe('');
    expect(readdirSync(project.path('k8s/input'))).toEqual(['example.com', 'example.org', 'index.d.ts', 'meta']);
    const [{ Widget }] = await Promise.all(['validators/example.com/v1', 'schemas/example.com/v1'].map(project.load));
    const holding = (value) => widget(Object.fromEntries(names.map((name) => [name, { value }])));
    expect([Widget.validate(holding('"')).ok, Widget.validate(holding('x')).issues.length]).toEqual([
      true,
      names.length,
    ]);
  });
});

describe('the folder', () => {
  const files = { 'widget.json': widgetCrd({ type: 'string' }), 'k8s/input/mine.ts': '// mine' };

  test('is the same on every run, and loses only what an earlier run wrote', () => {
    const project = generated(files, ['--crd', OVEN, '--crd', 'widget.json']);
    const first = project.read('.kubeshape.json');
    project.generate(['--crd', 'widget.json', '--crd', OVEN]);
    expect(project.read('.kubeshape.json')).toBe(first);
    project.write('k8s/output/example/v1.d.ts', '// edited');
    project.generate(['--crd', OVEN]);
    expect(
      ['input/example', 'output/example/v1.d.ts', 'input/mine.ts'].map((path) =>
        existsSync(project.path(`k8s/${path}`)),
      ),
    ).toEqual([false, true, true]);
  });

  test.each([
    ["a user's file", (project) => project.write('k8s/input/kitchen/v1.d.ts', '// mine')],
    ['an edited file', (project) => project.write('k8s/index.d.ts', '// edited')],
    ['a link that leads out', (project) => project.link('k8s/input/kitchen', project.root)],
  ])('is left alone if %s is in the way', (_name, obstruct) => {
    const project = generated(files, ['--crd', 'widget.json']);
    obstruct(project);
    expect(project.generate(['--crd', OVEN])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('nothing was written'),
    });
    expect(readdirSync(project.path('k8s/validators'))).not.toContain('kitchen');
  });

  test('needs no record where its files are as they would be written', () => {
    const project = generated(files, ['--crd', 'widget.json']);
    rmSync(project.path('k8s/.kubeshape.json'));
    expect(project.generate().status).toBe(0);
  });
});

test('for a pinned release', async () => {
  const program = `import type { PodSpec } from './k8s/input/core/v1.js';
    export const old: PodSpec = { containers: [], hostUsers: true };
    // @ts-expect-error
    export const recent: PodSpec = { containers: [], hostnameOverride: 'a' };`;
  const project = generated({ 'main.mts': program }, ['--kubernetes', '1.29']);
  expect(project.compile(['main.mts', 'k8s'])).toBe('');
  expect(existsSync(project.path('k8s/input/extensions'))).toBe(false);
  const { Deployment } = await project.load('validators/apps/v1');
  const changes = [
    {},
    { 'spec.template.spec.hostnameOverride': 'a' },
    { 'spec.selector.matchLabels.app': 'other' },
    { spec: undefined },
  ];
  expect(changes.map((change) => outcome(Deployment.validate(deployment(change))))).toEqual([
    'ok',
    'unknown-field spec.template.spec.hostnameOverride',
    'invalid spec.template.metadata.labels',
    'required spec',
  ]);
});

describe("from a cluster's OpenAPI", () => {
  const [text, META] = [{ type: 'string' }, 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta'];
  const kind = (group, name, properties) => ({
    type: 'object',
    'x-kubernetes-group-version-kind': [{ group, version: 'v1', kind: name }],
    properties: { apiVersion: text, kind: text, metadata: { $ref: `#/definitions/${META}` }, ...properties },
  });
  const definitions = {
    [META]: { type: 'object', properties: { name: text } },
    'io.k8s.api.core.v1.ConfigMap': kind('', 'ConfigMap', {
      data: { type: 'object', additionalProperties: text },
      novelty: { ...text, enum: ['New'] },
    }),
    'io.k8s.api.core.v1.Gadget': kind('', 'Gadget', {}),
    'com.example.v1.Widget': kind('example.com', 'Widget', { spec: { type: 'integer', maximum: 3 } }),
  };

  test('of a release newer than the catalog', async () => {
    const project = generated({ 'api.json': { info: { version: 'v1.99.0' }, definitions } }, ['--openapi', 'api.json']);
    expect(project.compile(['k8s'])).toBe('');
    const { validate } = await project.load('validators/index');
    const core = (name, fields) => ({ apiVersion: 'v1', kind: name, metadata: { name: 'a' }, ...fields });
    const objects = [
      core('ConfigMap', { novelty: 'New' }),
      core('ConfigMap', { novelty: 'Old', data: { 'a b': '' } }),
      core('Gadget', {}),
      widget(4),
    ];
    expect(objects.map((object) => outcome(validate(object)))).toEqual([
      'ok',
      'enum novelty, format data[a b]',
      'warns unchecked',
      'range spec',
    ]);
  });

  test.each([
    ['{', 'is not JSON'],
    [{ openapi: '3.0.0' }, 'has no "definitions"'],
    [{ definitions: { 'x.v1.Up': kind('../up', 'Up', {}) } }, 'no server could serve'],
    [
      { definitions: { 'io.k8s.api.core.v1.Odd': { type: 'object', oneOf: [] } } },
      'io.k8s.api.core.v1.Odd has the keyword oneOf',
    ],
  ])('%j is refused', (document, message) => {
    const { status, stderr } = workspace({ 'api.json': document }).kubeshape([
      'generate',
      '--out',
      'k8s',
      '--openapi',
      'api.json',
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

test('a run that fails while writing names the file, cuts none, and the next run finishes', () => {
  const project = workspace({ 'crd.json': widgetCrd({ type: 'string' }) });
  const args = ['generate', '--crd', 'crd.json', '--out', 'k8s'];
  const limited = project.run('bash', [
    '-c',
    'ulimit -f 1; trap "" XFSZ; exec "$@"',
    '-',
    process.execPath,
    CLI,
    ...args,
  ]);
  expect(limited).toMatchObject({ status: 2, stderr: expect.stringMatching(/could not write k8s.\w+/) });
  const contents = () =>
    readdirSync(project.path('k8s'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== '.kubeshape.json')
      .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'utf8')]);
  const left = contents();
  expect(project.kubeshape(args)).toMatchObject({ status: 0, stderr: '' });
  expect(contents()).toEqual(expect.arrayContaining(left));
});

test('generated code of another contract says to regenerate', async () => {
  const { contract } = await import('kubeshape/contract');
  expect(() => contract(3)).toThrow(/regenerate/);
});

describe('under tsc', () => {
  const main = `import { Oven } from './k8s/validators/kitchen/v1.js';
    import { validate } from './k8s/validators/index.js';
    // @ts-expect-error
    Oven.kinds;
    if (!validate(Oven.create({ metadata: { name: 'a' }, spec: { celsius: 200 } })).ok) throw new Error();`;
  const strictest = { noEmit: false, declaration: true, noUnusedLocals: true, isolatedModules: true };

  test.each([
    ['an ES module', { type: 'module' }],
    ['a package with no type', {}],
    ['CommonJS', { type: 'commonjs' }],
  ])('generated code goes to the outDir of %s', (_name, manifest) => {
    const project = workspace({ 'src/main.ts': main, 'package.json': manifest });
    expect(project.kubeshape(['generate', '--out', 'src/k8s', '--crd', OVEN]).status).toBe(0);
    expect(project.compile(['src'], { ...strictest, module: 'node16', rootDir: 'src', outDir: 'out' })).toBe('');
    rmSync(project.path('src'), { recursive: true });
    expect(project.run(process.execPath, ['out/main.js'])).toMatchObject({ status: 0 });
  });

  test('in a CommonJS package it can be required and imported as it stands, a repeated schema under each name', () => {
    const part = { type: 'object', properties: { size: { type: 'integer' } } };
    const crd = widgetCrd({ type: 'object', properties: { left: part, right: part } });
    const project = workspace({ 'package.json': {}, 'crd.json': crd });
    expect(project.kubeshape(['generate', '--out', 'k8s', '--crd', 'crd.json']).status).toBe(0);
    const use = `console.log(WidgetSpecLeft === WidgetSpecRight, validate(${JSON.stringify(widget({ right: { size: '' } }))}).issues[0].field)`;
    const [names, schemas, validators] = [
      '{ WidgetSpecLeft, WidgetSpecRight }',
      "'./k8s/schemas/example/v1.js'",
      "'./k8s/validators/index.js'",
    ];
    project.write('a.cjs', `const ${names} = require(${schemas}); const { validate } = require(${validators}); ${use}`);
    project.write('a.mjs', `import ${names} from ${schemas}; import { validate } from ${validators}; ${use}`);
    for (const args of [['--no-experimental-require-module', 'a.cjs'], ['a.mjs']])
      expect(project.run(process.execPath, args)).toMatchObject({ stdout: 'true spec.right.size\n', stderr: '' });
  });

  test('a folder beside src stays out of the compilation', () => {
    const project = workspace({ 'src/main.mts': main.replaceAll('./k8s', '../k8s') });
    expect(project.kubeshape(['generate', '--out', 'k8s', '--crd', OVEN]).status).toBe(0);
    expect(project.compile(['src'], { ...strictest, rootDir: 'src', outDir: 'out' })).toBe('');
    expect(project.run(process.execPath, ['out/main.mjs'])).toMatchObject({ status: 0 });
  });

  test('what tsc wrote in place can be generated over', () => {
    const project = generated({ 'main.mts': main }, ['--crd', OVEN]);
    expect(project.compile(['main.mts'], { noEmit: false })).toBe('');
    expect(project.generate()).toMatchObject({ status: 0 });
  });
});
