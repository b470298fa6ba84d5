import { dnsLabel, qualifiedName } from '../../formats/names.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { onlyWith, valuesFitOperator } from '../meta/choices.js';
import { comparisonHasOneValue, nodeTermIsSound, requiredTermsHaveLabelValues } from './node-selectors.js';
import { labelKeysFitSelector, spreadKeysAreNew } from './placement.js';
import { tolerationChoices, valueSuitsOperator } from './tolerations.js';

const evidence = 'dry-run create on 1.17 to 1.34, and the source of 1.35';

export const nodeSelectors: Correction = {
  reason: "A node selector has terms, and a requirement's operator decides how many values it has.",
  evidence,
  definitions: {
    'core/v1.NodeSelector': {
      fields: { nodeSelectorTerms: { required: true } },
      rules: [requiredTermsHaveLabelValues],
    },
    'core/v1.NodeSelectorTerm': {
      choices: [{ in: ['matchFields'], has: { key: ['metadata.name'], operator: ['In', 'NotIn'] } }],
      rules: [nodeTermIsSound],
    },
    'core/v1.NodeSelectorRequirement': {
      fields: { key: { required: true, format: qualifiedName } },
      choices: [...valuesFitOperator, { if: { operator: ['Gt', 'Lt'] }, has: { values: true }, code: 'invalid' }],
      rules: [comparisonHasOneValue],
    },
  },
};

const affinityKeys: FieldCorrection = {
  items: { format: qualifiedName },
  gate: 'MatchLabelKeysInPodAffinity',
};

export const affinities: Correction = {
  reason: 'A term names a topology by a label, and a preference has a weight.',
  evidence,
  definitions: {
    'core/v1.{PreferredSchedulingTerm,WeightedPodAffinityTerm}': {
      fields: { weight: { required: true, min: 1, max: 100 } },
    },
    'core/v1.PodAffinityTerm': {
      fields: {
        topologyKey: { required: true, format: qualifiedName },
        namespaces: { items: { format: dnsLabel } },
        namespaceSelector: { gate: 'PodAffinityNamespaceSelector' },
        matchLabelKeys: affinityKeys,
        mismatchLabelKeys: affinityKeys,
      },
      choices: [onlyWith('labelSelector', 'matchLabelKeys', 'mismatchLabelKeys')],
      rules: [labelKeysFitSelector],
    },
  },
};

const inclusionPolicy: FieldCorrection = { gate: 'NodeInclusionPolicyInPodTopologySpread' };

export const topologySpread: Correction = {
  reason: 'A constraint names a topology and a skew, and most of its other fields came behind gates.',
  evidence,
  definitions: {
    'core/v1.TopologySpreadConstraint': {
      fields: {
        topologyKey: { required: true },
        maxSkew: { required: true, min: 1 },
        labelSelector: { unchecked: { before: 27 } },
        minDomains: { min: 1, gate: 'MinDomainsInPodTopologySpread' },
        nodeAffinityPolicy: inclusionPolicy,
        nodeTaintsPolicy: inclusionPolicy,
        matchLabelKeys: {
          items: { format: qualifiedName },
          gate: 'MatchLabelKeysInPodTopologySpread',
        },
      },
      choices: [
        onlyWith('labelSelector', 'matchLabelKeys'),
        { unless: { whenUnsatisfiable: ['DoNotSchedule'] }, has: { minDomains: false } },
      ],
      rules: [spreadKeysAreNew],
    },
  },
};

export const tolerations: Correction = {
  reason: 'A toleration matches a label-like taint. ',
  evidence,
  definitions: {
    'core/v1.Toleration': {
      fields: {
        key: { format: qualifiedName },
        operator: { oneOf: ['Equal', 'Exists'], without: 'TaintTolerationComparisonOperators' },
      },
      choices: tolerationChoices,
      rules: [valueSuitsOperator],
    },
  },
};
