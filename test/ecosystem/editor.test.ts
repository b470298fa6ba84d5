/** The generated JSON Schema, in the language server behind most YAML editors. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { ROOT } from '../../generator/paths.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';
import { installed } from './packages.js';

const text = `# yaml-language-server: $schema=k8s/manifests.schema.json
apiVersion: v1
kind: Service
metadata:
  name: shop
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
const textDocument = { uri: pathToFileURL(project.path('app.yaml')).href };
const server = spawn(process.execPath, [installed('yaml-language-server/bin/yaml-language-server'), '--stdio']);
const connection = createMessageConnection(server.stdout, server.stdin);
const at = (method, line, character) =>
  connection.sendRequest(`textDocument/${method}`, { textDocument, position: { line, character } });
let diagnostics;

beforeAll(async () => {
  project.kubeshape(['generate', '--out', 'k8s', '--kubernetes', '1.34', '--crd', join(ROOT, 'examples/custom')]);
  const offline = {
    validate: true,
    hover: true,
    completion: true,
    schemaStore: { enable: false },
    kubernetesCRDStore: { enable: false },
  };
  connection.onRequest('workspace/configuration', ({ items }) =>
    items.map(({ section }) => (section === 'yaml' ? offline : {})),
  );
  connection.onRequest('client/registerCapability', () => null);
  diagnostics = new Promise((resolve) =>
    connection.onNotification(
      'textDocument/publishDiagnostics',
      (report) => report.diagnostics.length > 0 && resolve(report.diagnostics),
    ),
  );
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: pathToFileURL(project.root).href,
    capabilities: { workspace: { configuration: true } },
  });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { ...textDocument, languageId: 'yaml', version: 1, text },
  });
  diagnostics = await diagnostics;
});

afterAll(() => {
  connection.dispose();
  server.kill();
  removeWorkspaces();
});

test('errors, by the kind of each document', () => {
  expect(diagnostics.map(({ range, message }) => `${range.start.line} ${message}`)).toEqual([
    expect.stringMatching(/^7 .*"NodePort"/),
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
