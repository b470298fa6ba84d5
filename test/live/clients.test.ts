/** kubectl and Helm say the same of each step, whether they talk to our server or to a real one. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../generator/paths.js';
import { DEFAULT_ADMISSION, startServer } from '../../scripts/compare/server.js';
import { Tools } from '../../scripts/compare/upgrades/tools.js';
import { serve } from '../../server/index.js';
import { connectionOf } from '../support/http.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

const real = await startServer(34, DEFAULT_ADMISSION);
const ours = await serve({ kubernetes: '1.34' });
const both = [new Tools({ connection: connectionOf(ours), bin: real.bin }), new Tools(real)];
real.startControllers();

afterAll(async () => {
  removeWorkspaces();
  for (const tools of both) tools.remove();
  await Promise.all([ours.close(), real.stop()]);
});

/** Without ages, times, revisions, addresses and temporary folders. */
const steady = (text) =>
  text
    .replace(
      /\b\d+[sm]\d*s?\b|\b10\.\d+\.\d+\.\d+|(?<=DEPLOYED: ).*|^(?:diff|---|\+\+\+) .*|(?<=(?:uid|resourceVersion|Timestamp): ).*/gm,
      '…',
    )
    .replace(/ +/g, ' ');

/** Each step is the arguments, what the output or the refusal must show, and standard input. A refusal starts with `!`. */
async function compare(tool, namespace, steps) {
  for (const [line, shown, input] of steps) {
    const args = [...line.split(' '), '-n', namespace];
    const [mine, theirs] = await Promise.all(both.map((tools) => tools.run(tool, args, input)));
    for (const { ok, stdout, stderr } of [theirs, mine]) {
      expect([ok, stdout + stderr], line).toEqual([
        !shown.startsWith('!'),
        expect.stringContaining(shown.replace(/^!/, '')),
      ]);
    }
    // The descriptions of built-in fields come from other releases.
    if (!line.startsWith('explain deploy')) expect(steady(mine.stdout), line).toBe(steady(theirs.stdout));
  }
}

const web = ({ replicas = 1, app = 'web', more = '' }) => `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: ${app}}}
  template:
    metadata: {labels: {app: ${app}}}
    spec: {containers: [{name: web, image: 'web:1'${more}}]}
`;

const CRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: kilns, kind: Kiln, shortNames: [kn]}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Shelves, type: integer, jsonPath: .spec.shelves}]
      subresources: {scale: {specReplicasPath: .spec.shelves, statusReplicasPath: .status.shelves}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {shelves: {type: integer, minimum: 1, description: How many.}}}
`;
const kiln = (shelves) => `apiVersion: example.com/v1\nkind: Kiln\nmetadata: {name: a}\nspec:\n  shelves: ${shelves}`;
const list = (item) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [item] });

test('kubectl', async () => {
  await compare('kubectl', 'shop', [
    ['create namespace shop', 'created'],
    ['create configmap a --from-literal k=1', 'created'],
    ['create configmap a', '!already exists'],
    ['create secret generic a --from-literal k=1 -o jsonpath={.data}', 'MQ=='],
    ['create job once --image job:1 --dry-run=server', 'server dry run'],
    ['apply -f -', 'created', web({ more: ', ports: [{containerPort: 80}, {containerPort: 81}]' })],
    ['apply -f -', 'configured', web({ more: ', ports: [{containerPort: 81}]' })],
    ['apply -f -', '!imagePolicy', web({ more: ', imagePolicy: Never' })],
    ['apply -f -', '!spec.selector', web({ app: 'other' })],
    [
      'apply -f -',
      '!unknown field "date"',
      list({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'b' }, date: {} }),
    ],
    ['diff -f -', '!+  replicas: 2', web({ replicas: 2 })],
    ['expose deployment web', 'exposed'],
    ['apply --server-side -f -', 'serverside-applied', web({ replicas: 2 })],
    ['scale deployment web --replicas 3', 'scaled'],
    ['apply --server-side -f -', '!conflict', web({ replicas: 2 })],
    ['apply --server-side --force-conflicts -f -', 'serverside-applied', web({ replicas: 2 })],
    ['label deploy web tier=front', 'labeled'],
    ['get all,cm,secret -o wide --show-labels', '0/2'],
    ['get deploy -l tier=front --chunk-size 1 -o jsonpath={.items[*].spec}', '"replicas":2'],
    ['get deploy missing', '!"missing" not found'],
    ['explain deploy.spec.template.spec.containers.ports', '<[]ContainerPort>'],
    ['explain deploy.spec.strategy --output plaintext-openapiv2', 'rollingUpdate'],
    ['wait deploy/web --for jsonpath={.spec.replicas}=2', 'condition met'],
    ['wait deploy/web --for condition=Available --timeout 1s', '!timed out'],
    ['auth can-i delete pods', 'yes'],
    ['apply -f -', 'created', CRD],
    ['wait crd/kilns.example.com --for condition=Established', 'condition met'],
    ['apply -f -', '!spec.shelves', kiln(0)],
    ['apply -f -', 'created', kiln(1)],
    ['apply -f -', 'configured', kiln(2)],
    ['scale kiln a --replicas 4', 'scaled'],
    ['get kilns', 'SHELVES'],
    ['explain kilns.spec', 'How many.'],
    ['delete deploy web --cascade=foreground', 'deleted'],
    ['delete namespace shop', 'deleted'],
    ['get kilns,cm -o name', ''],
  ]);
});

test.each(['helm3', 'helm4'])('%s', async (helm) => {
  const chart = workspace(
    {
      'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\nkubeVersion: ">=1.30.0"',
      'values.yaml': 'replicas: 1\napp: web',
      'crds/ovens.yaml': CRD.replaceAll('example.com', `${helm}.example.com`),
      'templates/web.yaml': web({ replicas: '{{ .Values.replicas }}', app: '{{ .Values.app }}' }),
      'templates/kiln.yaml': kiln('{{ .Values.replicas }}').replace('example.com', `${helm}.example.com`),
    },
    { linked: false },
  ).root;
  const replicasAre = (count) =>
    compare('kubectl', helm, [['get deploy -o jsonpath=<{.items[*].spec.replicas}>', `<${count}>`]]);
  await compare(helm, helm, [
    [`install shop ${chart} --create-namespace`, 'STATUS: deployed'],
    [`upgrade shop ${chart} --set replicas=3`, 'REVISION: 2'],
    [`upgrade shop ${chart} --set app=other,replicas=2`, '!spec.selector'],
  ]);
  await replicasAre(3);
  await compare(helm, helm, [['rollback shop 1', 'success']]);
  await replicasAre(1);
  await compare(helm, helm, [['uninstall shop', 'uninstalled']]);
  await replicasAre('');
});

test("the manual shows the operator's test as it is", () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  expect(read('docs/server.md')).toContain(read('examples/operator/operator.test.ts'));
});
