/** The generated JSON Schema, in the language server behind most YAML editors. */
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { EditorClient, YAML_LANGUAGE_SERVER } from '../../scripts/compare/editor/client.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

const text = `# yaml-language-server: $schema=k8s/manifests.schema.json
apiVersion: v1
kind: Service
metadata:
  name: Shop
  creationTimestamp: null
spec:
  type: Nodeport
  ports:
    - port: 80
      
---
# yaml-language-server: $schema=k8s/manifests.schema.json
apiVersion: kitchen.example.com/v1
kind: Oven
metadata: {name: deck}
spec:
  celsius: 900
  feul: gas
`;

const project = workspace({ 'app.yaml': text });
const at = (method, line, character) => client.request(method, 'app.yaml', { position: { line, character } });
let [client, diagnostics] = [];

beforeAll(async () => {
  project.kubeshape(['generate', '--out', 'k8s', '--kubernetes', '1.34', '--crd', join(ROOT, 'examples/custom')]);
  client = await EditorClient.start(project.root, { server: YAML_LANGUAGE_SERVER });
  diagnostics = await client.write('app.yaml', text);
});

afterAll(() => (client.stop(), removeWorkspaces()));

test('errors, by the kind of each document', () => {
  expect(diagnostics.map(({ range, message }) => `${range.start.line} ${message}`)).toEqual([
    expect.stringMatching(/^7 .*"NodePort"/),
    expect.stringMatching(/^4 Must be .*lower-case/),
    expect.stringMatching(/^17 .*500/),
    expect.stringMatching(/^18 .*feul/),
  ]);
});

test('completion of fields and values', async () => {
  const labels = async (line, character) => (await at('completion', line, character)).items.map(({ label }) => label);
  expect(await labels(10, 6)).toContain('targetPort');
  expect(await labels(10, 6)).not.toContain('celsius');
  expect(await labels(7, 8)).toContain('LoadBalancer');
});

test('hover', async () => {
  expect((await at('hover', 17, 4)).contents.value).toContain('The temperature to hold');
});

test('an object and a list are completed with their first line, though they may be null', async () => {
  await client.write('pod.yaml', `${text.split('\n')[0]}\napiVersion: v1\nkind: Pod\nspec:\n  `);
  const { items } = await client.request('completion', 'pod.yaml', { position: { line: 4, character: 2 } });
  const inserted = Object.fromEntries(items.map(({ label, insertText }) => [label, insertText]));
  expect(inserted).toMatchObject({
    affinity: expect.stringMatching(/^affinity:\n /),
    volumes: expect.stringMatching(/^volumes:\n +- /),
  });
});
