/** Gives a Website its Deployment, and says in its status how that stands. */
import type { InputOf, OutputOf } from 'kubeshape';
import { readiness } from 'kubeshape/readiness';
import type { Infer } from 'kubeshape/validators';
import { Deployment } from 'kubeshape/validators/apps/v1';
import { type LiveWebsite, Website } from './website.js';

/** Both are forced server-side applies. */
export interface Api {
  apply(deployment: InputOf<'Deployment'>): Promise<OutputOf<'Deployment'>>;
  applyStatus(patch: Infer<typeof Website.status>): Promise<unknown>;
}

export async function reconcile({ apiVersion, kind, metadata, spec }: LiveWebsite, api: Api): Promise<void> {
  const { name, namespace, uid } = metadata;
  const labels = { website: name };
  const container = {
    name: 'web',
    image: spec.image,
    resources: spec.resources,
    env: [{ name: 'HOST', value: spec.host }],
  };
  const deployment = Deployment.create({
    metadata: { name, namespace, ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] },
    spec: {
      replicas: spec.replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [container] } },
    },
  });
  const { ready, reason } = readiness(await api.apply(deployment));
  await api.applyStatus(Website.status.create({ metadata: { name, namespace }, status: { ready, reason } }));
}
