/** The validation plugin, as `cdk8s synth` runs it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { deployment } from '../support/objects.js';
import { removeWorkspaces } from '../support/workspace.js';
import { installed, projectWith } from './packages.js';

afterAll(removeWorkspaces);

const [, CDK8S_YAML] = /^# cdk8s\.yaml\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'docs/ecosystem.md'), 'utf8'));
const oven = (celsius) => ({
  apiVersion: 'kitchen.example.com/v1',
  kind: 'Oven',
  metadata: { name: 'deck' },
  spec: { celsius },
});

function synth(objects, files = {}) {
  const app = `const { ApiObject, App, Chart } = require('cdk8s');
    const app = new App();
    const chart = new Chart(app, 'shop');
    for (const object of ${JSON.stringify(objects)}) new ApiObject(chart, object.kind, object);
    app.synth();`;
  const project = projectWith(['cdk8s', 'constructs'], { 'main.js': app, 'cdk8s.yaml': CDK8S_YAML, ...files });
  const args = [installed('cdk8s-cli/bin/cdk8s'), 'synth', '--check-upgrade=false', '--plugins-dir', 'plugins'];
  const { status, stdout, stderr } = project.run(process.execPath, args, { env: { HOME: project.root } });
  return { status, output: stdout + stderr };
}

test('valid objects pass, and their warnings are shown', () => {
  const { status, output } = synth([deployment({ 'spec.template.spec.serviceAccount': 'old' })]);
  expect(output).toContain('1 valid, 0 invalid, 0 skipped');
  expect(output).toMatch(/^warning: Deployment \S+ spec.template.spec.serviceAccount: /m);
  expect(status).toBe(0);
});

test('a refusal names the construct and the field, and the config file gives the custom kinds', () => {
  const config = { 'kubeshape.config.yaml': `crd: ${join(ROOT, 'examples/custom/oven-crd.yaml')}` };
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, data: { key: 'HUNTER2!' } };
  const { status, output } = synth([deployment({ 'spec.replicas': -1 }), oven(400), secret], config);
  expect(output).toMatch(/Construct Path: shop\/Deployment\n[^]*?> spec.replicas\n/);
  expect(output).toContain('only a wood oven gets hotter than 300');
  expect(output).toContain('0 valid, 3 invalid');
  expect(output).not.toContain('HUNTER2');
  expect(status).toBe(2);
});

test('a wrong property fails the synthesis without a stack trace', () => {
  const { status, output } = synth([deployment()], { 'cdk8s.yaml': CDK8S_YAML.replace('kubernetes:', 'kuberntes:') });
  expect(output).toContain('unknown option "kuberntes"');
  expect(output).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});
