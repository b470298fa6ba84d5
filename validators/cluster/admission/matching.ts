/** Which requests a policy, a binding or a webhook is about. */
import type { MatchResources, NamedRuleWithOperations } from 'kubeshape/input/admissionregistration/v1';
import { NAMESPACES } from '../registry.js';
import type { Request } from '../request.js';
import type { Resource } from '../resource.js';
import { selects } from '../selectors.js';
import type { Write } from '../write.js';

/** The part of a write that matching looks at. */
export interface Attributes extends Pick<Write, 'operation' | 'resource' | 'namespace' | 'object' | 'old' | 'storage'> {
  request: Pick<Request, 'subresource'>;
}

/** The version of the resource in which the request matches, if it does. No `resourceRules` match every resource. */
export function matchedVersion(match: MatchResources, attributes: Attributes): Resource | undefined {
  const { namespaceSelector = {}, objectSelector = {}, resourceRules = [], excludeResourceRules = [] } = match;
  const { resource, object, old, namespace, storage } = attributes;
  const versions =
    match.matchPolicy === 'Exact' ? [resource] : [resource, ...storage.registry.versionsOf(resource.key)];
  const named = (rules: NamedRuleWithOperations[]): Resource | undefined =>
    versions.find((version) => rules.some((rule) => ruleMatches(rule, version, attributes)));
  const version = resourceRules.length === 0 ? resource : named(resourceRules);
  if (!version || named(excludeResourceRules)) return undefined;
  const labelled = resource === NAMESPACES ? object : namespace && storage.namespace(namespace);
  if (labelled && !selects(namespaceSelector)(labelled)) return undefined;
  return [object, old?.object ?? object].some(selects(objectSelector)) ? version : undefined;
}

function ruleMatches(rule: NamedRuleWithOperations, resource: Resource, attributes: Attributes): boolean {
  const { apiGroups, apiVersions, operations, resources, resourceNames, scope = '*' } = rule;
  const { operation, object, request } = attributes;
  const lists = (values: readonly string[] = [], value = ''): boolean => values.includes('*') || values.includes(value);
  const isResource = (name: string): boolean => {
    const [plural = '', subresource = ''] = name.split('/');
    return lists([plural], resource.plural) && lists([subresource], request.subresource);
  };
  return (
    lists(operations, operation) &&
    lists(apiGroups, resource.group) &&
    lists(apiVersions, resource.version) &&
    lists([scope], resource.namespaced ? 'Namespaced' : 'Cluster') &&
    resources.some(isResource) &&
    (resourceNames?.includes(object.metadata.name) ?? true)
  );
}
