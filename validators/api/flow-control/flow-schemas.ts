import type {
  FlowSchema,
  FlowSchemaSpec,
  NonResourcePolicyRule,
  PolicyRulesWithSubjects,
  ResourcePolicyRule,
} from 'kubeshape/input/flowcontrol/v1';
import type { Report } from '../../core/report.js';
import { decodeAlike } from '../meta/go-values.js';
import { wildcardStandsAlone } from '../meta/wildcards.js';

export function mandatorySchemasAreUnchanged({ metadata, spec }: FlowSchema, at: Report): void {
  const fixed = mandatorySpec(metadata.name);
  if (fixed && at.wellFormed && !decodeAlike(spec, fixed)) {
    at.invalid('spec', `must be the one that the server gives the FlowSchema "${metadata.name}"; choose another name`);
  } else if (!fixed && spec.matchingPrecedence === 1) {
    at.invalid(['spec', 'matchingPrecedence'], 'must be at least 2; 1 is kept for the FlowSchema "exempt"');
  }
}

function mandatorySpec(name: string | undefined): FlowSchemaSpec | undefined {
  if (name !== 'exempt' && name !== 'catch-all') return undefined;
  const groups = name === 'exempt' ? ['system:masters'] : ['system:unauthenticated', 'system:authenticated'];
  const everything: PolicyRulesWithSubjects = {
    subjects: groups.map((group) => ({ kind: 'Group', group: { name: group } })),
    resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'], clusterScope: true }],
    nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
  };
  const common = { priorityLevelConfiguration: { name }, rules: [everything] };
  if (name === 'exempt') return { ...common, matchingPrecedence: 1 };
  return { ...common, matchingPrecedence: 10_000, distinguisherMethod: { type: 'ByUser' } };
}

export function flowWildcardsStandAlone(rule: Partial<ResourcePolicyRule & NonResourcePolicyRule>, at: Report): void {
  for (const field of ['verbs', 'apiGroups', 'resources', 'namespaces', 'nonResourceURLs'] as const) {
    at.in(field, rule[field], wildcardStandsAlone);
  }
}
