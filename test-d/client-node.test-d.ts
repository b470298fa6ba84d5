import type * as k8s from '@kubernetes/client-node';
import type { input, output } from 'kubeshape';
import { fromClient, toClient } from 'kubeshape/client-node';
import { RoleBinding } from 'kubeshape/validators/rbac/v1';
import { expectAssignable, expectError, expectNotAssignable, expectType } from 'tsd';

declare const apps: k8s.AppsV1Api;
declare const objects: k8s.KubernetesObjectApi;
declare const deployment: input.apps.v1.Deployment;
declare const patch: input.apps.v1.DeploymentPatch;
declare const binding: k8s.V1RoleBinding;
const namespace = 'default';

expectAssignable<k8s.V1Deployment>(toClient(deployment));
expectNotAssignable<k8s.V1Service>(toClient(deployment));
expectError(toClient({ metadata: {} }));

// `expectType` would lend its own type to the result, so these are read without one.
const echoed = fromClient(toClient(deployment));
expectType<output.apps.v1.Deployment>(echoed);
export const apply = async (): Promise<output.apps.v1.Deployment> => fromClient(await objects.patch(toClient(patch)));

export async function calls() {
  const live = fromClient(await apps.createNamespacedDeployment({ namespace, body: toClient(deployment) }));
  expectType<output.apps.v1.Deployment>(live);
  await apps.replaceNamespacedDeployment({ namespace, name: 'web', body: toClient(live) });
  expectType<output.apps.v1.DeploymentList>(fromClient(await apps.listNamespacedDeployment({ namespace })));
  expectType<output.apps.v1.Deployment>(fromClient(await objects.patch(toClient(patch))));
  expectType<output.apps.v1.Deployment>(fromClient(await objects.create(toClient(deployment))));
}

// The client's RoleBinding and ClusterRoleBinding are one type, so the caller says which is meant.
expectType<output.rbac.v1.RoleBinding>(fromClient(binding, RoleBinding));
expectType<output.rbac.v1.RoleBinding>(fromClient<output.rbac.v1.RoleBinding>(binding));
export const assigned: output.rbac.v1.RoleBinding = fromClient(binding);
