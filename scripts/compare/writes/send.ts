/** Sends one request to a real server, or to a cluster in memory. */
import {
  type Request as ApiRequest,
  type ApiServer,
  type Response,
  requestFor,
} from '../../../validators/cluster/index.js';
import type { PathKey } from '../../../validators/core/issue.js';
import type { Client, KubernetesObject, Reply } from '../client.js';

export type Verb = 'create' | 'replace' | 'apply' | 'strategic' | 'merge' | 'json' | 'delete';

type Options = 'subresource' | 'force' | 'dryRun' | 'preconditions' | 'propagationPolicy' | 'gracePeriodSeconds';

export interface Request extends Pick<ApiRequest, Options> {
  verb: Verb;
  body?: unknown;
  fieldManager: string;
  /** Where the object was changed. */
  at?: PathKey[] | undefined;
  /** It is a manifest that was accepted before, sent again as it was. */
  isResent?: true;
}

const CONTENT_TYPES = {
  apply: 'application/apply-patch+yaml',
  strategic: 'application/strategic-merge-patch+json',
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
};

const ADMIN = { username: 'admin', uid: '1', groups: ['system:masters', 'system:authenticated'] };

/** `ref` names the object. */
export async function sendToServer(client: Client, ref: KubernetesObject, request: Request): Promise<Reply> {
  const { verb, body, fieldManager, force, subresource, dryRun } = request;
  const { preconditions, propagationPolicy, gracePeriodSeconds } = request;
  const collection = await client.collectionOf(ref);
  if (!collection) return { status: 404, body: {}, warnings: [] };
  const path = `${collection}/${encodeURIComponent(ref.metadata!.name!)}${subresource ? `/${subresource}` : ''}`;
  const query = `?fieldValidation=Strict&fieldManager=${fieldManager}${dryRun ? '&dryRun=All' : ''}`;
  const reply =
    verb === 'delete'
      ? client.request('DELETE', path, {
          preconditions,
          propagationPolicy,
          gracePeriodSeconds,
          ...(dryRun && { dryRun: ['All'] }),
        })
      : verb === 'create'
        ? client.request('POST', collection + query, body)
        : verb === 'replace'
          ? client.request('PUT', path + query, body)
          : client.request(
              'PATCH',
              path + query + (force && verb === 'apply' ? '&force=true' : ''),
              body,
              CONTENT_TYPES[verb],
            );
  // A request that makes the server panic ends its connection.
  return reply.catch(() => ({ status: 503, body: {}, warnings: [] }));
}

export function sendInMemory(api: ApiServer, ref: KubernetesObject, { verb, body, ...options }: Request): Response {
  const isPatch = verb === 'strategic' || verb === 'merge' || verb === 'json';
  const request = requestFor(isPatch ? 'patch' : verb === 'replace' ? 'update' : verb, ref);
  // What goes over HTTP loses its `undefined` values.
  const json: unknown = body === undefined ? undefined : JSON.parse(JSON.stringify(body));
  return api.write({ ...request, ...options, body: json, user: ADMIN, ...(isPatch && { patchType: verb }) });
}

export async function removeFromServer(client: Client, ref: KubernetesObject): Promise<void> {
  const fieldManager = 'cleaner';
  await sendToServer(client, ref, { verb: 'merge', body: { metadata: { finalizers: null } }, fieldManager });
  await sendToServer(client, ref, {
    verb: 'delete',
    gracePeriodSeconds: 0,
    propagationPolicy: 'Background',
    fieldManager,
  });
}
