/** The cluster as a library: a method for each verb, which checks its options and returns copies. */
import { toIssue } from '../core/findings.js';
import { type Result, UsageError } from '../core/issue.js';
import { checkOptions, type OptionNames } from '../core/options.js';
import { Run } from '../core/run.js';
import { OPTIONS } from '../core/target.js';
import { deepCopy, isObject } from '../core/values.js';
import { either, show } from '../core/wording.js';
import type { ApiServer } from './api-server.js';
import { type Preconditions, type Request, requestFor } from './request.js';
import type { Resource } from './resource.js';
import { startApiServer } from './start.js';
import type {
  ApplyOptions,
  Cluster,
  ClusterOptions,
  DeleteOptions,
  GetOptions,
  PatchOptions,
  Query,
  UpdateOptions,
  WriteOptions,
} from './types.js';

export const CLUSTER_OPTIONS: OptionNames<ClusterOptions> = {
  ...OPTIONS,
  objects: true,
  disableAdmissionPlugins: true,
};
const WRITE: OptionNames<WriteOptions> = { fieldManager: true, dryRun: true };
const UPDATE: OptionNames<UpdateOptions> = { ...WRITE, subresource: true };
const APPLY: OptionNames<ApplyOptions> = { ...UPDATE, force: true };
const PATCH: OptionNames<PatchOptions> = { ...UPDATE, type: true };
const DELETE: OptionNames<DeleteOptions> = {
  dryRun: true,
  gracePeriodSeconds: true,
  preconditions: true,
  propagationPolicy: true,
};
const PRECONDITIONS: OptionNames<Preconditions> = { uid: true, resourceVersion: true };
const GET: OptionNames<GetOptions> = { subresource: true };
const QUERY: OptionNames<Query> = {
  apiVersion: true,
  kind: true,
  namespace: true,
  labelSelector: true,
  fieldSelector: true,
};

const CHOICES = {
  type: ['strategic', 'merge', 'json'],
  subresource: ['status', 'scale', 'finalize', 'approval', 'ephemeralcontainers', 'resize'],
  propagationPolicy: ['Background', 'Foreground', 'Orphan'],
};

type AnyOptions = ApplyOptions & PatchOptions & DeleteOptions;

/**
 * A cluster in memory, with the default admission plugins and a garbage collector. Rejects with a `ValidationError` for
 * one of `objects` that it could not hold. `Custom` are the output types of custom kinds.
 */
export async function createCluster<Custom = never>(options: ClusterOptions = {}): Promise<Cluster<Custom>> {
  checkOptions(options, CLUSTER_OPTIONS);
  return clusterOf(await startApiServer(options, 0));
}

export function clusterOf<Custom = never>(api: ApiServer): Cluster<Custom> {
  function write(request: Request, given: AnyOptions | undefined, names: Record<string, true>): Result<unknown> {
    const { type: patchType, ...options } = checked(given, names);
    const response = api.write({ ...request, ...options, patchType });
    const { warnings } = response;
    return response.ok
      ? { ok: true, value: deepCopy(response.value), warnings }
      : { ok: false, issues: response.issues, warnings };
  }
  const cluster: { [Verb in keyof Cluster]: (...given: Parameters<Cluster[Verb]>) => unknown } = {
    create: (object, options) => write(requestFor('create', object), options, WRITE),
    replace: (object, options) => write(requestFor('update', object), options, UPDATE),
    apply: (patch, options) => write(requestFor('apply', patch), options, APPLY),
    patch: (ref, body, options) => write({ ...requestFor('patch', ref), body }, options, PATCH),
    delete: (ref, options) => write(requestFor('delete', ref), options, DELETE),
    get(ref, options) {
      const { subresource } = checked(options, GET);
      const resource = resourceOf(api, ref);
      if (subresource && !resource.hasSubresource(subresource, api.target.minor)) {
        throw new UsageError(`a ${resource.kind} has no ${subresource} subresource`);
      }
      const { namespace, name = '' } = requestFor('update', ref);
      return deepCopy(api.get(resource, namespace, name, subresource));
    },
    list(query) {
      const resource = resourceOf(api, query);
      // A query may be spread from an object or a validator, whose other fields are no options.
      if (!('metadata' in query || 'validate' in query)) checkOptions(query, QUERY);
      const { namespace, labelSelector, fieldSelector } = query;
      return deepCopy(api.list(resource, { namespace, labelSelector, fieldSelector }));
    },
  };
  return cluster as Cluster<Custom>;
}

function checked(given: AnyOptions | undefined, names: Record<string, true>): AnyOptions {
  checkOptions(given, names);
  const options: AnyOptions = isObject(given) ? given : {};
  const { fieldManager = 'any', gracePeriodSeconds = 0, preconditions } = options;
  checkOptions(preconditions, PRECONDITIONS);
  if (typeof fieldManager !== 'string' || !/^[^\p{C}]{1,128}$/u.test(fieldManager)) {
    throw new UsageError(`"fieldManager" must be 1 to 128 printable characters, not ${show(fieldManager)}`);
  }
  if (!Number.isInteger(gracePeriodSeconds)) {
    throw new UsageError(`"gracePeriodSeconds" must be a whole number, not ${show(gracePeriodSeconds)}`);
  }
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = options[name as keyof typeof CHOICES];
    if (value !== undefined && !choices.includes(value)) {
      throw new UsageError(`"${name}" must be ${either(choices, show)}, not ${show(value)}`);
    }
  }
  return options;
}

/** A read has no result to carry an issue, and an empty answer would hide a misspelt kind. */
function resourceOf(api: ApiServer, type: unknown): Resource {
  const run = new Run(api.target);
  const resource = api.registry.resolve(isObject(type) ? type : {}, run);
  if (resource) return resource;
  const { field, message } = toIssue(run.faults[0]!);
  throw new UsageError(`${field}: ${message}`);
}
