/** Installs the Website CRD, and reconciles the Websites of a namespace as they and their Deployments change. */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ApiException,
  CustomObjectsApi,
  type KubeConfig,
  KubernetesObjectApi,
  makeInformer,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node';
import { fromClient, toClient } from 'kubeshape/client-node';
import { readiness } from 'kubeshape/readiness';
import { type Api, reconcile } from './reconcile.js';
import { Website } from './website.js';

const [fieldManager, APPLY] = ['website-operator', PatchStrategy.ServerSideApply];
const [group = '', version = ''] = Website.apiVersion.split('/');

/** Resolves to the function that stops it. */
export async function startOperator(config: KubeConfig, namespace: string): Promise<() => Promise<void>> {
  const objects = KubernetesObjectApi.makeApiClient(config);
  const customs = config.makeApiClient(CustomObjectsApi);
  const api: Api = {
    apply: async (deployment) =>
      fromClient(await objects.patch(toClient(deployment), undefined, undefined, fieldManager, true, APPLY)),
    applyStatus: (body) =>
      customs.patchNamespacedCustomObjectStatus(
        {
          group,
          version,
          plural: Website.plural,
          namespace,
          name: body.metadata.name,
          body,
          fieldManager,
          force: true,
        },
        setHeaderOptions('Content-Type', APPLY),
      ),
  };

  const install = async (): Promise<boolean> =>
    readiness(fromClient(await objects.patch(toClient(Website.crd), undefined, undefined, fieldManager, true, APPLY)))
      .ready;
  while (!(await install())) await sleep(200);

  const informerOf = (apiVersion: string, kind: string, plural: string): ReturnType<typeof makeInformer> =>
    makeInformer(config, `/apis/${apiVersion}/namespaces/${namespace}/${plural}`, () =>
      objects.list(apiVersion, kind, namespace),
    );
  const websites = informerOf(Website.apiVersion, Website.kind, Website.plural);
  const informers = [websites, informerOf('apps/v1', 'Deployment', 'deployments')];

  // One at a time, each from the Website as it is by then. A Deployment has the name of its Website.
  let queue = Promise.resolve();
  function enqueue(name: string): void {
    const reconcileNow = async (): Promise<void> => {
      const website = websites.get(name, namespace);
      if (website) await reconcile(fromClient(website, Website), api);
    };
    // A Website may be deleted while it is being reconciled.
    queue = queue.then(reconcileNow).catch((error: ApiException<unknown>) => {
      if (error.code !== 404) console.error(error);
    });
  }
  for (const informer of informers) {
    for (const event of ['add', 'update'] as const) informer.on(event, ({ metadata }) => enqueue(metadata!.name!));
    informer.on('error', (error: Error) => error.name === 'AbortError' || console.error(error));
    await informer.start();
  }
  return async () => {
    for (const informer of informers) await informer.stop();
    await queue;
  };
}
