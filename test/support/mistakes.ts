/** Mistakes that the input types let through, each beside its nearest right value. */
import { changed } from './changed.js';
import { asLiterals } from './seeds.js';
import { workspace } from './workspace.js';

const named = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: 'a' }, ...rest });
const labels = { app: 'a' };
const pod = { containers: [{ name: 'a', image: 'a' }] };
const workload = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
const once = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
const cpu = { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 50 } } };
const RBAC = 'rbac.authorization.k8s.io';
const backend = { service: { name: 'a', port: { number: 80 } } };
const reading = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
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
  Ingress: named('networking.k8s.io/v1', 'Ingress', {
    spec: { rules: [{ http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
  }),
  Policy: named('networking.k8s.io/v1', 'NetworkPolicy', { spec: { ingress: [{ from: [{ podSelector: {} }] }] } }),
  Role: named(`${RBAC}/v1`, 'Role', { rules: [reading] }),
  ClusterRole: named(`${RBAC}/v1`, 'ClusterRole', { rules: [reading] }),
  Binding: named(`${RBAC}/v1`, 'ClusterRoleBinding', {
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'a' },
    subjects: [{ kind: 'ServiceAccount', name: 'a', namespace: 'a' }],
  }),
};
const [exec, httpGet] = [{ command: ['true'] }, { path: '/', port: 80 }];
const [secretKeyRef, fieldRef] = [{ name: 'a', key: 'a' }, { fieldPath: 'metadata.name' }];
const C = 'spec.containers.0';
const PATH = 'spec.rules.0.http.paths.0';
const selector = (requirement) => ({ matchExpressions: [{ key: 'a', ...requirement }] });
const tolerating = (fields) => [{ key: 'a', operator: 'Exists', ...fields }];
const variable = (fields) => [{ name: 'A', ...fields }];

/** `[base, path, a mistake, its nearest right value, where the error points (`{` is an item of a list), what it says]` */
const CAUGHT = [
  ['Deployment', 'metadata', { labels }, { name: 'b' }, 'metadata', "'name' is missing"],
  ['Pod', 'metadata', { labels }, { generateName: 'a' }, 'metadata', 'needs at least one of name, generateName'],
  [
    'Pod',
    `${C}.livenessProbe`,
    { httpGet, exec },
    { exec },
    'livenessProbe',
    'exactly one of exec, httpGet, tcpSocket, grpc',
  ],
  [
    'Pod',
    `${C}.readinessProbe`,
    { periodSeconds: 5 },
    { httpGet, periodSeconds: 5 },
    'readinessProbe',
    'exactly one of exec',
  ],
  ['Pod', `${C}.startupProbe`, {}, { httpGet }, 'startupProbe', 'exactly one of exec'],
  ['Pod', `${C}.lifecycle.preStop`, { exec, httpGet }, { exec }, 'preStop', 'exactly one of exec'],
  [
    'Pod',
    `${C}.env`,
    variable({ value: 'a', valueFrom: { secretKeyRef } }),
    variable({ value: '', valueFrom: { secretKeyRef } }),
    '{',
    'only one of value, valueFrom',
  ],
  [
    'Pod',
    `${C}.env`,
    variable({ valueFrom: { secretKeyRef, fieldRef } }),
    variable({ valueFrom: { fieldRef } }),
    'valueFrom',
    'exactly one reference',
  ],
  [
    'Pod',
    `${C}.envFrom`,
    [{ prefix: 'A' }],
    [{ secretRef: { name: 'a' } }],
    '{',
    'exactly one of configMapRef, secretRef',
  ],
  ['Pod', `${C}.resources.limits`, { memroy: 1 }, { 'example.com/gpu': 1 }, 'memroy', 'does not exist'],
  [
    'Pod',
    'spec.volumes',
    [{ name: 'a', emptyDir: {}, hostPath: { path: '/' } }],
    [{ name: 'a' }],
    '{',
    'only one source',
  ],
  [
    'Pod',
    'spec.volumes',
    [{ name: 'a', emptyDir: { sizeLimit: '1GB' } }],
    [{ name: 'a', emptyDir: { sizeLimit: '1G' } }],
    'sizeLimit',
    'StrictQuantity',
  ],
  [
    'Pod',
    'spec.securityContext.seccompProfile',
    { type: 'Localhost' },
    { type: 'RuntimeDefault' },
    'seccompProfile',
    'when type is Localhost',
  ],
  [
    'Pod',
    'spec.securityContext.seccompProfile',
    { type: 'Unconfined', localhostProfile: 'a' },
    { type: 'Localhost', localhostProfile: 'a' },
    'localhostProfile',
    'Forbidden<"with this type"',
  ],
  ['Pod', 'spec.tolerations', tolerating({ value: 'a' }), tolerating({ value: '' }), '{', 'Exists takes no value'],
  [
    'Pod',
    'spec.tolerations',
    tolerating({ effect: 'NoSchedule', tolerationSeconds: 5 }),
    tolerating({ effect: 'NoExecute', tolerationSeconds: 5 }),
    '{',
    'needs NoExecute',
  ],
  ['Deployment', 'spec.template.spec.restartPolicy', 'Never', 'Always', 'restartPolicy', '"Always"'],
  [
    'Deployment',
    'spec.template.spec.activeDeadlineSeconds',
    5,
    undefined,
    'activeDeadlineSeconds',
    'cannot have activeDeadlineSeconds',
  ],
  ['Deployment', 'spec.template.metadata', undefined, { labels }, 'template', "'metadata' is missing"],
  [
    'Deployment',
    'spec.strategy',
    { type: 'Recreate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
    { rollingUpdate: {} },
    'rollingUpdate',
    'ForbiddenWithThisType',
  ],
  ['Deployment', 'spec.strategy.rollingUpdate.maxSurge', '25', '25%', 'maxSurge', '%`'],
  ['DaemonSet', 'spec.updateStrategy.rollingUpdate.maxUnavailable', '1', 1, 'maxUnavailable', '%`'],
  ['Job', 'spec.template.spec.restartPolicy', 'Always', 'OnFailure', 'restartPolicy', '"Never" | "OnFailure"'],
  [
    'CronJob',
    'spec.jobTemplate.spec.template.spec.restartPolicy',
    undefined,
    'OnFailure',
    'spec',
    "'restartPolicy' is missing",
  ],
  ['Service', 'spec.type', 'ExternalName', 'NodePort', 'spec', 'needs externalName when type is ExternalName'],
  ['Budget', 'spec.maxUnavailable', 1, undefined, 'spec', 'only one of minAvailable, maxUnavailable'],
  [
    'Budget',
    'spec.selector',
    selector({ operator: 'In' }),
    selector({ operator: 'Exists', values: [] }),
    '{',
    'has values unless',
  ],
  [
    'Budget',
    'spec.selector',
    selector({ operator: 'Exists', values: ['a'] }),
    selector({ operator: 'In', values: ['a'] }),
    '{',
    'has values unless',
  ],
  ['Quota', 'spec.hard', { pod: 1 }, { 'count/jobs.batch': 1 }, 'pod', 'does not exist'],
  ['Range', 'spec.limits.0.max', { cpus: 1 }, { cpu: 1 }, 'cpus', 'does not exist'],
  ['Claim', 'spec.resources.requests', { size: '1Gi' }, { storage: 5 }, 'requests', 'storage'],
  ['Claim', 'spec.resources.requests.storage', '10GB', '10G', 'storage', 'a number and a unit'],
  ['Autoscaler', 'spec.metrics.0.type', 'Pods', 'Resource', '{', 'needs the field that its type names'],
  [
    'Autoscaler',
    'spec.metrics.0.resource.target.averageUtilization',
    undefined,
    80,
    'target',
    'exactly one of averageUtilization, averageValue',
  ],
  ['Ingress', `${PATH}.backend.service.port.name`, 'http', undefined, 'port', 'exactly one of name, number'],
  ['Ingress', `${PATH}.path`, undefined, '/a', '{', 'needs path when pathType is Exact or Prefix'],
  [
    'Policy',
    'spec.ingress.0.from.0.ipBlock',
    { cidr: '10.0.0.0/8' },
    undefined,
    '{',
    'cannot have both selectors and ipBlock',
  ],
  ['Role', 'rules.0.apiGroups', undefined, ['apps'], '{', 'needs apiGroups and resources'],
  ['ClusterRole', 'rules.0.nonResourceURLs', ['/a'], undefined, '{', 'or else nonResourceURLs'],
  ['Binding', 'subjects.0.apiGroup', RBAC, '', '{', 'no apiGroup if it is a ServiceAccount'],
  ['Binding', 'roleRef.kind', 'Role', 'ClusterRole', 'kind', '"ClusterRole"'],
];

/** A type that refused these would also refuse right programs. docs/types.md lists them. */
const LEFT_TO_VALIDATE = [
  ['Pod', `${C}.resources.limits.memory`, '512MB', '512Mi'],
  ['Pod', 'spec.dnsPolicy', 'None', 'Default'],
  ['Job', 'spec.backoffLimitPerIndex', 1, undefined],
  ['Service', 'spec.ports.0.nodePort', 30080, 0],
  ['Service', 'spec.ports', undefined, [{ port: 81 }]],
  ['Ingress', 'spec', { ingressClassName: 'a' }, { defaultBackend: backend }],
  ['Policy', 'spec.ingress.0.from', [{}], [{ namespaceSelector: {} }]],
  ['Role', 'rules', [{ nonResourceURLs: ['/a'], verbs: ['get'] }], [reading]],
  ['Binding', 'subjects.0.namespace', undefined, 'b'],
];

const mistakeOf = ([base, path, wrong, right, at, says]) => ({
  wrong: changed(BASES[base], { [path]: wrong }),
  right: changed(BASES[base], { [path]: right }),
  at,
  says,
});

export const [MISTAKES, UNSEEN_MISTAKES] = [CAUGHT.map(mistakeOf), LEFT_TO_VALIDATE.map(mistakeOf)];

/** The compiler's errors for objects that are written as literals of their strict types. */
export function errorsIn(objects, settings?) {
  const program = asLiterals(objects, 'strict');
  const lines = program.split('\n');
  const output = workspace({ 'main.mts': program }).compile(['main.mts'], { skipLibCheck: true, ...settings });
  return output
    .split(/^(?=\S)/m)
    .filter(Boolean)
    .map((error) => {
      const [, line, column, message] = /^main.mts\((\d+),(\d+)\): error TS\d+: ([^]*)\n$/.exec(error);
      return { at: /^\{|\w+/.exec(lines[line - 1].slice(column - 1))[0], message };
    });
}
