import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { editor, OVEN, OVEN_CRD, POD } from '../../support/editor.js';
import { removeWorkspaces } from '../../support/workspace.js';

const CONFIG = 'kubeshape.config.yaml';
const [CREATED, CHANGED, DELETED] = [1, 2, 3];
const HOT = `${OVEN}  celsius: 900\n`;
const PATCH = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  replicas: 2\n';
const POLICY = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: owned}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations: [{expression: has(object.metadata.labels)}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: owned}
spec: {policyName: owned, validationActions: [Deny]}
`;

const shared = await editor({
  [CONFIG]: 'kubernetes: 1.34\nignore: [vendor, tmp]\nignore-code: [range:legacy/*]',
  'crds/oven.yaml': OVEN_CRD,
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop',
  'overlay/kustomization.yaml': 'resources: [../base]\npatches: [{path: patch.yaml}]',
  'base/kustomization.yaml': 'resources: [pod.yaml]',
  'plain/kustomization.yaml': 'resources: [pod.yaml]',
});
afterAll(() => (shared.client.stop(), removeWorkspaces()));

async function own(files?, options?) {
  const started = await editor(files, options);
  const { client } = started;
  onTestFinished(() => client.stop());
  const onDisk = (name, type) =>
    client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: client.uriOf(name), type }] });
  const codes = async (name = 'app.yaml') => (await client.diagnosticsOf(name)).map(({ code }) => code);
  return { ...started, onDisk, codes };
}

describe('diagnostics', () => {
  test.each([
    ['a key', `${POD}      imgae: a # b`, ['unknown-field imgae']],
    ['a value', `${POD}  restartPolicy: not, ever # b`, ['enum not, ever']],
    [
      'a quoted value in flow style',
      `${POD}      ports: [{name: "🍞, é", containerPort: 99999}]`,
      ['format "🍞, é"', 'range 99999'],
    ],
    ['the first line of a block', `${POD}  hostname: |\n    A\n    B\n`, ['format |']],
    ['a rule', `${POD}      volumeMounts: [{name: data, mountPath: /a}]`, ['not-found data']],
    ['CEL', `${OVEN}  celsius: 20\n  fuel: wood`, ['cel spec']],
    ['a warning', `${POD}      resources: {limits: {memory: 100m}}`, ['~suspicious 100m']],
    ['CRLF and later documents', `${POD}--- # 🍞\n${HOT}`.replaceAll('\n', '\r\n'), ['range 900']],
    ['a byte order mark', `\uFEFF${POD.replace('v1', 'V1')}`, ['unknown-kind V1']],
    ['the documents beside a broken one', `${POD}\tx: 1\n---\n${HOT}`, [expect.stringMatching(/^syntax/), 'range 900']],
    [
      'a variable, and the fault beside it',
      `${POD}      tty: \${TTY}\n      stdin: 1`,
      ['type 1', '~unchecked ${TTY}'],
    ],
  ])('cover %s', async (_, text, expected) => expect(await shared.marks(text)).toEqual(expected));

  test.each([
    [
      'app.json',
      '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"é"},"dat":{}}',
      ['format "é"', 'unknown-field "dat"'],
    ],
    ['untitled:Untitled-1', HOT, ['range 900']],
    ['file:///a%2Fb.yaml', POD.replace('web', 'Web'), ['format Web']],
    ['a folder/é #1.yaml', HOT, ['range 900']],
    ['overlay/patch.yaml', PATCH, []],
    ['overlay/patch.yaml', `${PATCH}  pased: true`, ['unknown-field pased']],
    ['base/pod.yaml', POD.replace('image: nginx', 'tty: 1'), ['type 1', '~required name']],
    ['plain/pod.yaml', POD.replace('image: nginx', 'tty: true'), ['required name']],
    ['overlay/kustomization.yaml', 'kind: Kustomization\nresources: [../base]\npatches: [{path: patch.yaml}]', []],
    ['chart/templates/pod.yaml', `${POD}  {{- include "spec" . }}`, []],
    ['far-from-its-chart.yaml', `${POD}  {{- include "spec" . }}`, []],
    ['quoted-template.yaml', POD.replace('web', '"{{ .Release.Name }}"'), []],
    ['carries-template.yaml', `${POD}      args: ["{{ .Values.a }}"]\n      bad: 1`, ['unknown-field bad']],
    ['kubeconfig.yaml', 'apiVersion: v1\nkind: Config\nclusters: []', []],
    ['kind.yaml', 'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes: []', []],
    ['chart/Chart.yaml', 'apiVersion: v2\nname: shop', []],
    ['workflow.yaml', 'on: push\njobs: {broken', []],
    ['tsconfig.json', '{ // a comment\n"include": [],}', []],
    ['vendor/app.yaml', HOT, []],
    ['legacy/app.yaml', HOT, []],
  ])('of %s: %#', async (name, text, expected) => expect(await shared.marks(text, name)).toEqual(expected));

  test("are the command's own", async () => {
    const text = `${POD}      imgae: a\n      resources: {limits: {memory: 100m}}\n---\n${HOT}`;
    shared.project.write('same/app.yaml', text);
    const { results } = JSON.parse(shared.project.kubeshape(['validate', '-o', 'json', 'crds', 'same']).stdout);
    const issues = ['issues', 'warnings'].flatMap((key) => results.flatMap((result) => result[key]));
    const diagnostics = await shared.client.write('same/app.yaml', text);
    expect(issues).toHaveLength(3);
    expect(diagnostics.map(({ range: { start }, message }) => [start.line + 1, start.character + 1, message])).toEqual(
      issues.map(({ line, column, field, message }) => [line, column, `${field}: ${message}`]),
    );
  });

  test('follow each keystroke, and go when the file is closed', async () => {
    const { client } = shared;
    const end = { line: 3, character: 11 };
    expect(await client.write('typed/app.yaml', POD)).toEqual([]);
    expect(await client.write('typed/app.yaml', { range: { start: end, end }, text: '_' })).toMatchObject([
      { code: 'format' },
    ]);
    client.close('typed/app.yaml');
    expect(await client.diagnosticsOf('typed/app.yaml')).toEqual([]);
  });

  test("never show a Secret's value", async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {pin: 987654}\ndata: {a: hunter2!}';
    const diagnostics = await shared.client.write('secret.yaml', secret);
    expect(diagnostics).toHaveLength(2);
    expect(JSON.stringify(diagnostics)).not.toMatch(/987654|hunter2/);
  });
});

describe('other files', () => {
  test('a CRD counts before it is saved, and no longer once its changes are discarded', async () => {
    const { client, marks, codes } = await own();
    expect(await marks(HOT)).toEqual(['unknown-kind Oven']);
    await client.write('crd.yaml', OVEN_CRD);
    expect(await codes()).toEqual(['range']);
    await client.write('crd.yaml', OVEN_CRD.replace('500', '1000'));
    expect(await codes()).toEqual([]);
    client.close('crd.yaml');
    expect(await codes()).toEqual(['unknown-kind']);
  });

  test('a CRD comes, changes and goes on disk', async () => {
    const { project, marks, onDisk, codes } = await own();
    await marks(HOT);
    project.write('crds/oven.yaml', OVEN_CRD);
    onDisk('crds/oven.yaml', CREATED);
    expect(await codes()).toEqual(['range']);
    project.write('crds/oven.yaml', OVEN_CRD.replace('500', '1000'));
    onDisk('crds/oven.yaml', CHANGED);
    expect(await codes()).toEqual([]);
    rmSync(project.path('crds'), { recursive: true });
    onDisk('crds', DELETED);
    expect(await codes()).toEqual(['unknown-kind']);
  });

  test('a policy of the cluster refuses, and an unsaved one of the folder warns', async () => {
    const held = await own({ [CONFIG]: 'cluster: [live]', 'live/policy.yaml': POLICY });
    expect(await held.client.write('app.yaml', POD)).toMatchObject([{ code: 'policy', severity: 1 }]);
    const { client } = await own();
    await client.write('policy.yaml', POLICY);
    expect(await client.write('app.yaml', POD)).toMatchObject([{ code: 'policy', severity: 2 }]);
  });

  test('a file outside any folder is judged alone, and a folder that is added later counts', async () => {
    const { client, project, marks, codes } = await own({ 'crds/oven.yaml': OVEN_CRD }, { folders: [] });
    rmSync(project.path(CONFIG));
    expect(await marks(HOT)).toEqual(['unknown-kind Oven']);
    const added = [{ name: 'shop', uri: client.uriOf('.') }];
    client.notify('workspace/didChangeWorkspaceFolders', { event: { added, removed: [] } });
    expect(await codes()).toEqual(['range']);
  });
});

describe('the config', () => {
  test.each([
    'kubernetes: [',
    'kubernets: 1.34',
    'kubernetes: 2',
    'crd: [missing]',
    'crd: ["-"]',
    'openapi: "-"',
    'cluster: [missing]',
  ])('%j gives one message, and files are still judged', async (config) => {
    const { client, marks } = await own({ [CONFIG]: config });
    const onConfig = client.diagnosticsOf(CONFIG);
    expect(await marks(`${POD}  a: 1`)).toEqual(['unknown-field a']);
    expect(await marks(HOT)).toEqual([]);
    expect(await onConfig).toMatchObject([{ severity: 1 }]);
    expect(client.messages).toEqual([expect.stringContaining('config')]);
  });

  test('is read again when it is saved', async () => {
    const { client, project, marks, codes } = await own({ [CONFIG]: 'kubernetes: [' });
    expect(await marks(`${POD}  hostUsers: true`)).toEqual([]);
    await client.write(CONFIG, 'kubernetes: 1.20');
    project.write(CONFIG, 'kubernetes: 1.20');
    client.notify('textDocument/didSave', { textDocument: { uri: client.uriOf(CONFIG) } });
    expect(await Promise.all([codes(), codes(CONFIG)])).toEqual([['unavailable-field'], []]);
  });

  test('a file of `crd` has its own diagnostics while it is broken', async () => {
    const { client, marks } = await own({ [CONFIG]: 'crd: [oven.yaml]', 'oven.yaml': OVEN_CRD });
    expect(await marks(OVEN_CRD.replace('Namespaced', 'Spaced'), 'oven.yaml')).toEqual(['enum Spaced']);
    await client.write('oven.yaml', OVEN_CRD.replace('500', '50'));
    expect(await marks(`${OVEN}  celsius: 90`)).toEqual(['range 90']);
  });
});

test('the server exits with 0 when it is told to, and with 1 when the editor is gone', async () => {
  const [told, left] = await Promise.all([own(), own()]);
  await told.client.connection.sendRequest('shutdown');
  told.client.notify('exit', {});
  left.client.process.stdin.end();
  const exits = await Promise.all([told, left].map(({ client }) => once(client.process, 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 1]);
});

test('without --stdio the command says how it is started', () => {
  expect(shared.project.kubeshape(['lsp'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--stdio') });
});
