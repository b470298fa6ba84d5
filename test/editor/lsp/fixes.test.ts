import { afterAll, describe, expect, test } from 'vitest';
import { editor, OVEN, OVEN_CRD, POD } from '../../support/editor.js';
import { removeWorkspaces } from '../../support/workspace.js';

const { client, fixes, marks } = await editor({
  'crd.yaml': OVEN_CRD,
  'plain/kustomization.yaml': 'resources: [job.yaml]',
  'base/kustomization.yaml': 'resources: [job.yaml]',
  'overlay/kustomization.yaml': 'resources: [../base]\npatches: [{path: patch.yaml}]',
});
afterAll(() => (client.stop(), removeWorkspaces()));

const titles = async (marked, name?) => Object.keys(await fixes(marked, name));
const ENV = `${POD}      env:\n        - name: A\n          value: `;
const MOUNT = `${POD}      volumeMounts: [{mountPath: /🍞, name: NAME}]\n  volumes: [{name: data}]`;
const JSON_SECRET = '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "KEY": true}';

test.each([
  ['Change to "workingDir"', `${POD}      workngDi‸r: /a # b`, `${POD}      workingDir: /a # b`],
  ['Change to "Never"', `${POD}  restartPolicy: ‸never`, `${POD}  restartPolicy: Never`],
  ['Change to "Pod"', POD.replace('Pod', 'po‸d'), POD],
  ['Change to "v1"', POD.replace('v1', 'V‸1'), POD],
  ['Change to "data"', MOUNT.replace('NAME', 'dat‸'), MOUNT.replace('NAME', 'data')],
  ['Change to "off"', `${OVEN}  celsius: 1\n  fuel: offf‸`, `${OVEN}  celsius: 1\n  fuel: "off"`],
  ['Change to "immutable"', JSON_SECRET.replace('KEY', 'imut‸able'), JSON_SECRET.replace('KEY', 'immutable')],
  ['Quote the value', `${ENV}‸1.10`, `${ENV}"1.10"`],
  ['Quote the value', `${ENV}‸yes # why`, `${ENV}"yes" # why`],
  ['Quote the value', `${ENV}‸0755`, `${ENV}"0755"`],
  ['Quote the value', `${POD}      args: [a, ‸80]`, `${POD}      args: [a, "80"]`],
  ['Remove the quotes', `${POD}      tty: "tr‸ue"`, `${POD}      tty: true`],
  ['Remove the quotes', `${OVEN}  celsius: '‸80'`, `${OVEN}  celsius: 80`],
  [
    'Ignore "range" here',
    `${POD}      ports:\n      - containerPort: ‸99999\n`.replaceAll('\n', '\r\n'),
    `${POD}      ports:\n      # kubeshape-ignore: range\n      - containerPort: 99999\n`.replaceAll('\n', '\r\n'),
  ],
])('%s: %#', async (title, marked, fixed) => {
  expect((await fixes(marked))[title]).toBe(fixed);
  expect(await marks(fixed)).toEqual([]);
});

test.each([
  ['would repeat a key', `${POD}      imag‸: nginx`, ['Ignore "unknown-field" here']],
  ['would read as another number', `${OVEN}  celsius: "0‸10"`, ['Ignore "type" here']],
  ['would replace a whole expression', OVEN_CRD.replace('self.fuel', 'self.fu‸le'), ['Ignore "cel" here']],
  ['would hide unread text', `${POD}      args: [‸`, []],
  ['would put a comment in JSON', JSON_SECRET.replace('KEY', 'z‸'), []],
  ['is for another line', `‸${POD}      imgae: nginx`, []],
])('no fix is offered that %s', async (_, marked, expected) => expect(await titles(marked)).toEqual(expected));

describe('migration', () => {
  const TITLE = 'Migrate to the version for Kubernetes 1.34';
  const JOB = `apiVersion: ‸batch/v1beta1 # nightly
kind: CronJob
metadata: {name: bake}
spec:
  schedule: "@daily"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
`;

  test('rewrites the one document', async () => {
    const other = JOB.replace('‸', '').replace('bake', 'cool');
    expect((await fixes(`${other}---\n${JOB}`))[TITLE]).toBe(
      `${other}---\n${JOB.replace('‸batch/v1beta1', 'batch/v1')}`,
    );
  });

  test('is left to the command where a kustomization has patches', async () => {
    expect(await titles(JOB, 'plain/job.yaml')).toContain(TITLE);
    expect(await titles(JOB, 'base/job.yaml')).not.toContain(TITLE);
  });
});
