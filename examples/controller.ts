/**
 * Keeps an annotation on each Deployment of a namespace that says how its rollout stands.
 * It uses the current context of your kubeconfig, and `@kubernetes/client-node` 2 needs Node 22.
 *
 *     npx tsx examples/controller.ts bakery
 */
import {
  AppsV1Api,
  KubeConfig,
  KubernetesObjectApi,
  makeInformer,
  PatchStrategy,
  type V1Deployment,
} from '@kubernetes/client-node';
import { fromClient, toClient } from 'kubeshape/client-node';
import { readiness } from 'kubeshape/readiness';
import { Deployment, DeploymentPatch } from 'kubeshape/validators/apps/v1';

const ANNOTATION = 'example.com/ready';

const [namespace = 'default'] = process.argv.slice(2);
const config = new KubeConfig();
config.loadFromDefault();
const apps = config.makeApiClient(AppsV1Api);
const objects = KubernetesObjectApi.makeApiClient(config);

async function reconcile(model: V1Deployment): Promise<void> {
  const live = fromClient(model, Deployment);
  const { ready, reason } = readiness(live);
  const { name, annotations } = live.metadata;
  if (annotations?.[ANNOTATION] === String(ready)) return;
  const patch = DeploymentPatch.create({ metadata: { name, namespace, annotations: { [ANNOTATION]: String(ready) } } });
  await objects.patch(toClient(patch), undefined, undefined, 'readiness-example', true, PatchStrategy.ServerSideApply);
  console.log(`${name}: ${reason}`);
}

const path = `/apis/apps/v1/namespaces/${namespace}/deployments`;
const informer = makeInformer(config, path, () => apps.listNamespacedDeployment({ namespace }));
for (const event of ['add', 'update'] as const)
  informer.on(event, (model) => void reconcile(model).catch(console.error));
informer.on('error', console.error);
await informer.start();
