import { pod, specVerdicts, templateVerdicts } from '../../../support/pods.js';
import { on, verdicts } from '../../../support/rules.js';

const terms = 'affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution';
const labelSelector = { matchLabels: { app: 'web' } };
const term = (fields) => [{ topologyKey: 'zone', labelSelector, ...fields }];
const zone = { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway', labelSelector };
const spread = (fields) => ({ topologySpreadConstraints: [{ ...zone, ...fields }] });
const constraint = 'topologySpreadConstraints[0]';
const twice = { ...labelSelector, matchExpressions: [{ key: 'app', operator: 'Exists' }] };

specVerdicts('pod affinity', [
  ['no topology', { [terms]: term({ topologyKey: '' }) }, `required ${terms}[0].topologyKey`],
  ['an ill-formed namespace', { [terms]: term({ namespaces: ['a.b'] }) }, `format ${terms}[0].namespaces[0]`],
  [
    'keys without a selector',
    { [terms]: term({ labelSelector: undefined, matchLabelKeys: ['a'] }) },
    `forbidden ${terms}[0].matchLabelKeys`,
    on(31),
  ],
  [
    'keys before their gate',
    { [terms]: term({ labelSelector: undefined, matchLabelKeys: ['a'] }) },
    `warns ignored ${terms}[0].matchLabelKeys, warns suspicious ${terms}[0].labelSelector`,
    on(30),
  ],
  [
    'a key to match and mismatch',
    { [terms]: term({ matchLabelKeys: ['a'], mismatchLabelKeys: ['a'] }) },
    `invalid ${terms}[0].matchLabelKeys[0]`,
  ],
  ['a key that the selector has once', { [terms]: term({ matchLabelKeys: ['app'] }) }, 'ok'],
  [
    'a key that the selector has twice',
    { [terms]: term({ labelSelector: twice, matchLabelKeys: ['app'] }) },
    `invalid ${terms}[0].matchLabelKeys[0]`,
  ],
]);

specVerdicts('topology spread', [
  ['no skew', spread({ maxSkew: 0 }), `range ${constraint}.maxSkew`, on(18)],
  ['no skew before the gate', spread({ maxSkew: 0 }), 'warns ignored topologySpreadConstraints', on(17)],
  ['any text as the topology', spread({ topologyKey: 'a b' }), 'ok'],
  ['a constraint twice', { topologySpreadConstraints: [zone, zone] }, 'duplicate topologySpreadConstraints[1]'],
  ['a topology twice', { topologySpreadConstraints: [zone, { ...zone, whenUnsatisfiable: 'DoNotSchedule' }] }, 'ok'],
  ['minDomains as a wish', spread({ minDomains: 2 }), `forbidden ${constraint}.minDomains`, on(27)],
  ['minDomains as a demand', spread({ minDomains: 2, whenUnsatisfiable: 'DoNotSchedule' }), 'ok'],
  [
    'an ill-formed selector',
    spread({ labelSelector: { matchLabels: { app: '-' } } }),
    `format ${constraint}.labelSelector.matchLabels[app]`,
    on(27),
  ],
  [
    'an ill-formed selector, while unchecked',
    spread({ labelSelector: { matchLabels: { app: '-' } } }),
    `warns ignored ${constraint}.labelSelector.matchLabels[app]`,
    on(26),
  ],
  ["a selector's key", spread({ matchLabelKeys: ['app'] }), 'ok'],
  [
    "a selector's key, before keys were merged",
    spread({ matchLabelKeys: ['app'] }),
    `invalid ${constraint}.matchLabelKeys[0]`,
    on(33),
  ],
  ['a key twice', spread({ matchLabelKeys: ['tier', 'tier'] }), 'ok', on(33)],
]);

verdicts(
  "keys that a Pod's labels add to a selector",
  { ...pod, metadata: { name: 'web', labels: { app: 'web', tier: 'front' } } },
  [
    ['a new key', { [`spec.${terms}`]: term({ matchLabelKeys: ['tier'] }) }, 'ok'],
    [
      "an affinity's own key",
      { [`spec.${terms}`]: term({ matchLabelKeys: ['app'] }) },
      `invalid spec.${terms}[0].matchLabelKeys[0]`,
    ],
    [
      'a new key twice',
      { 'spec.topologySpreadConstraints': [{ ...zone, matchLabelKeys: ['tier', 'tier'] }] },
      `invalid spec.${constraint}.matchLabelKeys[1]`,
    ],
  ],
);

templateVerdicts("a template's labels", [
  [
    'add nothing to a selector',
    { 'metadata.labels.app': 'web', [`spec.${terms}`]: term({ matchLabelKeys: ['app'] }) },
    'ok',
  ],
]);
