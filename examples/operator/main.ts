/**
 * Installs the Website CRD, and reconciles the Websites of a namespace as they change.
 * It uses the current context of your kubeconfig, and `@kubernetes/client-node` 2 needs Node 22.
 *
 *     npx tsx examples/operator/main.ts default
 */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CustomObjectsApi,
  KubeConfig,
  KubernetesObjectApi,
  makeInformer,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node';
import { fromClient, toClient } from 'kubeshape/client-node';
import { readiness } from 'kubeshape/readiness';
import { type Api, reconcile } from './reconcile.js';
import { Website } from './website.js';

const [namespace = 'default'] = process.argv.slice(2);
const [fieldManager, APPLY] = ['website-operator', PatchStrategy.ServerSideApply];
const [group = '', version = ''] = Website.apiVersion.split('/');
const { apiVersion, kind, plural } = Website;

const config = new KubeConfig();
config.loadFromDefault();
const objects = KubernetesObjectApi.makeApiClient(config);
const customs = config.makeApiClient(CustomObjectsApi);

const api: Api = {
  apply: async (deployment) =>
    fromClient(await objects.patch(toClient(deployment), undefined, undefined, fieldManager, true, APPLY)),
  applyStatus: (body) =>
    customs.patchNamespacedCustomObjectStatus(
      { group, version, plural, namespace, name: body.metadata.name, body, fieldManager, force: true },
      setHeaderOptions('Content-Type', APPLY),
    ),
};

const install = async (): Promise<boolean> =>
  readiness(fromClient(await objects.patch(toClient(Website.crd), undefined, undefined, fieldManager, true, APPLY)))
    .ready;
while (!(await install())) await sleep(200);

const path = `/apis/${apiVersion}/namespaces/${namespace}/${plural}`;
const informer = makeInformer(config, path, () => objects.list(apiVersion, kind, namespace));
for (const event of ['add', 'update'] as const) {
  informer.on(event, (model) => void reconcile(fromClient(model, Website), api).catch(console.error));
}
informer.on('error', console.error);
await informer.start();
