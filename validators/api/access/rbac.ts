import type { AggregationRule, ClusterRoleBinding, PolicyRule, Role, Subject } from 'kubeshape/input/rbac/v1';
import type { Report } from '../../core/report.js';
import { dnsSubdomain, labelValue, pathSegment } from '../../formats/names.js';

const RBAC_GROUP = 'rbac.authorization.k8s.io';
const RESOURCE_FIELDS = ['apiGroups', 'resources', 'resourceNames'] as const;

/** RBAC holds a prefix to the rule for whole names, which rules out "." and "..". */
export function namePrefixIsName({ metadata }: Role, at: Report): void {
  const prefix = metadata.generateName;
  if (prefix === '.' || prefix === '..') at.format(['metadata', 'generateName'], prefix, pathSegment);
}

export function ruleGrantsResourcesOrUrls(rule: PolicyRule, at: Report): void {
  if (rule.nonResourceURLs?.length) {
    const field = RESOURCE_FIELDS.find((name) => rule[name]?.length);
    if (field) at.forbidden('nonResourceURLs', `cannot be set together with ${field}; write two rules`);
    return;
  }
  if (!rule.apiGroups?.length) at.required('apiGroups', 'in a rule about resources; "" names the core group');
  if (!rule.resources?.length) at.required('resources', 'unless nonResourceURLs is set');
}

export function roleGrantsNoUrls({ rules }: Role, at: Report): void {
  rules?.forEach(({ nonResourceURLs }, i) => {
    if (nonResourceURLs?.length) at.forbidden(['rules', i, 'nonResourceURLs'], 'can be used only in a ClusterRole');
  });
}

/** These selectors were checked in full before those of other kinds were. */
export function aggregationSelectsLabelValues({ clusterRoleSelectors }: AggregationRule, at: Report): void {
  if (at.minor >= 27) return;
  at.each('clusterRoleSelectors', clusterRoleSelectors, ({ matchExpressions }, at) => {
    at.each('matchExpressions', matchExpressions, ({ values }, at) => {
      values?.forEach((value, i) => at.format(['values', i], value, labelValue));
    });
  });
}

export function subjectFitsItsKind({ kind, apiGroup, name }: Subject, at: Report): void {
  if (kind === 'ServiceAccount') {
    if (name) at.format('name', name, dnsSubdomain);
    if (apiGroup) at.invalid('apiGroup', 'must be "" or left out for a ServiceAccount');
  } else if ((kind === 'User' || kind === 'Group') && apiGroup && apiGroup !== RBAC_GROUP) {
    at.invalid('apiGroup', `must be "${RBAC_GROUP}" or left out for a ${kind}`);
  }
}

export function clusterBindingAssumesNoNamespace({ roleRef, subjects }: Partial<ClusterRoleBinding>, at: Report): void {
  if (roleRef?.kind === 'Role')
    at.invalid(['roleRef', 'kind'], 'must be ClusterRole; only a RoleBinding grants a Role');
  subjects?.forEach(({ kind, namespace }, i) => {
    if (kind === 'ServiceAccount' && !namespace) {
      at.required(['subjects', i, 'namespace'], 'for a ServiceAccount in a ClusterRoleBinding');
    }
  });
}
