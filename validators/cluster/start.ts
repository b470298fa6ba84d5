/** Starts a whole cluster: its own namespaces and priority classes, and the objects that it is given. */
import { UsageError, ValidationError } from '../core/issue.js';
import { targetOf } from '../core/target.js';
import { type Fields, isObject } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import { celOnNeed } from '../crd/cel-loader.js';
import { ApiServer } from './api-server.js';
import { SYSTEM_MANAGER } from './controllers/controller.js';
import { NAMESPACES, PRIORITY_CLASSES } from './registry.js';
import { requestFor } from './request.js';
import type { Resource } from './resource.js';
import { inSeedingOrder } from './seeds.js';
import type { ClusterOptions } from './types.js';

const SYSTEM_NAMESPACES = ['default', 'kube-node-lease', 'kube-public', 'kube-system'];
const SYSTEM_PRIORITIES = { 'system-cluster-critical': 2_000_000_000, 'system-node-critical': 2_000_001_000 };

const WATCH_HISTORY = 10_000;

/** Rejects with a `ValidationError` for one of `objects` that a cluster could not hold. */
export async function startApiServer(options: ClusterOptions = {}, historySize = WATCH_HISTORY): Promise<ApiServer> {
  const { objects = [], disableAdmissionPlugins } = options;
  if (typeof objects !== 'object' || !objects?.[Symbol.iterator]) {
    throw new UsageError(`"objects" must be a list of Kubernetes objects, not ${typeOf(objects)}`);
  }
  const api = new ApiServer({
    target: targetOf(options),
    cel: await celOnNeed(),
    disableAdmissionPlugins,
    historySize,
  });
  function ensure(resource: Resource, name: string, fields?: Fields): void {
    if (api.get(resource, '', name)) return;
    const { apiVersion, kind } = resource;
    api.seed({ apiVersion, kind, metadata: { name }, ...fields }, { verb: 'create', fieldManager: SYSTEM_MANAGER });
  }

  for (const name of SYSTEM_NAMESPACES) ensure(NAMESPACES, name);
  for (const [name, value] of Object.entries(SYSTEM_PRIORITIES)) ensure(PRIORITY_CLASSES, name, { value });
  for (const object of inSeedingOrder(objects)) {
    // A namespace that holds an object exists, whether or not it is given.
    const { resource, namespace } = requestFor('apply', object);
    if (namespace && api.registry.find(resource)?.namespaced) ensure(NAMESPACES, namespace);
    const result = api.seed(object);
    if (!result.ok) throw new ValidationError(subjectOf(object), result.issues);
  }
  return api;
}

function subjectOf(object: unknown): string {
  const { kind, metadata } = isObject(object) ? object : ({} as Fields);
  const name = isObject(metadata) && metadata['name'] ? ` ${show(metadata['name'])}` : '';
  return `${typeof kind === 'string' ? kind : 'object'}${name}`;
}
