import { verdicts } from '../../../support/rules.js';

const budget = {
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web' },
  spec: { minAvailable: 1 },
};
const expression = (requirement) => ({ 'spec.selector.matchExpressions': [{ key: 'app', ...requirement }] });
const at = 'spec.selector.matchExpressions[0]';

verdicts('label selectors', budget, [
  ['In with values', expression({ operator: 'In', values: ['web'] }), 'ok'],
  ['In without values', expression({ operator: 'In' }), `required ${at}.values`],
  ['Exists without values', expression({ operator: 'Exists', values: [] }), 'ok'],
  ['Exists with values', expression({ operator: 'Exists', values: ['web'] }), `forbidden ${at}.values`],
  ['an unknown operator', expression({ operator: 'Is', values: ['web'] }), `enum ${at}.operator`],
  ['an ill-formed value', expression({ operator: 'In', values: ['a b'] }), `format ${at}.values[0]`],
  ['an ill-formed key', { 'spec.selector.matchLabels': { 'a b': 'c' } }, 'format spec.selector.matchLabels[a b]'],
]);
