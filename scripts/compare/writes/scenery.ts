/** Small objects that refer to each other by a few names, so that admission and garbage collection have work to do. */
import type { Fields } from '../../../validators/core/values.js';
import type { KubernetesObject } from '../client.js';
import type { Random } from '../random.js';

/** What each sequence is about, as the kinds that it writes. A kind that is listed twice is written twice as often. */
export const THEMES = [
  ['Pod', 'Pod', 'LimitRange', 'PersistentVolumeClaim'],
  ['Pod', 'Pod', 'ServiceAccount'],
  ['Pod', 'Pod', 'Pod', 'PriorityClass', 'RuntimeClass'],
  ['PersistentVolumeClaim', 'PersistentVolumeClaim', 'StorageClass', 'PersistentVolume'],
  ['Ingress', 'IngressClass', 'Node', 'Service'],
  ['ConfigMap', 'ConfigMap', 'Job', 'PriorityClass', 'Pod'],
  ['ConfigMap', 'Deployment', 'ReplicationController'],
  ['Deployment', 'StatefulSet', 'ReplicationController'],
];

const API_VERSIONS: Record<string, string> = {
  Deployment: 'apps/v1',
  Ingress: 'networking.k8s.io/v1',
  IngressClass: 'networking.k8s.io/v1',
  Job: 'batch/v1',
  PriorityClass: 'scheduling.k8s.io/v1',
  RuntimeClass: 'node.k8s.io/v1',
  StatefulSet: 'apps/v1',
  StorageClass: 'storage.k8s.io/v1',
};

const CLUSTER_SCOPED = /Class$|^Node$|^PersistentVolume$/;
const AMOUNTS = { cpu: ['100m', '250m', '1', '2'], memory: ['64Mi', '256Mi', '1Gi'], storage: ['1Gi', '2Gi', '5Gi'] };

export class Scenery {
  readonly #random: Random;
  /** The namespace of the sequence, and the start of its names. */
  readonly #tag: string;

  constructor(random: Random, tag: string) {
    this.#random = random;
    this.#tag = tag;
  }

  #name(): string {
    return `${this.#tag}-${this.#random.pick(['a', 'a', 'b', 'c'])}`;
  }

  #maybe<T>(probability: number, ...choices: T[]): T | undefined {
    return this.#random.chance(probability) ? this.#random.pick(choices) : undefined;
  }

  ref(kind: string): KubernetesObject {
    const name = (kind === 'ServiceAccount' && this.#maybe(0.3, 'default')) || this.#name();
    const namespace = this.#maybe(0.02, 'missing') ?? this.#tag;
    return {
      apiVersion: API_VERSIONS[kind] ?? 'v1',
      kind,
      metadata: { name, ...(!CLUSTER_SCOPED.test(kind) && { namespace }) },
    };
  }

  manifest(ref: KubernetesObject): KubernetesObject {
    const { annotations, ...content } = this.#contentOf(ref.kind);
    const finalizers = this.#maybe(0.15, ['example.com/hold']);
    const labels = this.#maybe(0.5, { tier: 'a' }, { tier: 'b' });
    return { ...ref, metadata: { ...ref.metadata, annotations, finalizers, labels } as object, ...content };
  }

  #amounts(probability: number, ...names: (keyof typeof AMOUNTS)[]): Fields | undefined {
    const entries = names
      .filter(() => this.#random.chance(0.7))
      .map((name) => [name, this.#random.pick(AMOUNTS[name])]);
    return this.#maybe(probability, Object.fromEntries(entries) as Fields);
  }

  #contentOf(kind: string): Fields {
    const random = this.#random;
    const labels = { app: 'a' };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a' }] } };
    const replicas = this.#maybe(0.6, 0, 1, 3);
    const isDefault = (key: string): unknown => this.#maybe(0.4, { [`${key}.kubernetes.io/is-default-class`]: 'true' });
    const volume = {
      accessModes: ['ReadWriteOnce'],
      storageClassName: this.#maybe(0.5, this.#name(), this.#name(), ''),
    };
    const storage = random.pick(AMOUNTS.storage);
    const contents: Record<string, () => Fields> = {
      ConfigMap: () => ({ data: this.#maybe(0.7, { a: '1' }, { b: '2' }) }),
      Deployment: () => ({ spec: { replicas, selector: { matchLabels: labels }, template } }),
      StatefulSet: () => ({
        spec: {
          replicas,
          selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['b', 'a'] }] },
          template,
        },
      }),
      ReplicationController: () => ({ spec: { replicas, template } }),
      Job: () => ({ spec: { template: { spec: { ...template.spec, restartPolicy: 'Never' } } } }),
      Pod: () => ({ annotations: this.#maybe(0.03, { 'kubernetes.io/config.mirror': 'a' }), spec: this.#podSpec() }),
      LimitRange: () => ({ spec: { limits: [this.#limit(), ...(this.#maybe(0.3, [this.#limit()]) ?? [])] } }),
      ServiceAccount: () => ({
        annotations: this.#maybe(0.3, { 'kubernetes.io/enforce-mountable-secrets': 'true' }),
        automountServiceAccountToken: this.#maybe(0.4, true, false),
        imagePullSecrets: this.#maybe(0.4, [{ name: 'pull' }]),
        secrets: this.#maybe(0.4, [{ name: 'key' }]),
      }),
      PriorityClass: () => ({
        value: random.pick([0, 5, 5, 9]),
        globalDefault: this.#maybe(0.4, true),
        preemptionPolicy: this.#maybe(0.2, 'Never'),
      }),
      RuntimeClass: () => ({
        handler: 'a',
        overhead: this.#maybe(0.5, { podFixed: { cpu: '100m' } }),
        scheduling: this.#maybe(0.7, {
          nodeSelector: this.#maybe(0.5, { zone: 'a' }),
          tolerations: this.#tolerations(),
        }),
      }),
      StorageClass: () => ({
        annotations: isDefault('storageclass'),
        provisioner: 'a.io/a',
        allowVolumeExpansion: this.#maybe(0.7, true, true, false),
      }),
      PersistentVolumeClaim: () => ({
        annotations: this.#maybe(0.1, { 'volume.beta.kubernetes.io/storage-class': this.#name() }),
        spec: { ...volume, resources: { requests: { storage } } },
      }),
      PersistentVolume: () => ({ spec: { ...volume, capacity: { storage }, hostPath: { path: '/a' } } }),
      IngressClass: () => ({ annotations: isDefault('ingressclass'), spec: { controller: 'a.io/a' } }),
      Ingress: () => ({
        annotations: this.#maybe(0.2, { 'kubernetes.io/ingress.class': 'a' }),
        spec: {
          ingressClassName: this.#maybe(0.3, 'a', this.#name()),
          defaultBackend: { service: { name: 'a', port: { number: 80 } } },
        },
      }),
      Node: () => ({
        spec: {
          taints: this.#maybe(0.5, [
            {
              key: random.pick(['a', 'node.kubernetes.io/not-ready']),
              effect: random.pick(['NoSchedule', 'NoExecute']),
            },
          ]),
        },
      }),
      Service: () => ({
        spec: {
          type: random.pick(['ClusterIP', 'NodePort', 'LoadBalancer']),
          ports: [{ port: 80, nodePort: this.#maybe(0.4, 30000, 30001) }],
        },
      }),
    };
    return contents[kind]!();
  }

  #podSpec(): Fields {
    const container = (name: string): Fields => ({
      name,
      image: 'a',
      resources: { requests: this.#amounts(0.3, 'cpu', 'memory'), limits: this.#amounts(0.25, 'cpu', 'memory') },
      envFrom: this.#maybe(0.15, [{ secretRef: { name: 'key' } }]),
      volumeMounts: this.#maybe(0.1, [{ name: 'own', mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }]),
    });
    return {
      containers: [container('a'), ...(this.#maybe(0.3, [container('b')]) ?? [])],
      initContainers: this.#maybe(0.25, [{ ...container('first'), restartPolicy: this.#maybe(0.4, 'Always') }]),
      volumes: [this.#random.pick([{ name: 'own' }, { name: 'own' }, { name: 'own', secret: { secretName: 'key' } }])],
      nodeName: this.#maybe(0.15, 'a'),
      serviceAccountName: this.#maybe(0.15, this.#name()),
      automountServiceAccountToken: this.#maybe(0.2, true, false),
      imagePullSecrets: this.#maybe(0.15, [{ name: this.#random.pick(['pull', 'other']) }]),
      priorityClassName: this.#maybe(0.15, this.#name(), this.#name(), 'system-node-critical'),
      priority: this.#maybe(0.05, 0, 5),
      preemptionPolicy: this.#maybe(0.05, 'Never', 'PreemptLowerPriority'),
      runtimeClassName: this.#maybe(0.15, this.#name()),
      overhead: this.#maybe(0.04, { cpu: '0.1' }, { cpu: '1' }),
      nodeSelector: this.#maybe(0.2, { zone: 'a' }, { zone: 'b' }),
      tolerations: this.#tolerations(),
    };
  }

  #tolerations(): Fields[] | undefined {
    const choices = [
      { operator: 'Exists' },
      { key: 'a', operator: 'Exists' },
      { key: 'a', operator: 'Equal', value: 'b', effect: 'NoSchedule' },
      { key: 'a', value: 'b', effect: 'NoExecute', tolerationSeconds: 5 },
      { key: 'node.kubernetes.io/not-ready', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 9 },
      { key: 'node.kubernetes.io/unreachable', operator: 'Exists', effect: 'NoSchedule' },
    ];
    return this.#maybe<Fields[]>(
      0.4,
      choices.filter(() => this.#random.chance(0.3)),
    );
  }

  #limit(): Fields {
    const type = this.#random.pick(['Container', 'Container', 'Pod', 'PersistentVolumeClaim']);
    if (type === 'PersistentVolumeClaim') return { type, min: this.#amounts(0.5, 'storage'), max: { storage: '2Gi' } };
    const amounts = (probability: number): unknown => this.#amounts(probability, 'cpu', 'memory');
    const defaults = type === 'Container' && { default: amounts(0.5), defaultRequest: amounts(0.3) };
    return {
      type,
      min: amounts(0.2),
      max: amounts(0.3),
      ...defaults,
      maxLimitRequestRatio: this.#maybe(0.15, { cpu: '2.5' }),
    };
  }
}
