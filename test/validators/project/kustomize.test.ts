import { afterAll, describe, expect, test, vi } from 'vitest';
import { host } from '../../../host/index.js';
import { inputsAt, Kustomizations } from '../../../validators/project/index.js';
import { policyWith } from '../../support/admission.js';
import { stream } from '../../support/command.js';
import { widget, widgetCrd } from '../../support/objects.js';
import { flux, judgedSources, WEB } from '../../support/project.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

/** Stands for kustomize, to show whether it is run. test/live has the tests of what the real one builds. */
const recorder = () => vi.fn((requests) => Promise.resolve(requests.map(() => ({ output: WEB }))));
const builtIn = (lines) => `apiVersion: builtin\nmetadata: {name: a}\n${lines}`;

describe('kustomize is not run', () => {
  test.each([
    ['for a URL', 'resources: [https://example.com/a.yaml]'],
    ['for a git address', 'resources: ["git@example.com:a/b"]'],
    ['for one with no scheme', 'bases: ["github.com/a/b?ref=v1"]'],
    ['for a local repository', 'components: ["file:///a//b"]'],
    ['for a key in other letters', 'Resources: [HTTPS://example.com/a.yaml]'],
    ['for an alias', 'namePrefix: &a https://example.com/a\nresources: [*a]'],
    ['for a remote patch', 'patches: [{path: "https://example.com/p.yaml"}]'],
    ["for a generator's remote file", 'configMapGenerator: [{name: a, files: ["a=https://example.com/a"]}]'],
    ['for a remote schema', 'openapi: {path: "https://example.com/a.json"}'],
    ['for a chart', 'helmCharts: [{name: a}]'],
    ['for a plugin', 'generators: [p.yaml]', { 'base/p.yaml': 'apiVersion: viaduct.ai/v1\nkind: ksops' }],
    ['for an inline plugin', 'transformers:\n  - |\n    apiVersion: example.com/v1\n    kind: Sed'],
    [
      "for a chart's generator",
      'generators: [p.yaml]',
      { 'base/p.yaml': builtIn('kind: HelmChartInflationGenerator') },
    ],
    [
      "for a transformer's remote patch",
      'transformers: [p.yaml]',
      { 'base/p.yaml': builtIn('kind: PatchTransformer\npath: https://example.com/a') },
    ],
    [
      'for one in a folder',
      'transformers: [t]',
      {
        'base/t/kustomization.yaml': 'resources: [p.yaml]',
        'base/t/p.yaml': builtIn('kind: PatchTransformer\npath: https://example.com/a'),
      },
    ],
    [
      'for a transformer that is patched',
      'transformers: [t]',
      { 'base/t/kustomization.yaml': 'patches: [{patch: "[]"}]' },
    ],
  ])('%s', async (_name, base, files = {}) => {
    const kustomize = recorder();
    const tree = {
      'prod/kustomization.yaml': 'resources: [../base, web.yaml]',
      'prod/web.yaml': WEB,
      'base/kustomization.yaml': base,
    };
    expect(await judgedSources({ ...tree, ...files }, kustomize)).toMatchObject({
      findings: ['skipped prod/kustomization.yaml'],
      valid: 0,
    });
    expect(kustomize).not.toHaveBeenCalled();
  });

  test('for a remote base beyond a link', async () => {
    const project = workspace({
      'prod/kustomization.yaml': 'resources: [base]',
      'far/base/kustomization.yaml': 'resources: [../remote]',
      'far/remote/kustomization.yaml': 'resources: [https://example.com/a.yaml]',
    });
    project.link('prod/base', project.path('far/base'));
    const kustomize = recorder();
    expect((await judgedSources(project, kustomize, { paths: ['prod'] })).findings).toEqual([
      'skipped prod/kustomization.yaml',
    ]);
    expect(kustomize).not.toHaveBeenCalled();
  });

  test.each([
    ['for a kustomization that cannot be read', { 'kustomization.yaml': 'a: b\n c: [' }, 'syntax kustomization.yaml:2'],
    [
      "for Flux's remote component",
      { 'a.yaml': flux('./b', 'components: ["https://example.com/a"]'), 'b/web.yaml': WEB },
      'skipped a.yaml',
    ],
    ['for a path of Flux that is elsewhere', { 'a.yaml': flux('./other') }, 'skipped a.yaml'],
    [
      'for a path out of the repository',
      { 'a.yaml': flux('./b'), 'b/kustomization.yaml': 'resources:\n  - ../../a.yaml' },
      'build b/kustomization.yaml:2',
    ],
  ])('%s', async (_name, files, finding) => {
    const kustomize = recorder();
    expect((await judgedSources(files, kustomize)).findings).toEqual([finding]);
    expect(kustomize).not.toHaveBeenCalled();
  });
});

test('only the roots are built', async () => {
  const kustomize = recorder();
  const files = { 'base/kustomization.yaml': 'resources: []', 'part/kustomization.yaml': 'kind: Component' };
  const { short } = await judgedSources(
    { ...files, 'a/kustomization.yaml': 'resources: [../base]', 'b/kustomization.yml': 'bases: [../base]' },
    kustomize,
  );
  expect(kustomize.mock.calls.flat(2).map(short)).toEqual(['a', 'b']);
});

test('a patch that is commented out is not taken for a whole object', async () => {
  const patch = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n';
  const files = {
    'kustomization.yaml': 'resources: []\npatches:\n#- path: a.yaml\n',
    'a.yaml': patch,
    'b.yaml': patch,
  };
  expect((await judgedSources(files, recorder())).findings).toEqual(['required b.yaml:1']);
});

test('the reason for a skip shows no password', async () => {
  const { verdicts } = await judgedSources(
    { 'kustomization.yaml': 'resources: ["https://a:HUNTER2@example.com/b?token=HUNTER2"]' },
    recorder(),
  );
  expect(verdicts[0].reason).toContain('"https://example.com/b"');
});

test('the CRDs of a tree that is not built still apply', async () => {
  const files = {
    'crds/kustomization.yaml': 'resources: [crd.json, "https://example.com/a.yaml"]',
    'crds/crd.json': widgetCrd({ type: 'integer', maximum: 1 }),
    'w.json': widget(5),
  };
  expect((await judgedSources(files, recorder())).findings).toEqual([
    'range w.json:1',
    'skipped crds/kustomization.yaml',
  ]);
});

test('a patch that is judged alone meets no policy, and a plugin is no object', async () => {
  const files = {
    'all/a.yaml': WEB,
    'policy.yaml': stream(...policyWith({ validations: [{ expression: 'false' }] })),
    'part/kustomization.yaml': 'kind: Component\npatches: [{path: p.yaml}]\ntransformers: [t.yaml]',
    'part/p.yaml': WEB,
    'part/t.yaml': 'apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: t}',
  };
  const { findings } = await judgedSources(files, () => expect.unreachable(), { 'ignore-unknown-kinds': false });
  expect(findings).toEqual(['~policy all/a.yaml:1']);
});

test('a file has the role that a kustomization beyond the inputs gives it', () => {
  const { path } = workspace({
    'prod/kustomization.yaml': 'resources: [../base]',
    'base/kustomization.yaml': 'resources: [a.yaml]\npatches: [{path: a.yaml}, {path: p.yaml}]\ncrds: [c.json]',
  });
  const all = new Kustomizations(inputsAt([path('prod')], host), host);
  expect(['a.yaml', 'p.yaml', 'c.json'].map((name) => all.roleOf(path(`base/${name}`)))).toEqual([
    'resource',
    'patch',
    'data',
  ]);
});

test('a folder that two Flux Kustomizations name in the same way is built once', async () => {
  const built = async (lines) => {
    const kustomize = recorder();
    await judgedSources({ 'a.yaml': flux('./web'), 'b.yaml': flux('./web', lines), 'web/web.yaml': WEB }, kustomize);
    return kustomize.mock.calls.flat(2).length;
  };
  expect([await built(''), await built('targetNamespace: b')]).toEqual([1, 2]);
});

test.each([
  ['', ['../gone']],
  ['ignoreMissingComponents: true', []],
])('with %j, Flux keeps these of its missing components: %j', async (line, expected) => {
  const kustomize = recorder();
  await judgedSources({ 'a.yaml': flux('./web', `components: [../gone]\n${line}`), 'web/web.yaml': WEB }, kustomize);
  expect(kustomize.mock.calls[0][0][0]('/').components).toHaveLength(expected.length);
});

test.each([
  ['the top of the repository', { 'web/top.yaml': WEB, 'sub/web/near.yaml': WEB }, 'top.yaml'],
  ['the nearest folder that has it', { 'sub/web/near.yaml': WEB }, 'near.yaml'],
])("Flux's path starts at %s, even in a file that is named as kustomize's", async (_name, files, expected) => {
  const kustomize = recorder();
  await judgedSources({ ...files, 'sub/cluster/kustomization.yaml': flux('./web') }, kustomize);
  expect(kustomize.mock.calls.flat(2).flatMap((request) => request('/').resources)).toEqual([
    expect.stringContaining(expected),
  ]);
});

test('a stray `spec` does not make a kustomization a manifest', async () => {
  const kustomize = recorder();
  await judgedSources({ 'kustomization.yaml': 'resources: []\nspec: {}' }, kustomize);
  expect(kustomize).toHaveBeenCalledOnce();
});

test('a kustomization in a folder above the inputs is built', async () => {
  const kustomize = recorder();
  const files = { 'prod/kustomization.yaml': 'resources: [apps/web.yaml]', 'prod/apps/web.yaml': WEB };
  const { short } = await judgedSources(files, kustomize, { paths: ['prod/apps'] });
  expect(kustomize.mock.calls.flat(2).map(short)).toEqual(['prod']);
});

test('a root that Flux turns out to name is judged only as Flux builds it', async () => {
  const files = { 'cluster/kustomization.yaml': 'resources: []', 'web/kustomization.yaml': 'resources: []' };
  const project = workspace({ '.git/HEAD': '', ...files }, { linked: false });
  const outputOf = (request) => (request === project.path('cluster') ? flux('./web') : WEB);
  const { valid } = await judgedSources(project, async (requests) =>
    requests.map((one) => ({ output: outputOf(one) })),
  );
  expect(valid).toBe(1);
});

test.each([
  ['a ConfigMap that is elsewhere may override it', '{kind: ConfigMap, name: elsewhere}'],
  ['a Secret overrides it', '{kind: Secret, name: vars}'],
])("a variable of Flux's is unknown where %s", async (_name, later) => {
  const holder = (kind, pairs) => `apiVersion: v1\nkind: ${kind}\nmetadata: {name: vars}\n${pairs}: {COUNT: "-1"}`;
  const web = WEB.replace('replicas: 1', 'replicas: ${COUNT}');
  const files = {
    'a.yaml': flux(
      './web',
      `postBuild: {substitute: {A: b}, substituteFrom: [{kind: ConfigMap, name: vars}, ${later}]}`,
    ),
    'map.yaml': holder('ConfigMap', 'data'),
    'secret.yaml': holder('Secret', 'stringData'),
    'web/web.yaml': web,
  };
  expect((await judgedSources(files, async () => [{ output: web }])).findings).toEqual(['~unchecked web/web.yaml:6']);
});

test('a folder of plain transformers is no obstacle', async () => {
  const kustomize = recorder();
  const files = {
    'kustomization.yaml': 'transformers: [t]\nopenapi: null',
    't/kustomization.yaml': 'resources: [p.yaml]',
    't/p.yaml': builtIn('kind: LabelTransformer'),
  };
  expect(await judgedSources(files, kustomize)).toMatchObject({ findings: [], valid: 1 });
});

test('a line that is at fault in two objects of one build is reported for each', async () => {
  const web = WEB.replace('replicas: 1', 'replicas: -1');
  const files = { 'kustomization.yaml': 'resources: [web.yaml]', 'web.yaml': web };
  const output = `${web}---\n${web.replace('name: web', 'name: copy')}`;
  expect((await judgedSources(files, async () => [{ output }])).findings).toEqual([
    'range web.yaml:6',
    'range web.yaml:6',
  ]);
});

test.each([
  ['ConfigMap', true],
  ['Secret', false],
])('where a replacement copies from a %s, findings show values: %s', async (kind, isShown) => {
  const files = { 'kustomization.yaml': `replacements: [{source: {kind: ${kind}, fieldPath: data.a}}]` };
  const { issues } = await judgedSources(files, async () => [
    { output: WEB.replace('- name: web', '- name: HUNTER2') },
  ]);
  expect(issues[0].message.includes('HUNTER2')).toBe(isShown);
});
