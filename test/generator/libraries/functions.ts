// A platform team's library in the style of small functions with declared return types.
import type { Deployment, DeploymentSpec, DeploymentStrategy, StatefulSet } from 'kubeshape/strict/apps/v1';
import type { HorizontalPodAutoscaler, MetricSpec } from 'kubeshape/strict/autoscaling/v2';
import type { CronJob, Job, JobSpec } from 'kubeshape/strict/batch/v1';
import type {
  ConfigMap,
  Container,
  EnvVar,
  PodSpec,
  PodTemplateSpec,
  Probe,
  ResourceRequirements,
  SecurityContext,
  Service,
  ServiceAccount,
  ServicePort,
  ServiceSpec,
  Toleration,
  Volume,
  VolumeMount,
} from 'kubeshape/strict/core/v1';
import type { LabelSelector, ObjectMeta } from 'kubeshape/strict/meta/v1';
import type { Ingress, IngressRule, NetworkPolicy, NetworkPolicyPeer } from 'kubeshape/strict/networking/v1';
import type { PodDisruptionBudget, PodDisruptionBudgetSpec } from 'kubeshape/strict/policy/v1';
import type { ClusterRoleBinding, PolicyRule, Role, RoleBinding, Subject } from 'kubeshape/strict/rbac/v1';
import { quantity } from 'kubeshape/validators';

export interface App {
  name: string;
  namespace: string;
  image: string;
  port?: number;
  replicas?: number;
  cpu?: string;
  memory?: string;
  env?: Record<string, string>;
  secrets?: Record<string, { name: string; key: string }>;
  labels?: Record<string, string>;
  container?: Partial<Container>;
  pod?: Partial<PodSpec>;
  probe?: Partial<Probe>;
  security?: Partial<SecurityContext>;
  serviceType?: ServiceSpec['type'];
  service?: Partial<ServiceSpec>;
  strategy?: DeploymentStrategy;
  tolerations?: Toleration[];
  hosts?: string[];
}

const labelsOf = (app: App): Record<string, string> => ({ 'app.kubernetes.io/name': app.name, ...app.labels });
const selectorOf = (app: App): LabelSelector => ({ matchLabels: { 'app.kubernetes.io/name': app.name } });
const meta = (app: App, suffix = ''): ObjectMeta => ({
  name: app.name + suffix,
  namespace: app.namespace,
  labels: labelsOf(app),
});

function environment(app: App): EnvVar[] {
  const env: EnvVar[] = Object.entries(app.env ?? {}).map(([name, value]) => ({ name, value }));
  for (const [name, secretKeyRef] of Object.entries(app.secrets ?? {})) env.push({ name, valueFrom: { secretKeyRef } });
  env.push({ name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } });
  env.push({ name: 'LOG_LEVEL', value: process.env.LOG_LEVEL });
  return env;
}

const resources = ({ cpu = '100m', memory = '128Mi' }: App): ResourceRequirements => ({
  requests: { cpu, memory },
  limits: { memory },
});
const probe = (app: App, path: string): Probe => ({ httpGet: { path, port: 'http' }, periodSeconds: 10, ...app.probe });
const hardened = (app: App): SecurityContext => ({
  allowPrivilegeEscalation: false,
  runAsNonRoot: true,
  capabilities: { drop: ['ALL'] },
  seccompProfile: { type: 'RuntimeDefault' },
  ...app.security,
});

function container(app: App): Container {
  const mounts: VolumeMount[] = [{ name: 'tmp', mountPath: '/tmp' }];
  return {
    name: app.name,
    image: app.image,
    env: environment(app),
    resources: resources(app),
    securityContext: hardened(app),
    volumeMounts: mounts,
    ...(app.port && {
      ports: [{ name: 'http', containerPort: app.port }],
      readinessProbe: probe(app, '/ready'),
      livenessProbe: { ...probe(app, '/live'), failureThreshold: 5 },
    }),
    ...app.container,
  };
}

function podSpec(app: App): PodSpec {
  const volumes: Volume[] = [{ name: 'tmp', emptyDir: {} }];
  if (app.env) volumes.push({ name: 'config', configMap: { name: app.name } });
  return {
    serviceAccountName: app.name,
    containers: [container(app)],
    volumes,
    tolerations: app.tolerations,
    ...app.pod,
  };
}

const podTemplate = (app: App): PodTemplateSpec => ({ metadata: { labels: labelsOf(app) }, spec: podSpec(app) });

export function deployment(app: App, over: Partial<DeploymentSpec> = {}): Deployment {
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: meta(app),
    spec: {
      replicas: app.replicas ?? 2,
      selector: selectorOf(app),
      strategy: app.strategy,
      template: podTemplate(app),
      ...over,
    },
  };
}

export function database(app: App, size: string): StatefulSet {
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: meta(app),
    spec: {
      serviceName: app.name,
      selector: selectorOf(app),
      template: { metadata: { labels: labelsOf(app) }, spec: podSpec(app) },
      volumeClaimTemplates: [
        {
          metadata: { name: 'data' },
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: quantity(size) } } },
        },
      ],
    },
  };
}

export function service(app: App): Service {
  const ports: ServicePort[] = [{ name: 'http', port: 80, targetPort: 'http' }];
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: meta(app),
    spec: { type: app.serviceType ?? 'ClusterIP', selector: selectorOf(app).matchLabels ?? {}, ports, ...app.service },
  };
}

export function ingress(app: App): Ingress {
  const rules: IngressRule[] = (app.hosts ?? []).map((host) => ({
    host,
    http: {
      paths: [{ path: '/', pathType: 'Prefix', backend: { service: { name: app.name, port: { name: 'http' } } } }],
    },
  }));
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: meta(app),
    spec: { rules, tls: [{ hosts: app.hosts, secretName: `${app.name}-tls` }] },
  };
}

const jobSpec = (app: App): JobSpec => ({
  backoffLimit: 2,
  template: { metadata: { labels: labelsOf(app) }, spec: { ...podSpec(app), restartPolicy: 'Never' } },
});
export const job = (app: App, over: Partial<JobSpec> = {}): Job => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: meta(app, '-migrate'),
  spec: { ...jobSpec(app), ...over },
});
export const cron = (app: App, schedule: string): CronJob => ({
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: meta(app),
  spec: { schedule, jobTemplate: { spec: jobSpec(app) } },
});

const utilization = (name: string, averageUtilization: number): MetricSpec => ({
  type: 'Resource',
  resource: { name, target: { type: 'Utilization', averageUtilization } },
});
export const autoscaler = (target: Deployment, maxReplicas: number): HorizontalPodAutoscaler => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: target.metadata,
  spec: {
    scaleTargetRef: { apiVersion: target.apiVersion, kind: target.kind, name: target.metadata.name },
    maxReplicas,
    metrics: [utilization('cpu', 70)],
  },
});
export const budget = (app: App, minAvailable: PodDisruptionBudgetSpec['minAvailable']): PodDisruptionBudget => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: meta(app),
  spec: { minAvailable, selector: selectorOf(app) },
});
export const config = (app: App): ConfigMap => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: meta(app),
  data: app.env,
});

export function rbac(app: App, rules: PolicyRule[]): [ServiceAccount, Role, RoleBinding, ClusterRoleBinding] {
  const subjects: Subject[] = [{ kind: 'ServiceAccount', name: app.name, namespace: app.namespace }];
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: meta(app) },
    { apiVersion, kind: 'Role', metadata: meta(app), rules },
    {
      apiVersion,
      kind: 'RoleBinding',
      metadata: meta(app),
      subjects,
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: app.name },
    },
    {
      apiVersion,
      kind: 'ClusterRoleBinding',
      metadata: { name: app.name },
      subjects,
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
    },
  ];
}

export function allowFrom(app: App, namespaces: string[]): NetworkPolicy {
  const from: NetworkPolicyPeer[] = namespaces.map((name) => ({
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } },
  }));
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: meta(app),
    spec: { podSelector: selectorOf(app), ingress: [{ from, ports: [{ port: app.port }] }] },
  };
}
