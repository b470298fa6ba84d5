import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Linter } from 'eslint';
import kubeshape from 'kubeshape/eslint';
import { afterAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { sourceOf } from '../../scripts/compare/eslint/source.js';
import { Random } from '../../scripts/compare/random.js';
import { widgetCrd } from '../support/objects.js';
import { SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const EMPTY = workspace({}).path('');

function lint(code, options = {}, cwd = EMPTY) {
  const rules = { 'kubeshape/valid': ['error', options] };
  return new Linter({ cwd }).verify(code, [kubeshape.configs.recommended, { rules }], `${cwd}/src/a.js`);
}

/** The source text that each refusal marks. */
const marked = (code, options?, cwd = EMPTY) =>
  lint(code, options, cwd)
    .filter(({ ruleId }) => ruleId !== 'kubeshape/no-warnings')
    .map(({ line, column, endColumn, message, fatal }) =>
      fatal ? message : code.split('\n')[line - 1].slice(column - 1, endColumn - 1),
    );

const pod = (spec, container = '') =>
  `{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec: { containers: [{ name: 'a', image: 'a', ${container} }], ${spec} } }`;
const MOUNT = "volumeMounts: [{ name: 'data', mountPath: '/a' }]";
const BARE = "{ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' } }";
const SCALED = "{ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' }, spec: { replicas: 2 } }";

describe('a fault is marked where it is written', () => {
  test.each([
    ['in a literal', `export default ${pod("dnsPolicy: 'Nope'")}`, "dnsPolicy: 'Nope'"],
    ['beside a parameter', `export const f = (image) => (${pod('', `image, ${MOUNT}`)})`, "name: 'data'"],
    ['in a constant', `const a = { runAsUser: -1 };\nuse(${pod('securityContext: a')})`, 'runAsUser: -1'],
    [
      'once in a constant that two share',
      `const a = { runAsUser: -1 };\nuse(${pod('securityContext: a')}, ${pod('securityContext: a')})`,
      'runAsUser: -1',
    ],
    ['in a spread', `const a = { hostPid: true };\nuse(${pod('...a')})`, 'hostPid: true'],
    ['in a spread list', `const a = [{ name: 'A' }];\nuse(${pod('volumes: [...a]')})`, "name: 'A'"],
    ['after an unknown spread', `use(${pod("...more, dnsPolicy: 'Nope'")})`, "dnsPolicy: 'Nope'"],
    ['in a key before one', `use(${pod('hostPid: true, ...more')})`, 'hostPid: true'],
    ['beside a spread under a condition', `use(${pod("...(isOn && { hostname: 'a' })", MOUNT)})`, "name: 'data'"],
    [
      'through a member',
      `const a = Object.freeze({ b: { c: 'A' } }), { b } = a;\nuse(${pod('hostname: b.c')})`,
      'hostname: b.c',
    ],
    ['in a template', `const a = 'A';\nuse(${pod('hostname: `${a}-${1 + 1}`')})`, 'hostname: `${a}-${1 + 1}`'],
    [
      'beside a field that is set later',
      `const a = ${pod("hostname: 'A', dnsPolicy: 'Nope'")};\na.spec.hostname = 'a'`,
      "dnsPolicy: 'Nope'",
    ],
    [
      'in an item of a List',
      `use({ apiVersion: 'v1', kind: 'List', items: [${pod("hostname: 'A'")}] })`,
      "hostname: 'A'",
    ],
    [
      'in a patch',
      "client.patch({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' }, spec: { replica: 2 } })",
      'replica: 2',
    ],
    [
      'in an object that is created or else patched',
      `const a = ${pod('', MOUNT)};\nclient.create(a); client.patch(a)`,
      "name: 'data'",
    ],
    [
      'in a helper',
      `const context = (user) => ({ runAsUser: user, fsGroup: -1 });\nuse(${pod('securityContext: context(1)')})`,
      'fsGroup: -1',
    ],
    ['in the callback of map', `use(${pod('volumes: names.map((name) => ({ name, emptydir: {} }))')})`, 'emptydir: {}'],
    ['in a branch', `use(${pod("volumes: [...(isOn ? [{ name: 'A' }] : [])]")})`, "name: 'A'"],
    ['in a branch within a branch', `use(${pod("...(a && { hostname: b ? 'a' : 'A' })")})`, "hostname: b ? 'a' : 'A'"],
    ['in a constant of a branch', `const a = { name: 'A' };\nuse(${pod('volumes: isOn ? [a] : []')})`, "name: 'A'"],
    ['in a fallback', `use(${pod("hostname: name ?? 'A'")})`, "hostname: name ?? 'A'"],
    ['in what CommonJS exports', `module.exports = ${pod('', MOUNT)}`, "name: 'data'"],
    ['in what is only printed', `lib.toYaml(${pod('', MOUNT)})`, "name: 'data'"],
    ['beside a role that may patch', `use({ verbs: ['patch'] }, ${pod('', MOUNT)})`, "name: 'data'"],
    [
      'beside a change to another',
      `const a = ${pod('')}; a.spec.volumes = volumes;\nuse(${pod('', MOUNT)})`,
      "name: 'data'",
    ],
    ['in what is only dispatched', `dispatch(${pod('', MOUNT)})`, "name: 'data'"],
    [
      'at its parent, if it is missing',
      "use({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec: {} })",
      'spec: {}',
    ],
  ])('%s', (_where, code, expected) => {
    expect(marked(code)).toEqual([expected]);
  });
});

describe('there is no false alarm', () => {
  const unmounted = pod('volumes: []', MOUNT);
  test.each([
    ['for what an unknown spread may add', `use(${pod('...more', MOUNT)})`],
    ['for what it may replace', `use(${pod("hostname: 'A', ...more")})`],
    ['for a field that is replaced', `const a = { hostname: 'A' };\nuse(${pod("...a, hostname: 'a'")})`],
    ['for a variable that is assigned', `let a = 'A'; a = 'a';\nuse(${pod('hostname: a')})`],
    ['for a shadowed constant', `const a = 'A';\nexport const f = (a) => (${pod('hostname: a')})`],
    ['for a list that grows', `const a = []; a.push(volume);\nuse(${pod('volumes: a', MOUNT)})`],
    ['for a change through the manifest', `const a = ${unmounted}; a.spec.volumes.push(volume)`],
    ['for a change through an alias', `const a = ${unmounted}; const { spec } = a; spec.volumes = volumes`],
    ['for a change in a loop', `const a = ${unmounted}; for (const one of a.spec.containers) delete one.volumeMounts`],
    [
      'for a change in a callback',
      `const a = ${unmounted}; a.spec.containers.forEach((one) => { one.volumeMounts = [] })`,
    ],
    ['for a change by a function', `function add(to) { to.spec.volumes.push(volume) }\nadd(${unmounted})`],
    ['for a change to what a function returns', `const make = () => (${unmounted}); make().spec.volumes.push(volume)`],
    ['for a change by a method', `class A { #pod = ${unmounted}; add(one) { this.#pod.spec.volumes.push(one) } }`],
    ['for a change to a clone', `const a = ${unmounted}, b = clone(a); b.spec.volumes = volumes`],
    ['for a change by a pattern', `const a = ${unmounted}; [a.spec.volumes] = lists`],
    [
      'for a change that is meant for another kind',
      `for (const one of [${pod('')}, b]) if (scales(one)) one.spec.replicas = 2`,
    ],
    [
      'for a change to what map returns',
      `const a = names.map((name) => ({ name })); a[0].mountPath = '/';\nuse(${pod('...more', 'volumeMounts: a')})`,
    ],
    ['for a function that adds', `const a = ${unmounted}; addVolumes(a.spec)`],
    ['for a callback', `export function f(change) { const a = ${unmounted}; change(a); return a }`],
    ['for a wrapper', `export default withDefaults(${SCALED})`],
    [
      'for branches that exclude each other',
      `use(${pod("volumes: [...(a ? [{ name: 'a' }] : []), ...(a ? [] : [{ name: 'a' }])]")})`,
    ],
    ['for branches that go together', `use(${pod("volumes: a ? [{ name: 'data' }] : []", `...(a && { ${MOUNT} })`)})`],
    ['for a branch that a constant rules out', `const a = 'a';\nuse(${pod("...(a === 'b' && { hostname: 'A' })")})`],
    [
      'for a branch that is meant for another manifest',
      `const a = isOn ? { ${MOUNT} } : {};\nif (!isOn) use(${pod('', '...a')})`,
    ],
    ['for an empty fallback', `use(${pod('', "name: name ?? ''")})`],
    [
      "for a helper's branch",
      `const spec = (scales) => ({ ...(scales && { replicas: 1 }) });\nuse(${pod('...spec(false)')})`,
    ],
    [
      "for the client's spelling",
      "import '@kubernetes/client-node';\nuse({ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata: { name: 'a' }, spec: { ingress: [{ _from: [] }] } })",
    ],
    ['for a selector', "use({ apiVersion: 'v1', kind: 'Pod', labelSelector: { matchLabels: {} } })"],
    ['for a reference by its name', `export const targetRef = ${BARE}`],
    ['for a patch that is serialized', `fetch(url, { method: 'PATCH', body: JSON.stringify(${SCALED}) })`],
    ['for a patch by the function around it', `function patchScale() { const body = ${SCALED}; send(body) }`],
    [
      'for a write to the status',
      "api.replaceNamespacedPodStatus({ body: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, status: { phase: 'Running' } } })",
    ],
    ['for Object.assign', `const a = ${unmounted}; Object.assign(a.spec, more)`],
    ['for constants in a circle', `var a = { ...b }, b = { ...a };\nuse(${pod('...a')})`],
    ['for a reference', "use({ apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' })"],
    ['for a kind alone', "use({ apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'a' })"],
    ['for what is read or deleted', `const a = ${BARE}; client.read(a); client.delete(a)`],
    ['for a patch by its name', `export const scalePatch = ${SCALED}`],
    ['for a patch by its use', `api.patchNamespacedDeployment({ name: 'a', body: ${SCALED} })`],
    ['for a patch by an option', `validate(${SCALED}, { as: 'patch' })`],
    ['for a base of other objects', `const a = ${BARE};\nuse({ ...a, spec })`],
    ['for what a test expects', `expect(a).toMatchObject(${SCALED})`],
    [
      'for what a construct names',
      "new ApiObject(chart, 'a', { apiVersion: 'v1', kind: 'ConfigMap', data: { a: 'b' } })",
    ],
    ["for another API's object", "use({ apiVersion: '2024-01-01', kind: 'StorageV2', properties: {} })"],
    ['for a kubeconfig', "use({ apiVersion: 'v1', kind: 'Config', clusters: [] })"],
  ])('%s', (_what, code) => {
    expect(lint(code)).toEqual([]);
  });

  test('for valid objects, however they are split and whatever is left to run time', () => {
    const random = new Random(1);
    const sources = SEEDS.flatMap((seed) => [0, 0.05].map((hidden) => sourceOf(seed, random, hidden)));
    expect(sources.flatMap((code) => marked(code, { kubernetes: '1.34' }))).toEqual([]);
  });
});

test('a program is never run', () => {
  expect(marked(`use(${pod('hostname: (globalThis.hasRun = "A")')})`)).toEqual([]);
  expect(globalThis.hasRun).toBeUndefined();
});

test.each([
  ['hostPid: true', 'hostPID: true'],
  ['hostPid', 'hostPID: hostPid'],
  ["restartPolicy: 'always'", "restartPolicy: 'Always'"],
  ['restartPolicy: "always"', 'restartPolicy: "Always"'],
  ['nodeSelector: { a: 1 }', "nodeSelector: { a: '1' }"],
  ["priority: '1'", 'priority: 1'],
  ["hostIPC: 'false'", 'hostIPC: false'],
])('the suggestion for %s is %s', (written, mended) => {
  const code = `use(${pod(written)})`;
  const [{ range, text }] = lint(code).flatMap(({ suggestions }) => suggestions.map(({ fix }) => fix));
  expect(code.slice(0, range[0]) + text + code.slice(range[1])).toBe(`use(${pod(mended)})`);
});

test('no suggestion repeats a key', () => {
  expect(lint(`use(${pod('hostPID: true, hostPid: true')})`).map(({ suggestions }) => suggestions)).toEqual([
    undefined,
  ]);
});

test("the server's warnings have a rule of their own, which takes the other's release", () => {
  const code = "use({ apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget', metadata: { name: 'a' } })";
  expect(lint(code, { kubernetes: '1.22' })).toMatchObject([{ ruleId: 'kubeshape/no-warnings', severity: 1 }]);
  expect(lint(code, { kubernetes: '1.25' })).toMatchObject([{ ruleId: 'kubeshape/valid', severity: 2 }]);
});

test('what is not checked is reported, unless the cause is an unknown value', () => {
  const autoscaler = (behavior) =>
    `use({ apiVersion: 'autoscaling/v1', kind: 'HorizontalPodAutoscaler', spec: { maxReplicas: 1, scaleTargetRef: { kind: 'Deployment', apiVersion: 'apps/v1', name: 'a' } },
      metadata: { name: 'a', annotations: { 'autoscaling.alpha.kubernetes.io/behavior': ${behavior} } } })`;
  expect(lint(autoscaler("'{}'"))).toMatchObject([{ ruleId: 'kubeshape/no-warnings' }]);
  expect(lint(autoscaler('behavior'))).toEqual([]);
});

test("a Secret's value is not shown", () => {
  const code =
    "use({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { a: 'HUNTER2!', 'b:HUNTER2': '' } })";
  expect(lint(code)).toHaveLength(2);
  expect(JSON.stringify(lint(code))).not.toContain('HUNTER2');
});

describe('custom kinds', () => {
  const crdWith = (maximum) => widgetCrd({ type: 'object', properties: { size: { type: 'integer', maximum } } });
  const code = "use({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { size: 5 } })";

  test('without a CRD, one is reported as not judged', () => {
    expect(lint(code)).toMatchObject([{ ruleId: 'kubeshape/no-warnings', message: expect.stringContaining('CRD') }]);
  });

  test.each([
    ['an object', {}, { crds: [crdWith(1)] }],
    ['a path', { 'crds/a.json': crdWith(1) }, { crds: ['crds'] }],
    ["the config's crd", { 'crds/a.json': crdWith(1), 'kubeshape.config.yaml': 'crd: crds' }, {}],
    ["the config's paths", { 'k8s/a.json': crdWith(1), 'kubeshape.config.yaml': 'paths: [k8s]' }, {}],
  ])('a CRD comes from %s', (_source, files, options) => {
    expect(marked(code, options, workspace(files).path(''))).toEqual(['size: 5']);
  });

  test('a CRD that changes is read again', () => {
    const project = workspace({ 'a.json': crdWith(1) });
    expect(marked(code, { crds: ['a.json'] }, project.path(''))).toHaveLength(1);
    project.write('a.json', crdWith(9));
    utimesSync(project.path('a.json'), 1, 1);
    expect(marked(code, { crds: ['a.json'] }, project.path(''))).toEqual([]);
  });
});

test('the config gives the release, and an option goes before it', () => {
  const cwd = workspace({ 'kubeshape.config.yaml': 'kubernetes: 1.20' }).path('');
  const code = "use({ apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget', metadata: { name: 'a' } })";
  expect(marked(code, {}, cwd)).toEqual([]);
  expect(marked(code, { kubernetes: '1.34' }, cwd)).toEqual(["apiVersion: 'policy/v1beta1'"]);
});

test('a broken config is reported, and not thrown', () => {
  const cwd = workspace({ 'kubeshape.config.yaml': 'kubernets: 1.20' }).path('');
  expect(lint(`use(${pod('')})`, {}, cwd)).toMatchObject([
    { ruleId: 'kubeshape/valid', message: expect.stringContaining('did you mean "kubernetes"') },
  ]);
});

test("the manual's example gets the error that it shows, from ESLint's own command", () => {
  const page = readFileSync(join(ROOT, 'docs/eslint.md'), 'utf8');
  const files = [...page.matchAll(/^```js\n(\/\/ (\S+)\n.*?)^```/gms)].map(([, code, name]) => [name, code]);
  const project = workspace({ ...Object.fromEntries(files), 'package.json': { type: 'module' } });
  const { status, stdout } = project.run(process.execPath, [
    join(ROOT, 'node_modules/eslint/bin/eslint.js'),
    '-f',
    'json',
    'pod.js',
  ]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)[0].messages.map(({ message }) => message)).toEqual([/→ (.*)/.exec(page)[1]]);
});
