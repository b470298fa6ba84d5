import { afterAll, expect, test } from 'vitest';
import { host } from '../../../host/index.js';
import { suppliedBy } from '../../../validators/project/crds.js';
import { inputsAt, Project, settingsOf, textInput } from '../../../validators/project/index.js';
import { namespaceWith } from '../../support/admission.js';
import { CONTAINER, CONTAINER_FIELD, deployment, widget, widgetCrd } from '../../support/objects.js';
import { pod } from '../../support/pods.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const inputOf = (name, object) => textInput(name, JSON.stringify(object));
const projectOf = (inputs, config = {}) =>
  new Project(inputs, settingsOf({ kubernetes: '1.34', ...config }, host), host);

async function said(project, input) {
  const verdicts = await project.verdictsOn(input);
  return verdicts.flatMap(({ issues, warnings }) =>
    [...issues, ...warnings].map(({ code, field }) => `${code} ${field}`.trim()),
  );
}

test('a CRD that is added, changed and removed changes the verdict of another file', async () => {
  const input = inputOf('w.json', widget(5));
  const project = projectOf([input]);
  expect(await said(project, input)).toEqual(['unknown-kind kind']);
  project.set(inputOf('crd.json', widgetCrd({ type: 'integer' })));
  expect(await said(project, input)).toEqual([]);
  project.set(inputOf('crd.json', widgetCrd({ type: 'integer', maximum: 1 })));
  expect(await said(project, input)).toEqual(['range spec']);
  project.delete('crd.json');
  expect(await said(project, input)).toEqual(['unknown-kind kind']);
});

test("so does a Namespace's level, for the objects that -n puts there", async () => {
  const input = inputOf('pod.json', { ...pod, spec: { ...pod.spec, hostPID: true } });
  const project = projectOf([input], { namespace: 'shop' });
  expect(await said(project, input)).toEqual([]);
  const { metadata, ...namespace } = namespaceWith({ 'pod-security.kubernetes.io/enforce': 'baseline' });
  project.set(inputOf('ns.json', { ...namespace, metadata: { ...metadata, name: 'shop' } }));
  expect(await said(project, input)).toEqual(['pod-security spec.hostPID']);
});

test('a changed file is judged without reading the others again, and is no duplicate of itself', async () => {
  const crd = inputOf('crd.json', widgetCrd({ type: 'integer', maximum: 1 }));
  let reads = 0;
  const project = projectOf([{ ...crd, chunks: () => (reads++, crd.chunks()) }]);
  const edit = (size) => {
    const input = inputOf('w.json', widget(size));
    project.set(input);
    return said(project, input);
  };
  expect(await edit(1)).toEqual([]);
  const before = reads;
  expect([await edit(0), await edit(2), reads]).toEqual([[], ['range spec'], before]);
});

test.each([
  ['a directive', { path: 'p.yaml' }, { name: 'old', $patch: 'delete' }, []],
  ['a fault', { path: 'p.yaml' }, { name: 'web', imag: 'a' }, [`unknown-field ${CONTAINER_FIELD}.imag`]],
  ['a pattern for a name', { path: 'p.yaml', target: { kind: 'Deployment' } }, { name: 'web' }, []],
])('where nothing is built, a patch with %s is judged as a patch', async (_name, entry, container, expected) => {
  const patch = deployment({
    spec: { template: { spec: { containers: [container] } } },
    'metadata.name': entry.target ? '.*' : 'web',
  });
  const { path } = workspace({ 'kustomization.yaml': { patches: [entry] }, 'p.yaml': patch });
  const inputs = inputsAt([path('p.yaml')], host);
  expect(await said(projectOf(inputs, { sources: true }), inputs[0])).toEqual(expected);
});

test('a file that is gone is no longer the original of a duplicate', async () => {
  const [first, second] = ['a.json', 'b.json'].map((name) => inputOf(name, deployment()));
  const project = projectOf([first, second]);
  await said(project, first);
  expect([await said(project, second), await said(project, first)]).toEqual([['data-loss'], []]);
  project.delete('a.json');
  expect(await said(project, second)).toEqual([]);
});

test('an edited file of --cluster is still what the cluster holds', async () => {
  const selecting = (app) =>
    deployment({ 'spec.selector.matchLabels.app': app, 'spec.template.metadata.labels.app': app });
  const old = workspace({ 'old.json': selecting('a') }).path('old.json');
  const input = inputOf('new.json', selecting('a'));
  const project = projectOf([input], { cluster: [old] });
  expect(await said(project, input)).toEqual([]);
  project.set(inputOf(old, selecting('b')));
  expect(await said(project, input)).toEqual(['immutable spec.selector']);
});

test('the unsaved text of a kustomization counts until it is given up', async () => {
  const { path } = workspace({ 'kustomization.yaml': '{}', 'p.yaml': deployment({ 'spec.selector': undefined }) });
  const inputs = inputsAt([path('p.yaml'), path('kustomization.yaml')], host);
  const project = projectOf(inputs, { sources: true });
  expect(await said(project, inputs[0])).toEqual(['required spec.selector']);
  project.set(inputOf(path('kustomization.yaml'), { patches: [{ path: 'p.yaml' }] }));
  expect(await said(project, inputs[0])).toEqual([]);
  project.delete(path('kustomization.yaml'));
  expect(await said(project, inputs[0])).toEqual(['required spec.selector']);
});

test.each([
  ['a missing field of a resource', ['a.yaml'], { 'spec.selector': undefined }, true],
  ['one beside a variable', ['a.yaml'], { 'spec.selector': undefined, 'metadata.labels': { a: '${A}' } }, true],
  ['a misspelt field', ['a.yaml'], { 'spec.replcias': 1 }, false],
  ['a missing field of a file that is not listed', [], { 'spec.selector': undefined }, false],
])('without --sources, whether kustomize may mend %s', async (_name, resources, changes, isHinted) => {
  const { path } = workspace({ 'kustomization.yaml': { resources }, 'a.yaml': deployment(changes) });
  const inputs = inputsAt([path('a.yaml')], host);
  const [{ issues }] = await projectOf(inputs).verdictsOn(inputs[0]);
  expect(issues.some(({ message }) => message.endsWith('(kustomize may change the object; add --sources)'))).toBe(
    isHinted,
  );
});

test.each([
  ['is encrypted whole', deployment({ kind: 'ENC[AES256_GCM,data:AA==]' }), /encrypted by SOPS/],
  ['has a variable for its version', deployment({ apiVersion: '${VERSION}' }), /has a variable/],
])('an object that %s is skipped', async (_name, object, reason) => {
  const input = inputOf('a.json', object);
  expect(await projectOf([input], { sources: true }).verdictsOn(input)).toMatchObject([
    { status: 'skipped', reason: expect.stringMatching(reason) },
  ]);
});

test('a CRD is found though the name of its kind spans two chunks', async () => {
  const text = JSON.stringify(widgetCrd({ type: 'integer', maximum: 1 }));
  const cut = text.indexOf('Definition');
  const chunks = () => [text.slice(0, cut), text.slice(cut)].map((part) => Buffer.from(part));
  const input = inputOf('w.json', widget(5));
  expect(await said(projectOf([input, { name: 'crd.json', found: true, chunks }]), input)).toEqual(['range spec']);
});

test('a custom kind that is called as a claim is not taken for one', async () => {
  const kind = 'PersistentVolumeClaim';
  const spec = {
    type: 'object',
    properties: { storageClassName: { type: 'string' } },
    'x-kubernetes-validations': [{ rule: 'self == oldSelf' }],
  };
  const { root } = workspace({ 'crd.json': widgetCrd(spec, { kind }), 'old.json': { ...widget({}), kind } });
  const input = inputOf('new.json', { ...widget({ storageClassName: 'a' }), kind });
  expect(await said(projectOf([input], { cluster: [root] }), input)).toEqual(['cel spec']);
});

test('of the files that are named as in a catalog, only the schemas of custom kinds are taken for such', () => {
  const schema = { type: 'object' };
  const { root } = workspace({
    'apps/deployment_v1.json': schema,
    'example.com/cog_v1.json': { ...schema, default: { kind: 'List' } },
    'example.com/widget_v1.json': widgetCrd({ type: 'integer' }),
  });
  const { kinds, schemas } = suppliedBy([root], (value) => ({ ok: true, value, warnings: [] }), host);
  expect([...kinds, ...schemas].map(({ kind }) => kind)).toEqual(['Widget', 'cog']);
});

test.each([
  [{ 'widget_v1.json': '[]' }, /not the JSON schema/],
  [{ 'example.com/widget_v1.json': { type: 'object' }, 'kubeshape-sources.json': { format: 1 } }, /not a record/],
])('the catalog %j is refused', async (files, message) => {
  const input = inputOf('w.json', widget(5));
  await expect(said(projectOf([input], { crd: [workspace(files).root] }), input)).rejects.toThrow(message);
});

test.each([
  ['Chart.yaml', '{{ .a }}', true],
  ['Chart.yaml', '{}', false],
  ['values.yaml', '{{ .a }}', false],
])('beside a %s, a file in `templates` with %s is called a template: %s', async (chart, spec, expected) => {
  const text = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: ${spec}`;
  const inputs = inputsAt([workspace({ [chart]: '', 'templates/a.yaml': text }).path('templates')], host);
  const [{ issues }] = await projectOf(inputs).verdictsOn(inputs[0]);
  expect(issues[0].message.includes("chart's template")).toBe(expected);
});

test.each([
  [{ as: 'output' }, deployment(), 'required status'],
  [{ as: 'patch', apply: 'helm3' }, deployment({ spec: { replicas: -1 } }), 'range spec.replicas'],
  [{ 'ignore-code': ['type'] }, deployment({ [`${CONTAINER}.args`]: [1], 'spec.replicas': -1 }), 'range spec.replicas'],
])('with %j, %j is refused', async (config, object, expected) => {
  const input = inputOf('a.json', object);
  expect((await said(projectOf([input], config), input))[0]).toMatch(expected);
});

test('a path that is neither a file nor a folder is read as a pipe', () => {
  expect(inputsAt(['/dev/null'], host)).toMatchObject([{ isPipe: true }]);
});

test('an empty List in a folder is a dump of nothing', async () => {
  const { root } = workspace({ 'old.json': { apiVersion: 'v1', kind: 'List', items: [] } });
  expect((await projectOf([], { cluster: [root] }).prepare()).held.isEmpty).toBe(true);
});

test('a CRD that the cluster holds does not displace that of the inputs', async () => {
  const limited = (maximum) => widgetCrd({ type: 'integer', maximum });
  const { root } = workspace({ 'a.json': widget(1), 'b.json': limited(1) });
  const inputs = [inputOf('w.json', widget(5)), inputOf('crd.json', limited(9))];
  expect(await said(projectOf(inputs, { cluster: [root] }), inputs[0])).toEqual([]);
});

test('a comment that ignores a code ends with its block', async () => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata: # kubeshape-ignore: type\n  name: a\ndata:\n    a: 1\n';
  const input = textInput('a.yaml', text);
  expect(await said(projectOf([input]), input)).toEqual(['type data[a]']);
});

test('only a Namespace among the inputs has a level, whatever other objects mention', async () => {
  const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
  const input = inputOf('pod.json', { ...pod, metadata: { name: 'a', labels } });
  expect((await projectOf([input]).prepare()).declared).toBeUndefined();
});

test('an ignored issue in a list hides no fault of its object', async () => {
  const input = inputOf('a.json', deployment({ [`${CONTAINER}.args`]: [1], [`${CONTAINER}.image`]: undefined }));
  expect(await said(projectOf([input], { 'ignore-code': ['type'] }), input)).toContain(
    `required ${CONTAINER_FIELD}.image`,
  );
});

test('a broken CRD of --crd ends the run, though no object needs it', async () => {
  const { root } = workspace({ 'crd.json': widgetCrd({ type: 'strnig' }) });
  await expect(projectOf([], { crd: [root] }).prepare()).rejects.toThrow('crd.json:1');
});
