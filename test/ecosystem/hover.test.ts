/** What a TypeScript editor shows of the strict types. */
import { afterAll, describe, expect, test } from 'vitest';
import { validate } from '../../dist/validators.js';
import { asLiterals, SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';
import { keysIn, openInEditor } from './language-service.js';

afterAll(removeWorkspaces);

const KINDS =
  /^(?:Pod|Deployment|StatefulSet|CronJob|Job|Service|Ingress|NetworkPolicy|HorizontalPodAutoscaler|PodDisruptionBudget|(?:Cluster)?Role(?:Binding)?)$/;
const MAPS =
  /^(?:annotations|labels|matchLabels|nodeSelector|selector|limits|requests|overhead|options|volumeAttributes)$/;

/** Several members of a union declare these, and TypeScript then shows the text of none. docs/types.md lists them. */
const WITHOUT_HOVER = ['spec.externalName', 'spec.selector', 'updateStrategy.rollingUpdate'];

const HEAD = `import type * as apps from 'kubeshape/strict/apps/v1';
import type * as batch from 'kubeshape/strict/batch/v1';
import type * as core from 'kubeshape/strict/core/v1';
import { Deployment } from 'kubeshape/validators/apps/v1';
`;

/** `[a line with the cursor at §, what its hover says]` */
const HOVERS = [
  ['const a: apps.DeploymentSpec = { §replicas: 1 };', /desired pods[^]*@default\W+1/],
  ["const b: apps.DeploymentSpec['template']['spec'] = { §serviceAccount: 'a', containers: [] };", /@deprecated/],
  ['const c: core.Probe = { §httpGet: { port: 80 } };', /HTTP GET/],
  ['const d = (probe: core.Probe) => probe.§httpGet;', /HTTP GET/],
  ["const e: core.ServiceSpec = { §type: 'NodePort' };", /how the Service is exposed/],
  ['const f: core.ResourceRequirements = { limits: { §cpu: 1 } };', /amount/],
  ['const g: apps.DeploymentSpecPatch = { §strategy: {} };', /strategy to use/],
  ["const h: core.PersistentVolumeSpec = { §capacity: {}, accessModes: [], hostPath: { path: '/' } };", /capacity is/],
  ["Deployment.create({ metadata: { name: 'a' }, spec: { §replicas: 1 } });", /desired pods/],
];

const HANDLERS =
  'exec failureThreshold grpc httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket terminationGracePeriodSeconds timeoutSeconds';

/** `[a line with the cursor at §, all that is offered]` */
const COMPLETIONS = [
  ['const a: core.Probe = { § };', HANDLERS],
  ['const b: Partial<core.Probe> = { § };', HANDLERS],
  ['const c: core.EnvVar = { § };', 'name value valueFrom'],
  ['const d: Partial<core.EnvVar> = { § };', 'name value valueFrom'],
  ["const e: core.ServiceSpec = { type: '§' };", 'ClusterIP ExternalName LoadBalancer NodePort'],
  ["const f: batch.JobSpec = { template: { spec: { restartPolicy: '§' } } };", 'Never OnFailure'],
  ["const g: batch.JobSpecPatch = { template: { spec: { restartPolicy: '§' } } };", 'Never OnFailure'],
  ["const h: apps.DeploymentSpecPatch = { strategy: { type: '§' } };", 'Recreate RollingUpdate'],
  ['Deployment.create({ spec: { strategy: { § } } });', 'rollingUpdate type'],
];

describe.each([7, 5])('TypeScript %i', (version) => {
  async function answers(rows, ask) {
    const marked = HEAD + rows.map(([line]) => line).join('\n');
    const editor = await openInEditor(version, workspace(), marked.replaceAll('§', ''));
    const all = await Promise.all([...marked.matchAll(/§/g)].map(({ index }, i) => editor[ask](index - i)));
    editor.close();
    return all;
  }

  test('every field of a manifest has hover text', async () => {
    const seeds = SEEDS.filter(({ kind, metadata }) => KINDS.test(kind) && metadata.name);
    const program = asLiterals(
      seeds.map((seed) => validate(seed, { kubernetes: '1.34' }).value),
      'strict',
    );
    const fields = keysIn(program).filter(({ path }) => !MAPS.test(path.at(-2)) || path.at(-1).startsWith('match'));
    const editor = await openInEditor(version, workspace(), program);
    const texts = await Promise.all(fields.map(({ offset }) => editor.hover(offset)));
    editor.close();
    const bare = fields.filter((_, i) => !texts[i]).map(({ path }) => path.slice(-2).join('.'));
    expect(fields.length).toBeGreaterThan(1000);
    expect(new Set(bare)).toEqual(new Set(WITHOUT_HOVER));
  });

  test('hover text has the description, the default and the deprecation', async () => {
    expect(await answers(HOVERS, 'hover')).toEqual(HOVERS.map(([, text]) => expect.stringMatching(text)));
  });

  test("completion offers a type's fields and values, and no helper key", async () => {
    const offered = await answers(COMPLETIONS, 'completions');
    expect(offered.map((names) => names.toSorted().join(' '))).toEqual(COMPLETIONS.map(([, names]) => names));
  });
});
