import type { AggregationRule, Role, Subject } from 'kubeshape/input/rbac/v1';
import type { Report } from '../../core/report.js';
import { dnsSubdomain, labelValue, pathSegment } from '../../formats/names.js';

/** RBAC holds a prefix to the rule for whole names, which rules out "." and "..". */
export function namePrefixIsName({ metadata }: Role, at: Report): void {
  const prefix = metadata.generateName;
  if (prefix === '.' || prefix === '..') at.format(['metadata', 'generateName'], prefix, pathSegment);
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

export function serviceAccountHasDnsName({ kind, name }: Subject, at: Report): void {
  if (kind === 'ServiceAccount' && name) at.format('name', name, dnsSubdomain);
}
