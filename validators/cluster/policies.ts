/** ValidatingAdmissionPolicies: which of them a request meets, with which parameters, and what follows. */

import type {
  MatchResources,
  NamedRuleWithOperations,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from 'kubeshape/input/admissionregistration/v1';
import { unmatchedKey } from '../api/meta/selectors.js';
import type { Cel, Objection, PolicyInput } from '../core/cel.js';
import { groupOf, type TypeMeta } from '../core/kind-facts.js';
import { Run } from '../core/run.js';
import { show } from '../core/wording.js';
import type { Request } from './admission.js';
import type { Served } from './kinds.js';
import type { State } from './state.js';
import type { Stored } from './store.js';

const POLICY = { apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingAdmissionPolicy' };
const BINDING = { ...POLICY, kind: 'ValidatingAdmissionPolicyBinding' };
const evaluators = new WeakMap<object, ReturnType<Cel['policy']>>();

/** The bindings that a request meets, each with its policy and the version of the kind in which that sees it. */
export function* bindingsFor(
  request: Request,
  state: State,
): Generator<[ValidatingAdmissionPolicyBinding, ValidatingAdmissionPolicy, Served]> {
  // No policy can lock anyone out of the policies.
  if (/^(?:Mutating|Validating)AdmissionPolicy/.test(request.object.kind) && !request.served.view.custom) return;
  for (const binding of state.all(BINDING) as unknown as ValidatingAdmissionPolicyBinding[]) {
    const { policyName, matchResources = {} } = binding.spec!;
    const policy = state.find(POLICY, '', policyName) as unknown as ValidatingAdmissionPolicy | undefined;
    const version = policy && matchedVersion(policy.spec!.matchConstraints, request, state);
    if (version && matchedVersion(matchResources, request, state)) yield [binding, policy, version];
  }
}

export function policiesAllow(request: Request, state: State, run: Run): void {
  for (const [binding, policy, version] of bindingsFor(request, state)) {
    const { policyName, validationActions } = binding.spec!;
    const { failurePolicy, paramKind } = policy.spec!;
    const say = (message: string): string => `the policy ${show(policyName)}: ${message}`;
    const params = paramsOf(paramKind, binding, request, state);
    if (!Array.isArray(params)) {
      // A fault in the configuration refuses, whatever the binding's actions are.
      if (params.sort === 'unknown') run.warn([], 'unchecked', say(params.message));
      else if (failurePolicy !== 'Ignore') run.refuse([], 'policy', say(params.message));
      continue;
    }
    if (!evaluators.has(policy)) evaluators.set(policy, state.cel().policy(policy.spec!));
    const input = inputOf(request, version, state);
    for (const { sort, message } of params.flatMap((one) => evaluators.get(policy)!({ ...input, params: one }))) {
      if (sort === 'error' && failurePolicy === 'Ignore') continue;
      if (sort === 'unknown') run.warn([], 'unchecked', say(message));
      else if (validationActions.includes('Deny')) run.refuse([], 'policy', say(message));
      else if (validationActions.includes('Warn')) run.warn([], 'policy', say(message));
    }
  }
}

function groupAndVersion(apiVersion: string): { group: string; version: string } {
  return { group: groupOf(apiVersion), version: apiVersion.slice(apiVersion.indexOf('/') + 1) };
}

/** The version of the kind in which a policy sees the request, if it sees it at all. */
function matchedVersion(match: MatchResources, request: Request, state: State): Served | undefined {
  const {
    namespaceSelector = {},
    objectSelector = {},
    resourceRules = [],
    excludeResourceRules = [],
    matchPolicy,
  } = match;
  const { served, object, old } = request;
  const versions = matchPolicy === 'Exact' ? [served] : [served, ...state.kinds.versionsOf(served, state.target.minor)];
  const named = (rules: NamedRuleWithOperations[]): Served | undefined =>
    versions.find((version) => rules.some((rule) => ruleNames(rule, version, request)));
  const version = resourceRules.length === 0 ? served : named(resourceRules);
  if (!version || named(excludeResourceRules)) return undefined;
  const selects = (selector: typeof objectSelector, one: Stored | undefined): boolean =>
    !!one && unmatchedKey(selector, one.metadata.labels) === undefined;
  const namespace = object.kind === 'Namespace' ? object : state.namespaceOf(object);
  if (namespace && !selects(namespaceSelector, namespace)) return undefined;
  return selects(objectSelector, object) || selects(objectSelector, old) ? version : undefined;
}

function ruleNames(
  rule: NamedRuleWithOperations,
  { facts }: Served,
  { operation, object, subresource }: Request,
): boolean {
  const { apiGroups, apiVersions, operations, resources, resourceNames, scope = '*' } = rule;
  const lists = (values: readonly string[] = [], value = ''): boolean => values.includes('*') || values.includes(value);
  const { group, version } = groupAndVersion(facts.apiVersion);
  const isResource = (name: string): boolean => {
    const [resource = '', below = ''] = name.split('/');
    return lists([resource], facts.plural) && lists([below], subresource);
  };
  return (
    lists(operations, operation) &&
    lists(apiGroups, group) &&
    lists(apiVersions, version) &&
    lists([scope], facts.namespaced ? 'Namespaced' : 'Cluster') &&
    resources.some(isResource) &&
    (resourceNames?.includes(object.metadata.name) ?? true)
  );
}

/** The policy is evaluated once for each. */
function paramsOf(
  kind: Partial<TypeMeta> | undefined,
  { spec }: ValidatingAdmissionPolicyBinding,
  { object }: Request,
  state: State,
): (Stored | null)[] | Objection {
  if (!kind || !spec!.paramRef) return [null];
  const { name, selector = {}, namespace, parameterNotFoundAction } = spec!.paramRef;
  const served = state.kinds.find(kind);
  const unknown = (reason: string): Objection => ({ sort: 'unknown', message: `is not checked, since ${reason}` });
  if (!served) return unknown(`the kind of its parameters, ${show(kind.kind)}, is not known`);
  const place = served.facts.namespaced ? (namespace ?? object.metadata.namespace) : '';
  if (place === undefined || (namespace && !place))
    return { sort: 'error', message: "its binding's namespace does not fit the scope of its parameters" };
  const found = state
    .all(served.facts)
    .filter(
      ({ metadata }) =>
        (metadata.namespace ?? '') === place &&
        (name ? metadata.name === name : unmatchedKey(selector, metadata.labels) === undefined),
    );
  if (found.length > 0) return found;
  const wanted = `${name ? `the ${kind.kind} ${show(name)}` : `a ${kind.kind}`}${place && ` in ${show(place)}`}`;
  if (!state.isComplete) return unknown(`its parameters, ${wanted}, are not given`);
  return parameterNotFoundAction === 'Deny' ? { sort: 'error', message: `its parameters, ${wanted}, are missing` } : [];
}

function inputOf(request: Request, version: Served, state: State): Omit<PolicyInput, 'params'> {
  const { operation, served, object, old, subresource: subResource, dryRun } = request;
  const seen = (one: Stored | undefined): Stored | null =>
    one ? state.read({ object: one, entries: [], claims: [], gates: [], decodedAs: served }, version).object : null;
  const [[kind, resource], [requestKind, requestResource]] = [version, served].map(({ facts }) => [
    { ...groupAndVersion(facts.apiVersion), kind: facts.kind },
    { ...groupAndVersion(facts.apiVersion), resource: facts.plural },
  ]) as [object[], object[]];
  const { name, namespace = object.kind === 'Namespace' ? name : undefined } = object.metadata;
  const options = { apiVersion: 'meta.k8s.io/v1', kind: `${operation[0]}${operation.slice(1).toLowerCase()}Options` };
  return {
    object: operation === 'DELETE' ? null : seen(object),
    oldObject: seen(old),
    namespaceObject: state.namespaceOf(object) ?? null,
    request: {
      name,
      namespace,
      operation,
      kind,
      resource,
      subResource,
      requestKind,
      requestResource,
      requestSubResource: subResource,
      dryRun,
      options,
    },
  };
}
