import type { input, StrictQuantity, Without } from 'kubeshape';
import type { Deployment, DeploymentPatch, DeploymentSpec, DeploymentStrategy } from 'kubeshape/strict/apps/v1';
import type { Job, JobPodSpec, JobSpec, JobSpecPatch } from 'kubeshape/strict/batch/v1';
import type {
  Container,
  ContainerPatch,
  EmptyDirVolumeSourcePatch,
  EnvVar,
  PodSpec,
  PodSpecPatch,
  PodTemplateSpec,
  Probe,
  ServiceSpec,
  Toleration,
  Volume,
  VolumeResourceRequirements,
} from 'kubeshape/strict/core/v1';
import type { ObjectMeta, TemplateObjectMeta } from 'kubeshape/strict/meta/v1';
import type { IngressSpec, NetworkPolicyPeer } from 'kubeshape/strict/networking/v1';
import type { PodDisruptionBudgetSpec } from 'kubeshape/strict/policy/v1';
import type { Subject } from 'kubeshape/strict/rbac/v1';
import { quantity } from 'kubeshape/validators';
import { expectAssignable, expectDeprecated, expectError, expectNotAssignable, expectType } from 'tsd';

declare const text: string;
declare const yes: boolean;
declare const web: Deployment;
declare const pod: PodSpec;
declare const template: PodTemplateSpec;
const { selector } = web.spec;
const containers = [{ name: 'a', image: 'a' }];

// A value that TypeScript has merged is taken at its word. A literal is checked.
declare const timing: Partial<Probe>;
declare const source: Omit<EnvVar, 'name'>;
declare const budget: Partial<PodDisruptionBudgetSpec>;
expectAssignable<Probe>({ tcpSocket: { port: 80 }, ...timing });
expectError<Probe>({ tcpSocket: { port: 80 }, exec: { command: [] } });
expectError<Probe>({ periodSeconds: 5 });
expectAssignable<EnvVar>({ name: 'A', ...source });
expectError<EnvVar>({ name: 'A', value: text, valueFrom: { fieldRef: { fieldPath: text } } });
expectAssignable<PodDisruptionBudgetSpec>({ minAvailable: 1, ...budget });
expectError<PodDisruptionBudgetSpec>({ minAvailable: 1, maxUnavailable: 1 });

declare const volumeSource: Without<Volume, 'name'>;
expectAssignable<Volume>({ name: text, ...volumeSource });

// An overlay maps what is there, and a helper adds a field only if it is given one.
declare const ingress: IngressSpec;
expectAssignable<IngressSpec>({ ...ingress, rules: ingress.rules?.map((rule) => ({ ...rule, host: text })) });
expectAssignable<NetworkPolicyPeer>({ podSelector: selector, ...(yes ? { namespaceSelector: selector } : {}) });

// A tag can be chosen at run time.
declare const type: ServiceSpec['type'];
declare const effect: Toleration['effect'];
expectAssignable<ServiceSpec>({ type, selector: { app: text } });
expectAssignable<ServiceSpec>({ type: yes ? 'NodePort' : 'ClusterIP', ports: [{ port: 80 }] });
expectError<ServiceSpec>({ type, ports: [{ port: 80 }] });
expectAssignable<DeploymentStrategy>({ type: yes ? 'Recreate' : 'RollingUpdate' });
expectError<DeploymentStrategy>({ type: yes ? 'Recreate' : 'RollingUpdate', rollingUpdate: {} });
expectAssignable<Subject>({ kind: yes ? 'User' : 'ServiceAccount', name: text });
expectAssignable<Toleration>({ key: text, operator: yes ? 'Equal' : 'Exists', effect });
expectError<Toleration>({ key: text, operator: 'Exists', effect, tolerationSeconds: 5 });

// A workload takes any pod that has been declared, and a Job one that says how it restarts.
expectAssignable<DeploymentSpec>({ selector, template });
expectAssignable<DeploymentSpec>({ selector, template: { metadata: {}, spec: { ...pod, restartPolicy: 'Always' } } });
expectError<DeploymentSpec>({ selector, template: { metadata: {}, spec: { ...pod, restartPolicy: 'Never' } } });
expectAssignable<PodSpec>(web.spec.template.spec);
expectAssignable<JobSpec>({ template: { spec: { ...pod, restartPolicy: 'Never' } } });
expectNotAssignable<JobPodSpec>(pod);

// Metadata
expectType<string>(web.metadata.name);
expectType<ObjectMeta>(web.metadata);
expectType<TemplateObjectMeta>(web.spec.template.metadata);
expectAssignable<Job['metadata']>(web.metadata);
expectAssignable<Job['metadata']>({ generateName: text });
expectNotAssignable<Deployment['metadata']>({ generateName: text });

// Quantities
expectType<StrictQuantity>(quantity(text));
expectAssignable<Container['resources']>({ limits: { memory: text, cpu: quantity(text) } });
expectAssignable<VolumeResourceRequirements>({ requests: { storage: quantity(text) } });
expectNotAssignable<VolumeResourceRequirements>({ requests: { storage: text } });

// Patches
declare const patch: DeploymentPatch;
declare const podPatch: PodSpecPatch;
expectAssignable<input.apps.v1.DeploymentPatch>(patch);
expectAssignable<DeploymentPatch['spec']>({ template: { spec: podPatch } });
expectAssignable<DeploymentPatch['spec']>({ template: { spec: { containers, restartPolicy: 'Always' } } });
expectError<DeploymentPatch['spec']>({ template: { spec: { containers, restartPolicy: 'Never' } } });
expectAssignable<JobSpecPatch>({ template: { spec: {} } });
expectAssignable<JobSpecPatch>({ template: { spec: { restartPolicy: 'Never' } } });
expectError<JobSpecPatch>({ template: { spec: { restartPolicy: 'Always' } } });
expectAssignable<ContainerPatch>({ name: 'a', livenessProbe: { periodSeconds: 5 }, resources: { limits: { cpu: 1 } } });
expectError<ContainerPatch>({ name: 'a', resources: { limits: { cpus: 1 } } });
expectAssignable<EmptyDirVolumeSourcePatch>({ sizeLimit: '1G' });
expectError<EmptyDirVolumeSourcePatch>({ sizeLimit: '1GB' });

expectDeprecated(web.spec.template.spec.serviceAccount);
