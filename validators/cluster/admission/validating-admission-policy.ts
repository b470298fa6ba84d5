/** Evaluates the ValidatingAdmissionPolicies that are bound to a request, each with its parameters. */

import type {
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from 'kubeshape/input/admissionregistration/v1';
import type { Cel, Objection, PolicyInput } from '../../core/cel.js';
import { ifKnown, unguarded } from '../../core/unknown.js';
import { show } from '../../core/wording.js';
import { builtIn, NAMESPACES } from '../registry.js';
import type { Resource } from '../resource.js';
import { SCALE, scaleOf } from '../scale.js';
import { selects } from '../selectors.js';
import type { Stored } from '../store.js';
import type { Write } from '../write.js';
import { type Attributes, matchedVersion } from './matching.js';
import type { Plugin } from './plugin.js';

const POLICIES = builtIn('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy');
const BINDINGS = builtIn('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicyBinding');

const evaluators = new WeakMap<object, ReturnType<Cel['policy']>>();

interface Match {
  binding: NonNullable<ValidatingAdmissionPolicyBinding['spec']>;
  policy: NonNullable<ValidatingAdmissionPolicy['spec']>;
  /** The version of the resource in which the policy sees the request. */
  version: Resource;
}

function* matchesOf(attributes: Attributes): Generator<Match> {
  const { resource, storage } = attributes;
  // No policy can lock anyone out of the policies.
  if (resource.group === POLICIES.group && resource.kind.includes('AdmissionPolicy')) return;
  for (const { spec } of storage.list<ValidatingAdmissionPolicyBinding>(BINDINGS)) {
    const binding = spec!;
    const policy = storage.get<ValidatingAdmissionPolicy>(POLICIES, '', binding.policyName)?.spec;
    const version = policy && matchedVersion(policy.matchConstraints ?? {}, attributes);
    if (version && matchedVersion(binding.matchResources ?? {}, attributes)) yield { binding, policy, version };
  }
}

export const hasPolicyFor = (attributes: Attributes): boolean =>
  ifKnown(() => !matchesOf({ ...attributes, storage: attributes.storage.guarded() }).next().done) ?? true;

function validate(write: Write): void {
  const { run, storage } = write;
  for (const match of matchesOf(write)) {
    const { binding, policy, version } = match;
    const { policyName } = binding;
    // A partial cluster holds its bindings unvalidated.
    const validationActions = binding.validationActions ?? [];
    const say = (message: string): string => `the policy ${JSON.stringify(policyName)}: ${message}`;
    const params = paramsOf(match, write);
    if (!Array.isArray(params)) {
      // A fault in the configuration refuses, whatever the binding's actions are.
      if (params.sort === 'unknown') run.warn([], 'unchecked', say(params.message));
      else if (policy.failurePolicy !== 'Ignore') write.refuse('Invalid', [], 'policy', say(params.message));
      continue;
    }
    if (!evaluators.has(policy)) evaluators.set(policy, storage.cel().policy(policy));
    const input = inputOf(write, version);
    // CEL has its own account of unknown values, by which only an expression that reads one goes undecided.
    const inputs = params.map((one) => ({ ...input, params: one }));
    for (const objection of (run.unknowns > 0 ? unguarded(inputs) : inputs).flatMap((one) =>
      evaluators.get(policy)!(one),
    )) {
      const { sort, message, revealing, reason = 'Invalid' } = objection;
      if (sort === 'error' && policy.failurePolicy === 'Ignore') continue;
      // What an expression makes of a Secret is hidden for the object itself further on, and for parameters here.
      const isHidden = revealing === undefined || policy.paramKind?.kind === 'Secret';
      const details = { origin: policyName, revealing: isHidden ? undefined : say(revealing) };
      if (sort === 'unknown') run.warn([], 'unchecked', say(message), details);
      else if (validationActions.includes('Deny')) write.refuse(reason, [], 'policy', say(message), details);
      else if (validationActions.includes('Warn')) run.warn([], 'policy', say(message), details);
    }
  }
}

/** The policy is evaluated once for each of these. */
function paramsOf({ binding, policy: { paramKind } }: Match, write: Write): (Stored | null)[] | Objection {
  if (!paramKind || !binding.paramRef) return [null];
  const { name, selector = {}, namespace, parameterNotFoundAction } = binding.paramRef;
  const { storage } = write;
  const resource = storage.registry.find(paramKind);
  const unknown = (reason: string): Objection => ({ sort: 'unknown', message: `is not checked, since ${reason}` });
  if (!resource) return unknown(`the kind of its parameters, ${show(paramKind.kind)}, is not known`);
  const place = resource.namespaced ? (namespace ?? write.namespace) : '';
  if (resource.namespaced ? !place : namespace) {
    return { sort: 'error', message: "its binding's namespace does not fit the scope of its parameters" };
  }
  const found = name
    ? [storage.get(resource, place, name) ?? []].flat()
    : storage.list(resource, place).filter(selects(selector));
  if (found.length > 0) return found;
  const wanted = `${name ? `the ${resource.kind} ${show(name)}` : `a ${resource.kind}`}${place && ` in ${show(place)}`}`;
  if (write.isPartial) return unknown(`its parameters, ${wanted}, are not given`);
  return parameterNotFoundAction === 'Deny' ? { sort: 'error', message: `its parameters, ${wanted}, are missing` } : [];
}

function inputOf(write: Write, version: Resource): Omit<PolicyInput, 'params'> {
  const { operation, resource, object, old, storage, namespace } = write;
  const { subresource: subResource, dryRun = false, user } = write.request;
  const isScale = subResource === 'scale';
  const seen = (one: Stored): Stored =>
    isScale
      ? scaleOf(one, resource)
      : storage.read({ object: one, managedFields: [], decodedAs: resource }, version).object;
  const kindOf = (one: Resource): object => {
    const { group, version: name, kind } = isScale ? SCALE : one;
    return { group, version: name, kind };
  };
  const resourceOf = ({ group, version: name, plural }: Resource): object => ({
    group,
    version: name,
    resource: plural,
  });
  const { name } = object.metadata;
  const options = { apiVersion: 'meta.k8s.io/v1', kind: `${operation[0]}${operation.slice(1).toLowerCase()}Options` };
  return {
    object: operation === 'DELETE' ? null : seen(object),
    oldObject: old ? seen(old.object) : null,
    namespaceObject: namespace ? storage.namespace(namespace) : null,
    request: {
      name,
      namespace: resource === NAMESPACES ? name : namespace || undefined,
      operation,
      kind: kindOf(version),
      resource: resourceOf(version),
      subResource,
      requestKind: kindOf(resource),
      requestResource: resourceOf(resource),
      requestSubResource: subResource,
      userInfo: user,
      dryRun,
      options,
    },
  };
}

export const validatingAdmissionPolicy: Plugin = {
  name: 'ValidatingAdmissionPolicy',
  operations: ['CREATE', 'UPDATE', 'DELETE'],
  validate,
};
