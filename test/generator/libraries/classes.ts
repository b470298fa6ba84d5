// A library in the style of builder classes, which change their objects in place, and of derived option types.
import type { DaemonSet, Deployment, StatefulSet } from 'kubeshape/strict/apps/v1';
import type { CronJob, Job, JobSpec } from 'kubeshape/strict/batch/v1';
import type {
  Affinity,
  Container,
  EnvVar,
  EnvVarSource,
  PodSpec,
  Probe,
  ResourceQuota,
  Secret,
  Service,
  ServicePort,
  ServiceSpec,
  TopologySpreadConstraint,
  Volume,
  VolumeMount,
} from 'kubeshape/strict/core/v1';
import type { ObjectMeta } from 'kubeshape/strict/meta/v1';
import type { PolicyRule, Role } from 'kubeshape/strict/rbac/v1';

export interface Sidecar extends Container {
  shareVolumes?: boolean;
}
export interface PodOptions extends Omit<PodSpec, 'containers'> {
  sidecars?: Sidecar[];
}
export interface Mount extends VolumeMount {
  secret: string;
}
export interface TaskOptions extends Pick<JobSpec, 'backoffLimit' | 'completions' | 'parallelism' | 'completionMode'> {
  schedule?: string;
}
export interface Tuned extends Deployment {
  notes?: string;
}
type Timing = Pick<Probe, 'initialDelaySeconds' | 'periodSeconds' | 'timeoutSeconds'>;
type Workload = Deployment | StatefulSet | DaemonSet;

export class PodBuilder {
  protected readonly main: Container;
  protected readonly spec: PodSpec;

  constructor(name: string, main: Omit<Container, 'name'>, { sidecars = [], ...pod }: PodOptions = {}) {
    this.main = { name, ...main };
    this.spec = { ...pod, containers: [this.main, ...sidecars] };
  }
  env(name: string, value: string | EnvVarSource): this {
    (this.main.env ??= []).push(typeof value === 'string' ? { name, value } : { name, valueFrom: value });
    return this;
  }
  setEnv(name: string, value: string): this {
    const found = this.main.env?.find((one) => one.name === name);
    if (found) found.value = value;
    return this;
  }
  health(check: Probe['httpGet'] & {}, timing: Timing = {}): this {
    this.main.readinessProbe = { httpGet: check, ...timing };
    this.main.livenessProbe = { ...this.main.readinessProbe, failureThreshold: 6 };
    return this;
  }
  tcp(port: number, timing: Omit<Probe, 'httpGet' | 'tcpSocket' | 'exec' | 'grpc'>): this {
    this.main.startupProbe = { ...timing, tcpSocket: { port } };
    return this;
  }
  mount({ secret, ...mount }: Mount): this {
    (this.spec.volumes ??= []).push({ name: mount.name, secret: { secretName: secret } });
    (this.main.volumeMounts ??= []).push(mount);
    return this;
  }
  volume(volume: Volume): this {
    this.spec.volumes = [...(this.spec.volumes ?? []), { ...volume }];
    return this;
  }
  limit(resource: string, amount: string): this {
    this.main.resources = { ...this.main.resources, limits: { ...this.main.resources?.limits, [resource]: amount } };
    return this;
  }
  spread(matchLabels: Record<string, string>, over: Partial<TopologySpreadConstraint> = {}): this {
    this.spec.topologySpreadConstraints = [
      { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway', labelSelector: { matchLabels }, ...over },
    ];
    return this;
  }
  build(): PodSpec {
    return structuredClone(this.spec);
  }
}

export class Web {
  readonly deployment: Deployment;
  readonly service: Service;
  constructor(
    metadata: ObjectMeta,
    pod: PodBuilder,
    ports: ServicePort[],
    options: Omit<ServiceSpec, 'selector' | 'ports'> = {},
  ) {
    const labels = { app: metadata.name ?? 'web' };
    this.deployment = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod.build() } },
    };
    this.service = { apiVersion: 'v1', kind: 'Service', metadata, spec: { ...options, selector: labels, ports } };
  }
  expose(): void {
    this.service.spec.type = 'LoadBalancer';
  }
  get name(): string {
    return this.deployment.metadata.name;
  }
  get firstPort(): number | undefined {
    return this.service.spec.ports?.[0]?.port;
  }
}

export function task(name: string, pod: PodBuilder, { schedule, ...options }: TaskOptions): Job | CronJob {
  const spec: JobSpec = { ...options, template: { spec: { ...pod.build(), restartPolicy: 'OnFailure' } } };
  return schedule
    ? { apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name }, spec: { schedule, jobTemplate: { spec } } }
    : { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec };
}

export function pin(workload: Workload | Job, pool: string): void {
  const pod: PodSpec = workload.spec.template.spec;
  const affinity: Affinity = {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: 'pool', operator: 'In', values: [pool] }] }],
      },
    },
  };
  pod.affinity = affinity;
  (workload.spec.template.spec.tolerations ??= []).push({
    key: 'pool',
    operator: 'Equal',
    value: pool,
    effect: 'NoSchedule',
  });
  for (const container of pod.containers)
    if (container.readinessProbe?.httpGet) container.readinessProbe.httpGet.scheme = 'HTTPS';
}

export function annotate(workload: Workload, secret: Secret): void {
  workload.spec.template.metadata.annotations = {
    ...workload.spec.template.metadata.annotations,
    secret: secret.metadata.name,
  };
}

export const configMapsOf = (pod: PodSpec): string[] =>
  (pod.volumes ?? []).flatMap((volume) => volume.configMap?.name ?? []);
export const secretsOf = (env: EnvVar[]): string[] =>
  env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef?.name ?? []);

export class RoleBuilder {
  #rules: NonNullable<Role['rules']> = [];
  allow(verbs: PolicyRule['verbs'], group: string, ...resources: string[]): this {
    this.#rules.push({ apiGroups: [group], resources, verbs });
    return this;
  }
  read(rule: Omit<PolicyRule, 'verbs'>): this {
    this.#rules.push({ ...rule, verbs: ['get'] });
    return this;
  }
  build(name: string): Role {
    return { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name }, rules: this.#rules };
  }
}

export const quota = (name: string, hard: Record<string, string>): ResourceQuota => ({
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  metadata: { name },
  spec: { hard },
});
