import { afterAll, expect, test } from 'vitest';
import { validate } from '../../dist/validators.js';
import { changed } from '../support/changed.js';
import { asLiterals, SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const named = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: 'a' }, ...rest });
const labels = { app: 'a' };
const pod = { containers: [{ name: 'a', image: 'a' }] };
const workload = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
const once = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
const cpu = { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 50 } } };
const BASES = {
  Pod: named('v1', 'Pod', { spec: pod }),
  Deployment: named('apps/v1', 'Deployment', { spec: workload }),
  DaemonSet: named('apps/v1', 'DaemonSet', { spec: workload }),
  Job: named('batch/v1', 'Job', { spec: once }),
  CronJob: named('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: once } } }),
  Service: named('v1', 'Service', { spec: { ports: [{ port: 80 }] } }),
  Budget: named('policy/v1', 'PodDisruptionBudget', { spec: { minAvailable: 1 } }),
  Quota: named('v1', 'ResourceQuota', { spec: { hard: { pods: 1 } } }),
  Range: named('v1', 'LimitRange', { spec: { limits: [{ type: 'Container' }] } }),
  Claim: named('v1', 'PersistentVolumeClaim', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  }),
  Autoscaler: named('autoscaling/v2', 'HorizontalPodAutoscaler', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, maxReplicas: 2, metrics: [cpu] },
  }),
};
const [exec, tcpSocket] = [{ command: ['true'] }, { port: 80 }];
const valueFrom = { fieldRef: { fieldPath: 'metadata.name' } };
const selector = (requirement) => ({ matchExpressions: [{ key: 'a', ...requirement }] });

/** `[base, path, a mistake, its nearest right value, the field at which the compiler points if not the last]` */
const MISTAKES = [
  ['Pod', 'metadata', { labels }, { generateName: 'a' }],
  ['Pod', 'spec.containers.0.livenessProbe', { exec, tcpSocket }, { exec }, 'tcpSocket'],
  ['Pod', 'spec.containers.0.readinessProbe', { periodSeconds: 5 }, { tcpSocket, periodSeconds: 5 }],
  ['Pod', 'spec.containers.0.env', [{ name: 'A', value: 'a', valueFrom }], [{ name: 'A', value: '', valueFrom }], '{'],
  ['Pod', 'spec.containers.0.resources.limits.memory', '512MB', '512Mi'],
  ['Pod', 'spec.containers.0.resources.limits', { memroy: 1 }, { 'example.com/gpu': 1 }, 'memroy'],
  ['Pod', 'spec.volumes', [{ name: 'a', emptyDir: {}, hostPath: { path: '/' } }], [{ name: 'a' }], '{'],
  ['Pod', 'spec.dnsPolicy', 'None', 'Default', 'spec'],
  ['Pod', 'spec.securityContext.seccompProfile', { type: 'Localhost' }, { type: 'RuntimeDefault' }],
  ['Deployment', 'spec.template.spec.restartPolicy', 'Never', 'Always'],
  ['Deployment', 'spec.template.spec.activeDeadlineSeconds', 5, undefined],
  ['Deployment', 'spec.strategy', { type: 'Recreate', rollingUpdate: {} }, { rollingUpdate: {} }, 'rollingUpdate'],
  ['Deployment', 'spec.strategy.rollingUpdate.maxSurge', '25', '25%'],
  ['DaemonSet', 'spec.updateStrategy.rollingUpdate.maxUnavailable', '1', 1],
  ['Job', 'spec.template.spec.restartPolicy', 'Always', 'OnFailure'],
  ['CronJob', 'spec.jobTemplate.spec.template.spec.restartPolicy', undefined, 'OnFailure', 'spec'],
  ['Service', 'spec.type', 'ExternalName', 'NodePort', 'spec'],
  ['Service', 'spec.ports.0.nodePort', 30080, 0, 'spec'],
  ['Budget', 'spec.maxUnavailable', 1, undefined],
  ['Budget', 'spec.selector', selector({ operator: 'In' }), selector({ operator: 'Exists', values: [] }), '{'],
  ['Quota', 'spec.hard', { pod: 1 }, { 'count/jobs.batch': 1 }, 'pod'],
  ['Range', 'spec.limits.0.max', { cpus: 1 }, { cpu: 1 }, 'cpus'],
  ['Claim', 'spec.resources.requests', { size: '1Gi' }, { storage: 5 }],
  ['Autoscaler', 'spec.metrics.0.type', 'Pods', 'Resource'],
];

const compile = (objects) => workspace({ 'main.mts': asLiterals(objects, 'strict') }).compile(['main.mts']);
const judged = (object) => validate(object, { kubernetes: '1.34' });

test('each mistake is refused by the validator, and by the compiler at its field', () => {
  const objects = MISTAKES.map(([base, path, wrong]) => changed(BASES[base], { [path]: wrong }));
  expect(objects.filter((object) => judged(object).ok)).toEqual([]);
  const lines = asLiterals(objects, 'strict').split('\n');
  const places = Array.from(compile(objects).matchAll(/^main.mts\((\d+),(\d+)\)/gm), ([, line, column]) =>
    /^\{|\w+/.exec(lines[line - 1].slice(column - 1))?.at(0),
  );
  expect(places).toEqual(MISTAKES.map(([, path, , , field]) => field ?? path.split('.').at(-1)));
});

test('the right values and the seeds compile', () => {
  const results = [...MISTAKES.map(([base, path, , right]) => changed(BASES[base], { [path]: right })), ...SEEDS].map(
    judged,
  );
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  expect(compile(results.map(({ value }) => value))).toBe('');
});

test('every strict kind is assignable to its input type, and parts can be passed around', () => {
  const program = `
    import type { Kind, InputOf, input, strict } from 'kubeshape';
    import type { Container, Probe, Volume } from 'kubeshape/strict/core/v1';
    import type { Deployment } from 'kubeshape/strict/apps/v1';
    ${[...new Set(SEEDS.map((seed) => /: (\S+) =/.exec(asLiterals([seed], 'strict'))[1].slice('strict.'.length)))]
      .map((type, i) => `export const widen${i} = (x: strict.${type}): input.${type} => x;`)
      .join('\n')}
    declare const probe: Probe, volumes: Volume[], hostPID: boolean;
    const container: Container = { name: 'a', image: 'a', livenessProbe: probe, readinessProbe: probe };
    export const spec: Deployment['spec']['template']['spec'] = { containers: [container], initContainers: [container], volumes, hostPID };
    export const any: InputOf<Kind>[] = [];`;
  const project = workspace({ 'main.mts': program });
  expect(project.compile(['main.mts'])).toBe('');
  expect(project.compile(['main.mts'], { exactOptionalPropertyTypes: true })).toBe('');
});

test("generate states a CRD's oneOf, its quantities and what it can of its CEL rules", () => {
  const text = { type: 'string' };
  const spec = {
    type: 'object',
    oneOf: [{ required: ['gas'] }, { required: ['wood'] }],
    'x-kubernetes-validations': [
      { rule: "self.mode == 'Timed' ? has(self.until) : !has(self.until)" },
      { rule: '!has(self.gas) || size(self.gas) > 1' },
      { rule: 'has(self.size) && self.mode == oldSelf.mode' },
    ],
    properties: {
      gas: text,
      wood: text,
      until: text,
      mode: { ...text, enum: ['Timed', 'Manual'], default: 'Manual' },
      size: { 'x-kubernetes-int-or-string': true, pattern: '^[0-9]+([KMGTPE]i)?$' },
    },
  };
  const version = {
    name: 'v1',
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
  };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'kilns.pots.example.com' },
    spec: {
      group: 'pots.example.com',
      scope: 'Cluster',
      names: { kind: 'Kiln', plural: 'kilns' },
      versions: [version],
    },
  };
  const program = `import type { KilnSpec } from './k8s/strict/pots/v1.js';
    export const right: KilnSpec[] = [{ gas: 'a' }, { wood: 'a', mode: 'Timed', until: 'a', size: '1Gi' }];
    ${[{}, { gas: 'a', wood: 'a' }, { gas: 'a', until: 'a' }, { gas: 'a', mode: 'Timed' }, { gas: 'a', size: '1GB' }]
      .map((wrong, i) => `// @ts-expect-error\nexport const wrong${i}: KilnSpec = ${JSON.stringify(wrong)};`)
      .join('\n')}`;
  const project = workspace({ 'crd.json': crd, 'main.mts': program });
  expect(project.kubeshape(['generate', '--out', 'k8s', '--crd', 'crd.json']).status).toBe(0);
  expect(project.compile(['main.mts'])).toBe('');
});

test("a Service's type can be chosen at run time", () => {
  const program = `import type { ServiceSpec } from 'kubeshape/strict/core/v1';
    export const any = (type: 'ClusterIP' | 'NodePort' | 'LoadBalancer'): ServiceSpec => ({ type, ports: [{ port: 80 }] });
    export const open = (type: 'NodePort' | 'LoadBalancer'): ServiceSpec => ({ type, ports: [{ port: 80, nodePort: 30080 }] });
    // @ts-expect-error
    export const not = (type: 'NodePort' | 'ClusterIP'): ServiceSpec => ({ type, ports: [{ port: 80, nodePort: 30080 }] });`;
  expect(workspace({ 'main.mts': program }).compile(['main.mts'])).toBe('');
});

test('create takes the parts of a reply, and no slip beside them', () => {
  const program = `import type { OutputOf } from 'kubeshape';
    import { Deployment, DeploymentPatch } from 'kubeshape/validators/apps/v1';
    import { Pod } from 'kubeshape/validators/core/v1';
    declare const live: OutputOf<'Deployment'>;
    const [metadata, { containers, tolerations }] = [{ name: 'a' }, live.spec.template.spec];
    Deployment.create({ metadata, spec: live.spec });
    Deployment.status.create({ metadata, status: live.status });
    DeploymentPatch.create({ metadata, spec: { template: { spec: { tolerations } } } });
    Pod.create({ metadata, spec: { containers, restartPolicy: 'Never' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, restartPolicy: 'Nevre' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, restartPolciy: 'Never' } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { tolerations } });
    // @ts-expect-error
    Pod.create({ metadata, spec: { containers, priority: metadata.name } });`;
  expect(workspace({ 'main.mts': program }).compile(['main.mts'])).toBe('');
});
