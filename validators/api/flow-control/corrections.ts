import { dnsLabel, dnsSubdomain } from '../../formats/names.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { atLeastOne, tagged } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { flowWildcardsStandAlone, mandatorySchemasAreUnchanged } from './flow-schemas.js';
import { namespaceOrWildcard, nonResourceUrl, serviceAccountOrWildcard } from './formats.js';
import * as level from './priority-levels.js';

const SERVED = 'flowcontrol/{v1,v1beta*}';

const verbs: FieldCorrection = {
  required: true,
  enum: ['*', 'create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'proxy', 'update', 'watch'],
};

export const flowSchemas: Correction = {
  reason: 'A FlowSchema sends the requests of some subjects to a priority level. A precedence of 0 means the default.',
  evidence: 'dry-run create on 1.21, 1.29 and 1.34',
  definitions: {
    [`${SERVED}.FlowSchema`]: { name: dnsSubdomain, rules: [finalizersHaveDomain, mandatorySchemasAreUnchanged] },
    [`${SERVED}.FlowSchemaSpec`]: { fields: { matchingPrecedence: { min: 0, max: 10_000, default: 1000 } } },
    [`${SERVED}.FlowDistinguisherMethod`]: { fields: { type: { enum: ['ByNamespace', 'ByUser'] } } },
    [`${SERVED}.PriorityLevelConfigurationReference`]: { fields: { name: { required: true, format: dnsSubdomain } } },
    [`${SERVED}.PolicyRulesWithSubjects`]: {
      fields: { subjects: { required: true } },
      choices: [atLeastOne('resourceRules', 'nonResourceRules')],
    },
    [`${SERVED}.Subject`]: {
      fields: { kind: { enum: ['Group', 'ServiceAccount', 'User'] } },
      choices: tagged('kind', { Group: 'group', ServiceAccount: 'serviceAccount', User: 'user' }),
    },
    [`${SERVED}.{Group,User}Subject`]: { fields: { name: { required: true } } },
    [`${SERVED}.ServiceAccountSubject`]: {
      fields: {
        name: { required: true, format: serviceAccountOrWildcard },
        namespace: { required: true, format: dnsLabel },
      },
    },
    [`${SERVED}.ResourcePolicyRule`]: {
      fields: {
        verbs,
        apiGroups: { required: true },
        resources: { required: true },
        namespaces: { items: { format: namespaceOrWildcard } },
      },
      choices: [{ unless: { clusterScope: [true] }, has: { namespaces: true } }],
      rules: [flowWildcardsStandAlone],
    },
    [`${SERVED}.NonResourcePolicyRule`]: {
      fields: { verbs, nonResourceURLs: { required: true, items: { format: nonResourceUrl } } },
      rules: [flowWildcardsStandAlone],
    },
  },
};

export const priorityLevels: Correction = {
  reason:
    'One level is exempt, and the others queue or reject what exceeds their share. A count of 0 means the default.',
  evidence: 'dry-run create on 1.21, 1.29 and 1.34',
  definitions: {
    [`${SERVED}.PriorityLevelConfiguration`]: {
      name: dnsSubdomain,
      rules: [finalizersHaveDomain, level.mandatoryLevelsAreUnchanged],
    },
    [`${SERVED}.PriorityLevelConfigurationSpec`]: {
      fields: { type: { enum: ['Exempt', 'Limited'] } },
      choices: tagged('type', { Limited: 'limited' }),
    },
    'flowcontrol/{v1,v1beta2,v1beta3}.PriorityLevelConfigurationSpec': {
      choices: [{ if: { type: ['Limited'] }, has: { exempt: false } }],
    },
    [`${SERVED}.ExemptPriorityLevelConfiguration`]: {
      fields: { nominalConcurrencyShares: { min: 0, default: 0 }, lendablePercent: { min: 0, max: 100, default: 0 } },
    },
    [`${SERVED}.LimitedPriorityLevelConfiguration`]: {
      fields: {
        assuredConcurrencyShares: { min: 0, default: level.DEFAULT_SHARES },
        nominalConcurrencyShares: { min: 0, default: level.DEFAULT_SHARES },
        lendablePercent: { min: 0, max: 100, default: 0 },
        borrowingLimitPercent: { min: 0 },
      },
    },
    [`${SERVED}.LimitResponse`]: {
      fields: { type: { enum: ['Queue', 'Reject'] } },
      choices: tagged('type', { Queue: 'queuing' }),
    },
    [`${SERVED}.QueuingConfiguration`]: {
      fields: {
        queues: { min: 0, max: 10_000_000, default: level.DEFAULT_QUEUES },
        handSize: { min: 0, default: level.DEFAULT_HAND_SIZE },
        queueLengthLimit: { min: 0, default: 50 },
      },
      rules: [level.handCanBeDealt],
    },
  },
};

export const levelsWithoutShares: Correction = {
  reason: 'v1 can give a level no shares, though not yet in the release that introduced it.',
  evidence: 'dry-run create on 1.29, 1.30 and 1.34',
  definitions: {
    'flowcontrol/v1.PriorityLevelConfiguration': { invariants: [level.zeroSharesNeedNoAnnotation] },
    'flowcontrol/v1.LimitedPriorityLevelConfiguration': {
      fields: { nominalConcurrencyShares: { min: 1, before: 30 } },
    },
  },
};
