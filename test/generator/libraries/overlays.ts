// A library in the style of plain data: inferred types, `satisfies`, and overlays for each environment.
import type { strict } from 'kubeshape';
import type { Deployment, DeploymentPatch } from 'kubeshape/strict/apps/v1';
import type {
  Container,
  LimitRange,
  Namespace,
  PersistentVolumeClaim,
  PodSpec,
  Service,
} from 'kubeshape/strict/core/v1';
import type { ObjectMeta } from 'kubeshape/strict/meta/v1';
import type { Role } from 'kubeshape/strict/rbac/v1';

const ENVIRONMENTS = {
  dev: { replicas: 1, cpu: '100m', memory: '256Mi', surge: '50%', disk: '1Gi' },
  prod: { replicas: 6, cpu: '2', memory: '4Gi', surge: '25%', disk: '100Gi' },
} as const;
type Environment = keyof typeof ENVIRONMENTS;

const labels = (app: string) => ({ app, team: 'shop' });
const fromSecret = (name: string, key: string) => ({
  name: key.toUpperCase(),
  valueFrom: { secretKeyRef: { name, key } },
});
const plain = (name: string, value: string) => ({ name, value });
const check = (port: number, path?: string) => (path ? { httpGet: { path, port } } : { tcpSocket: { port } });
const sized = (environment: Environment) => {
  const { cpu, memory } = ENVIRONMENTS[environment];
  return { requests: { cpu, memory }, limits: { memory: process.env.MEMORY_LIMIT ?? memory } };
};
const scratch = { name: 'scratch', emptyDir: {} };
const reading = (...resources: string[]) =>
  resources.map((resource) => ({ apiGroups: [''], resources: [resource], verbs: ['get', 'list'] }));
const named = (name: string) => ({ name, labels: labels(name) });

const proxy = {
  name: 'proxy',
  image: 'envoy',
  imagePullPolicy: 'IfNotPresent',
  ports: [{ containerPort: 9901, protocol: 'TCP' }],
} satisfies Container;
const pod = (name: string, environment: Environment) => ({
  containers: [
    {
      name,
      image: `shop/${name}`,
      env: [plain('ENV', environment), fromSecret('db', 'url')],
      resources: sized(environment),
      readinessProbe: check(80, '/'),
      livenessProbe: { ...check(80), periodSeconds: 30 },
    },
    proxy,
  ],
  volumes: [scratch, { name: 'tls', secret: { secretName: 'tls' } }],
});

export const base = (name: string, environment: Environment) =>
  ({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: named(name),
    spec: {
      replicas: ENVIRONMENTS[environment].replicas,
      selector: { matchLabels: labels(name) },
      template: { metadata: { labels: labels(name) }, spec: pod(name, environment) },
    },
  }) satisfies Deployment;

export const surging = (web: Deployment, environment: Environment): Deployment => ({
  ...web,
  spec: {
    ...web.spec,
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: ENVIRONMENTS[environment].surge } },
  },
});
export const withPod = (web: Deployment, change: (pod: PodSpec) => PodSpec): Deployment => ({
  ...web,
  spec: { ...web.spec, template: { ...web.spec.template, spec: change(web.spec.template.spec) } },
});
export const withTag = (web: Deployment, tag: string) =>
  withPod(web, (spec) => ({
    ...spec,
    containers: spec.containers.map((one) => ({ ...one, image: `${one.image}:${tag}` })),
  }));
export const slower = (one: Container): Container => ({
  ...one,
  readinessProbe: one.readinessProbe && { ...one.readinessProbe, periodSeconds: 60 },
});
export const debugging = (one: Container): Container => ({
  ...one,
  env: one.env?.map((entry) => (entry.name === 'LOG' ? { name: entry.name, value: 'debug' } : { ...entry })),
});
export const inNamespace = <T extends { metadata: ObjectMeta }>(object: T, namespace: string): T => ({
  ...object,
  metadata: { ...object.metadata, namespace },
});
export const serviceFor = (web: Deployment): Service => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: web.metadata.name },
  spec: {
    selector: web.spec.selector.matchLabels,
    ports: web.spec.template.spec.containers
      .flatMap((one) => one.ports ?? [])
      .map(({ name, containerPort }) => ({ name, port: containerPort })),
  },
});
export const exposed = (service: Service, environment: Environment): Service => ({
  ...service,
  spec: { ...service.spec, type: environment === 'prod' ? 'LoadBalancer' : 'ClusterIP' },
});
export const role: Role = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  metadata: named('reader'),
  rules: reading('pods', 'configmaps'),
};
export const disk = (gigabytes: number): PersistentVolumeClaim => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: named('data'),
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: `${gigabytes}Gi` } } },
});
export const defaults = (environment: Environment): LimitRange => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata: named('defaults'),
  spec: { limits: [{ type: 'Container', default: sized(environment).limits }] },
});
export const scale = (name: string, replicas: number): DeploymentPatch => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { replicas, template: { spec: { containers: [{ name, resources: sized('prod') }] } } },
});

export function render(environment: Environment) {
  const namespace: Namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: environment } };
  const web: strict.apps.v1.Deployment = withTag(base('web', environment), '1.2');
  return [
    namespace,
    ...[web, serviceFor(web), role, disk(5)].map((object) => inNamespace(object, namespace.metadata.name)),
  ];
}
