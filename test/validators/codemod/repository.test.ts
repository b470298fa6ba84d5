/** With a stand-in for kustomize. test/live has the same trees with the real one. */
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { load } from 'js-yaml';
import { afterAll, describe, expect, test } from 'vitest';
import { diffOf } from '../../../cli/migrate/diff.js';
import { AUTOSCALER, DEPLOYMENT, INGRESS, migrated, repository } from '../../support/migration.js';
import { BASE, CACHE, DOOR, DOOR_HEAD, FOLLOWED, prod, TEN, targeted, WEB } from '../../support/old-trees.js';
import { flux } from '../../support/project.js';
import { removeWorkspaces } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const absent = async () => undefined;
const agreeing = async (requests) => requests.map(() => ({ output: '' }));
/** Builds every tree as the base's Deployment alone, with `edit` applied to the text. */
const building = (edit) => async (requests) =>
  requests.map((request) => {
    const [folder] = request('/').resources;
    return edit(readFileSync(join('/', folder, '../base/web.yaml'), 'utf8'), folder.endsWith('prod'));
  });
const ALL = ['base/door.yaml', 'base/scaler.yaml', 'base/web.yaml'];

describe('what is proposed', () => {
  test.each([
    [
      'a target by group and version',
      'prod/kustomization.yaml',
      '{group: apps, version: v1, kind: Deployment, name: web}',
    ],
    ['a target of two kinds', 'prod/kustomization.yaml', '{version: v1}'],
    [
      'a target by kind',
      'prod/kustomization.yaml',
      '{kind: Ingress}\n    patch: |\n      - op: replace\n        path: /spec/defaultBackend/service/name # the cache\n',
    ],
    [
      'a patch of JSON in one line',
      'prod/kustomization.yaml',
      `'[{"op": "replace", "path": "/spec/defaultBackend/service/port/number", "value": 81}]'`,
    ],
    ['patchesJson6902', 'prod/p.json', '[\n  {"op": "remove", "path": "/spec/defaultBackend"}\n]\n'],
    [
      'an added rule',
      'prod/kustomization.yaml',
      /path: \/spec\/rules\/-[^]*pathType: ImplementationSpecific[^]*port: {name: web}/,
    ],
    [
      'a copy and a test',
      'prod/kustomization.yaml',
      'from: /spec/defaultBackend/service/name, path: /spec/rules/0/http/paths/0/backend/service/name',
    ],
    [
      'a strategic patch in a file',
      'prod/p.yaml',
      'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 5}\n',
    ],
    ['a patch that removes a field', 'prod/p.yaml', 'spec: {defaultBackend: null}'],
    ['a component', 'cached/kustomization.yaml', 'version: v1,'],
    ['a prefix below the patch', 'prod/kustomization.yaml', '{group: apps, name: old-web}'],
    ['a replacement', 'prod/kustomization.yaml', "'spec.rules.*.http.paths.[path=/].backend.service.port.number'"],
    [
      'a replacement from an old field',
      'prod/kustomization.yaml',
      'fieldPath: spec.defaultBackend.service.port.number',
    ],
    [
      'a variable of kustomize',
      'prod/kustomization.yaml',
      /networking.k8s.io\/v1,[^]*spec.defaultBackend.service.name/,
    ],
    ['a transformer', 'prod/t.yaml', /version: v1,[^]*defaultBackend/],
  ])('for %s', async (name, file, expected) => {
    const { read, failures } = await migrated(repository(FOLLOWED[name]), agreeing);
    expect(failures).toEqual([]);
    expect(read(file)).toMatch(expected);
  });

  test('for a reference in a patch', async () => {
    const patch = AUTOSCALER.replace(/ {2}maxReplicas[^]*/, '');
    const { read } = await migrated(repository(prod('patches: [{path: p.yaml}]', { 'prod/p.yaml': patch })), agreeing);
    expect(load(read('prod/p.yaml')).spec.scaleTargetRef.apiVersion).toBe('apps/v1');
  });

  test('for a target that takes nothing, is only to name it', async () => {
    const files = prod(targeted('{group: extensions, kind: DaemonSet}', TEN));
    expect((await migrated(repository(files), agreeing)).failures).toEqual([
      expect.stringContaining('has left for apps/v1'),
    ]);
  });

  test("for a Flux Kustomization's health check", async () => {
    const check = 'healthChecks: [{apiVersion: extensions/v1beta1, kind: Deployment, name: web}]';
    const { read } = await migrated(repository({ ...BASE, 'apps.yaml': flux('./base', check) }), agreeing);
    expect(load(read('apps.yaml')).spec.healthChecks[0].apiVersion).toBe('apps/v1');
  });

  test('for a Flux Kustomization', async () => {
    const { read } = await migrated(repository({ ...BASE, 'apps.yaml': flux('./base', targeted(WEB, TEN)) }), agreeing);
    expect(load(read('apps.yaml')).spec.patches[0].target).toMatchObject({ group: 'apps', version: 'v1' });
  });
});

describe('an object stays with its patch', () => {
  const tree = prod(targeted(WEB, TEN));
  const moved = (text) => text.includes('apps/v1');

  test.each([
    ['without kustomize', absent, 'neither kustomize nor kubectl is installed'],
    ['if the tree does not build', building(() => ({ error: 'HUNTER2' })), 'kustomize cannot build it'],
    [
      'if the tree would no longer build',
      building((output, isProd) => (isProd && moved(output) ? { error: 'HUNTER2' } : { output })),
      'no longer build',
    ],
    [
      'if it would build another value',
      building((text) => ({ output: moved(text) ? text : text.replace('replicas: 1', 'replicas: 10') })),
      'spec.replicas of Deployment web',
    ],
    ['if it would be lost', building((text) => ({ output: moved(text) ? '' : text })), 'would lack Deployment web'],
    [
      'if it would come back',
      building((text) => ({ output: moved(text) ? text : '' })),
      'would also have Deployment web',
    ],
    [
      'if what is built is invalid',
      building((text) => ({ output: text.replace('replicas: 1', 'replicas: -1') })),
      'spec.replicas must be',
    ],
  ])('%s', async (_, kustomize, reason) => {
    const { changed, failures } = await migrated(repository(tree), kustomize);
    expect([changed, failures[0]]).toEqual([['base/door.yaml', 'base/scaler.yaml'], expect.stringContaining(reason)]);
    expect(failures.join()).not.toContain('HUNTER2');
  });

  test('if the difference is in an object that no file is known for', async () => {
    const stray = (replicas) =>
      JSON.stringify({ apiVersion: 'a.io/v1', kind: 'Stray', metadata: { name: 'a' }, replicas });
    const kustomize = building((text, isProd) => ({ output: stray(isProd && moved(text) ? 2 : 1) }));
    const { changed, failures } = await migrated(repository(tree), kustomize);
    expect([changed, failures[0]]).toEqual([
      ['base/door.yaml', 'base/scaler.yaml'],
      expect.stringContaining('replicas of Stray a'),
    ]);
  });

  test('but goes without the selector that kustomize gives it', async () => {
    const labelling = building((text) => {
      const object = load(text);
      object.spec.template.metadata.labels.team = 'a';
      object.spec.selector = { matchLabels: { ...object.spec.selector?.matchLabels, team: 'a' } };
      return { output: JSON.stringify(object) };
    });
    const { read, failures } = await migrated(repository(prod('commonLabels: {team: a}')), labelling);
    expect([failures, read('base/web.yaml')]).toEqual([
      [],
      expect.stringMatching(/^apiVersion: apps\/v1\n(?![^]*selector)/),
    ]);
  });

  test('but goes if the tree builds alike', async () => {
    const { changed } = await migrated(
      repository(tree),
      building((output) => ({ output })),
    );
    expect(changed).toEqual([...ALL, 'prod/kustomization.yaml']);
  });

  test.each([
    [
      'has a form that Flux has removed',
      { ...BASE, 'apps.yaml': flux('./base', `patchesJson6902: [{target: ${WEB}, patch: [${TEN.slice(2)}]}]`) },
      ['.'],
      'Flux has removed',
    ],
    ['is not named', tree, ['base'], 'is not among the files'],
    [
      'is signed by SOPS',
      prod('patches: [{path: p.yaml}]', { 'prod/p.yaml': `${DEPLOYMENT}sops: {mac: a}\n` }),
      ['.'],
      'cannot be edited',
    ],
    [
      'is of a Flux Kustomization with no known folder',
      { ...BASE, 'apps.yaml': flux('./gone', targeted(WEB, TEN)) },
      ['.'],
      'folder is not known',
    ],
  ])('that %s', async (_, files, paths, reason) => {
    const { changed, failures } = await migrated(repository(files), agreeing, paths);
    expect([changed, failures]).toEqual([
      ['base/door.yaml', 'base/scaler.yaml'],
      expect.arrayContaining([expect.stringContaining(reason)]),
    ]);
  });

  test('in an overlay beside it, where there is no git repository', async () => {
    const project = repository(tree);
    project.run('rm', ['-r', '.git']);
    expect((await migrated(project, agreeing, ['base'])).changed).not.toContain('base/web.yaml');
  });

  test('and a patch stays with an object that is not named', async () => {
    const files = prod('patches: [{path: p.yaml}]', { 'prod/p.yaml': `${DOOR_HEAD}spec: {}\n` });
    expect(await migrated(repository(files), agreeing, ['prod'])).toMatchObject({
      changed: [],
      failures: [expect.stringContaining('prod/p.yaml: stays')],
    });
  });
});

describe('without a build', () => {
  test.each([
    ['only listed', prod('namespace: shop\nimages: [{name: nginx, newTag: a}]'), ALL],
    ['met by a component that is not there', prod('components: [../gone]'), []],
    ['labelled', prod('commonLabels: {a: b}'), []],
    ['patched by kind', prod(targeted('{kind: Deployment}', TEN)), ['base/door.yaml', 'base/scaler.yaml']],
  ])('of objects that are %s, these go: %j', async (_, files, expected) => {
    expect((await migrated(repository(files), absent)).changed).toEqual(expected);
  });

  test('a tree with a remote base never reaches kustomize', async () => {
    const files = {
      'kustomization.yaml': `resources: [web.yaml, 'https://127.0.0.1:1/a']\n${targeted(WEB, TEN)}`,
      'web.yaml': DEPLOYMENT,
    };
    const { changed, failures } = await migrated(repository(files), () => expect.unreachable());
    expect([changed, failures.join()]).toEqual([[], expect.stringContaining('fetches nothing')]);
  });
});

describe('is named, and not written:', () => {
  test('a file behind a link out of the folder', async () => {
    const project = repository({
      'deploy/own.yaml': INGRESS,
      'deploy-2/web.yaml': DEPLOYMENT,
      'other/door.yaml': INGRESS,
    });
    project.link('deploy/web.yaml', project.path('deploy-2/web.yaml'));
    project.link('deploy/more', project.path('other'));
    project.link('deploy/same.yaml', project.path('deploy/own.yaml'));
    const { changed, failures } = await migrated(project, absent, ['deploy']);
    expect([changed, failures]).toEqual([
      ['deploy/own.yaml'],
      [expect.stringMatching(/^deploy\/more\/door.yaml: .*link/), expect.stringMatching(/^deploy\/web.yaml: .*link/)],
    ]);
  });

  test.each([
    ['a file that is not UTF-8', { 'a.yaml': Buffer.from(`# caf\u00e9\n${INGRESS}`, 'latin1') }, 'UTF-8'],
    [
      "a generator's file",
      { 'kustomization.yaml': 'configMapGenerator: [{name: a, files: [a.yaml]}]', 'a.yaml': INGRESS },
      'as it is',
    ],
    [
      "a chart's helper",
      { 'Chart.yaml': 'name: a', 'templates/_a.tpl': '{{ print "extensions/v1beta1" }}' },
      'the template has',
    ],
  ])('%s', async (_, files, reason) => {
    expect(await migrated(repository(files), agreeing)).toMatchObject({
      changed: [],
      failures: [expect.stringContaining(reason)],
    });
  });

  test.skipIf(process.getuid() === 0)('a file that is read-only', async () => {
    const project = repository({ 'a.yaml': INGRESS });
    chmodSync(project.path('a.yaml'), 0o444);
    expect((await migrated(project, absent)).failures).toEqual([expect.stringContaining('read-only')]);
  });
});

test.each([(bytes) => bytes, (bytes) => bytes.swap16()])('UTF-16 stays so', async (ordered) => {
  const encoded = (text) => ordered(Buffer.from(`\uFEFF${text}`, 'utf16le'));
  const project = repository({ 'a.yaml': INGRESS, 'b.yaml': encoded(INGRESS) });
  const { read } = await migrated(project, absent);
  expect([read('a.yaml') === INGRESS, readFileSync(project.path('b.yaml'))]).toEqual([false, encoded(read('a.yaml'))]);
});

test('a write that fails takes back the others', async () => {
  const project = repository({ 'a.yaml': INGRESS, 'b.yaml': INGRESS, [`b.yaml.${process.pid}.tmp/in-the-way`]: '' });
  await expect(migrated(project, absent)).rejects.toThrow('b.yaml');
  expect(readFileSync(project.path('a.yaml'), 'utf8')).toBe(INGRESS);
});

describe("a Secret's value never shows", () => {
  async function shown(files) {
    const { files: results, failures, warnings } = await migrated(repository(files), agreeing);
    const diffs = results.map(({ before, text, secrets }) =>
      text === before ? '' : diffOf('a', before, text, secrets),
    );
    return [...diffs, ...failures, ...warnings].join('\n');
  }
  const SECRET = '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {p: HUNTER2}}';

  test('beside an object, however the two are written', async () => {
    const block = 'apiVersion: v1\nkind: Secret\nstringData:\n  p: HUNTER2';
    const secrets = [
      SECRET,
      block,
      'stringData: {p: HUNTER2}\nkind: Secert',
      'stringData: {p: HUNTER2}',
      'stringData: {p: HUNTER2\nkind: Secret',
      JSON.stringify(load(SECRET)),
      `apiVersion: v1\nkind: List\nitems: [${SECRET}]`,
      `apiVersion: v1\nkind: ConfigMap\ndata: {a: '${SECRET}'}`,
      block.replace(/^/gm, '# '),
    ];
    const layouts = fc.record({
      secret: fc.constantFrom(...secrets),
      old: fc.constantFrom(
        INGRESS.trimEnd(),
        JSON.stringify(load(INGRESS)),
        `${DOOR_HEAD}spec:\n  backend: {serviceName: a, servicePort: 1}`,
      ),
      separator: fc.constantFrom('\n---\n', '\n--- ', '\n--- # next\n', '\n', ' '),
      isFirst: fc.boolean(),
      lineEnd: fc.constantFrom('\n', '\r\n'),
    });
    const property = fc.asyncProperty(layouts, async ({ secret, old, separator, isFirst, lineEnd }) => {
      const text = (isFirst ? [secret, old] : [old, secret]).join(separator).replaceAll('\n', lineEnd);
      expect(await shown({ 'a.yaml': text }), text).not.toContain('HUNTER2');
    });
    await fc.assert(property, { seed: 1, numRuns: 200, endOnFailure: true });
  });

  test.each([
    ['a generator', 'secretGenerator: [{name: s, literals: [p=HUNTER2]}]'],
    ['a patch', "  - {target: {kind: Secret}, patch: '[{op: add, path: /data/p, value: HUNTER2}]'}"],
    ['a patch by name', "  - {target: {name: s}, patch: '[{op: add, path: /data/p, value: HUNTER2}]'}"],
  ])('in %s of a kustomization, whose other changes do', async (_, line) => {
    const output = await shown(prod(`kind: Kustomization\n${targeted(DOOR, CACHE)}\n${line}`));
    expect([output.includes('HUNTER2'), output.includes('+        path: /spec/defaultBackend')]).toEqual([false, true]);
  });

  test('through what kustomize builds', async () => {
    const copying = building((text) => ({
      output: `${text.replace('name: web, image', 'name: HUNTER2, image')}---\n${SECRET}`,
    }));
    const { failures } = await migrated(repository(prod(targeted(WEB, TEN))), copying);
    expect([failures[0].includes('containers[0].name'), failures.join().includes('HUNTER2')]).toEqual([true, false]);
  });

  test('through an alias', async () => {
    const old =
      '{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a}, spec: {backend: {serviceName: *p, servicePort: 1}}}';
    const output = await shown({
      'a.yaml': `apiVersion: v1\nkind: List\nitems:\n- ${SECRET.replace('HUNTER2', '&p HUNTER2')}\n- ${old}\n`,
    });
    expect([output.includes('HUNTER2'), output.includes('must be')]).toEqual([false, true]);
  });
});
