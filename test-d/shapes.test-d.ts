import type { input, Manifest, output } from 'kubeshape';
import type {
  Deployment,
  DeploymentList,
  DeploymentPatch,
  DeploymentSpec,
  StatefulSetSpec,
} from 'kubeshape/input/apps/v1';
import type { Container, ContainerPatch } from 'kubeshape/input/core/v1';
import type { DaemonSetPatch } from 'kubeshape/input/extensions/v1beta1';
import type {
  Deployment as Live,
  DeploymentList as LiveList,
  DeploymentPatch as LivePatch,
} from 'kubeshape/output/apps/v1';
import {
  expectAssignable,
  expectDeprecated,
  expectError,
  expectNotAssignable,
  expectNotDeprecated,
  expectType,
} from 'tsd';

declare const spec: DeploymentSpec;
declare const live: Live;
const head = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' } } as const;

// Input
expectAssignable<input.apps.v1.Deployment>({ ...head, spec });
expectNotAssignable<Deployment>(head);
expectNotAssignable<Deployment>({ ...head, kind: 'ReplicaSet' as const, spec });
expectError<Deployment>({ ...head, spec, status: {} });
expectAssignable<Container>({
  name: 'a',
  image: 'a',
  imagePullPolicy: 'Never',
  resources: { limits: { cpu: 1, memory: '1Gi' } },
});
expectError<Container>({ name: 'a', image: 'a', imagePullPolicy: 'Sometimes' });
expectAssignable<input.networking.v1.NetworkPolicyIngressRule>({ from: [] });
expectAssignable<DeploymentList>({
  apiVersion: 'apps/v1',
  kind: 'DeploymentList',
  items: [{ metadata: { name: 'a' }, spec }],
});

// A nested kind needs no apiVersion or kind, and a StatefulSet no serviceName.
expectAssignable<StatefulSetSpec>({
  selector: spec.selector,
  template: spec.template,
  volumeClaimTemplates: [
    {
      metadata: { name: 'data' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    },
  ],
});

// Patch
expectAssignable<DeploymentPatch>({ ...head, spec: { replicas: 3 } });
expectNotAssignable<DeploymentPatch>({ ...head, metadata: {} });
expectAssignable<ContainerPatch>({ name: 'a' });
expectNotAssignable<ContainerPatch>({ image: 'a' });

// Output
expectType<string>(live.metadata.uid);
expectType<string>(live.metadata.namespace);
expectType<number>(live.spec.replicas);
expectType<number | undefined>(live.status.readyReplicas);
expectType<string | undefined>(live.spec.template.spec.containers[0]!.resources.limits?.cpu);
expectAssignable<Live['spec']['strategy']['type']>('FromANewerServer');
expectAssignable<output.rbac.v1.Role['rules']>(null);
expectAssignable<LivePatch>({ status: {} });
expectError((live.spec.replicas = 1));
expectError(live.spec.template.spec.containers.pop());
declare const list: LiveList;
expectError(list.items[0]!.kind);
declare const node: output.core.v1.Node;
expectError(node.metadata.namespace);

// Removed kinds
declare const removed: DaemonSetPatch;
declare const current: Deployment;
declare const service: input.core.v1.ServiceSpec;
expectType<'extensions/v1beta1'>(removed.apiVersion);
expectDeprecated(service.topologyKeys);
expectNotDeprecated(current.spec);

declare const manifest: Manifest;
if (manifest.apiVersion === 'apps/v1' && manifest.kind === 'Deployment') expectType<Deployment>(manifest);
if (manifest.apiVersion === 'apps/v1' && manifest.kind === 'DeploymentList') expectAssignable<DeploymentList>(manifest);
expectType<string | undefined>(manifest.metadata?.name);
declare const deployments: DeploymentList;
expectAssignable<Manifest>(deployments);
