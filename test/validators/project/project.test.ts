import { afterAll, expect, test } from 'vitest';
import { host } from '../../../host/index.js';
import { inputsAt, Project, settingsOf, textInput } from '../../../validators/project/index.js';
import { namespaceWith } from '../../support/admission.js';
import { CONTAINER_FIELD, deployment, widget, widgetCrd } from '../../support/objects.js';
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
