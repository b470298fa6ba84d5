/** Changes on which the ways of applying differ. The unit tests hold kubeshape to them, and the live ones the real tools. */
import { changed } from './changed.js';
import { CONTAINER, CONTAINER_FIELD, deployment, widget, widgetCrd } from './objects.js';

export const service = (...ports) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web' },
  spec: { ports },
});

export const claim = (changes = {}) =>
  changed(
    {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data' },
      spec: { storageClassName: 'slow', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } },
    },
    changes,
  );

export const statefulSet = (changes = {}) => deployment({ kind: 'StatefulSet', ...changes });

/** It cannot be changed, and unlike a Job it is no hook that Helm waits for. */
export const frozen = (value, annotations = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'frozen', annotations },
  immutable: true,
  data: { value },
});

export const CRD = widgetCrd({
  type: 'object',
  properties: { size: { type: 'integer' }, colour: { type: 'string' } },
  'x-kubernetes-validations': [{ rule: '!has(oldSelf.size) || has(self.size)' }],
});

const withEnv = (...pairs) =>
  deployment({ [`${CONTAINER}.env`]: pairs.map((pair) => ({ name: pair.split('=')[0], value: pair.split('=')[1] })) });
const withVolume = (source) => deployment({ 'spec.template.spec.volumes': [{ name: 'v', ...source }] });
const withSecrets = (...secrets) => deployment({ 'spec.template.spec.imagePullSecrets': secrets });
const spread = (...whens) =>
  deployment({
    'spec.template.spec.topologySpreadConstraints': whens.map((whenUnsatisfiable) => ({
      maxSkew: 1,
      labelSelector: {},
      topologyKey: 'zone',
      whenUnsatisfiable,
    })),
  });
const budget = (matchLabels) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web' },
  spec: { minAvailable: 1, selector: { matchLabels } },
});
const [tcp, udp] = ['TCP', 'UDP'].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }));

const all = (outcome) => ({ 'client-side': outcome, 'server-side': outcome, helm3: outcome, helm4: outcome });
const patched = (outcome) => ({ 'client-side': outcome, helm3: outcome });
const split = (ofPatch, ofApply) => ({ ...all(ofApply), ...patched(ofPatch) });

/** Each has an old and a new manifest, and by way of applying `''`, `code field` of a refusal or `~code field` of a loss. */
export const CHANGES = {
  'a port gets another number': [service({ name: 'a', port: 80 }), service({ name: 'a', port: 81 }), all('')],
  'an immutable field is left out': [
    statefulSet({ 'spec.podManagementPolicy': 'Parallel' }),
    statefulSet(),
    all('immutable spec.podManagementPolicy'),
  ],
  'the strategy becomes Recreate': [
    deployment(),
    deployment({ 'spec.strategy.type': 'Recreate' }),
    split('', 'forbidden spec.strategy.rollingUpdate'),
  ],
  "a StatefulSet's strategy becomes OnDelete": [
    statefulSet(),
    statefulSet({ 'spec.updateStrategy.type': 'OnDelete' }),
    all('forbidden spec.updateStrategy.rollingUpdate'),
  ],
  'it becomes OnDelete with a null': [
    statefulSet(),
    statefulSet({ 'spec.updateStrategy': { type: 'OnDelete', rollingUpdate: null } }),
    split('', 'forbidden spec.updateStrategy.rollingUpdate'),
  ],
  'a volume gets another source': [withVolume({ configMap: { name: 'a' } }), withVolume({ emptyDir: {} }), all('')],
  'a port is added on a second protocol': [service(udp), service(tcp, udp), split('~data-loss spec.ports[1]', '')],
  'one protocol of a port is removed': [
    service(tcp, udp, { name: 'web', port: 80 }),
    service(tcp, { name: 'web', port: 80 }),
    split('~data-loss spec.ports[0]', ''),
  ],
  'the only port loses one of its protocols': [service(tcp, udp), service(tcp), split('required spec.ports', '')],
  'a second constraint is added for one topology': [
    spread('DoNotSchedule'),
    spread('ScheduleAnyway', 'DoNotSchedule'),
    split('~data-loss spec.template.spec.topologySpreadConstraints[1]', ''),
  ],
  'both copies of a variable change': [
    withEnv('A=1', 'B=1', 'A=2'),
    withEnv('A=3', 'B=3', 'A=4'),
    patched(`duplicate ${CONTAINER_FIELD}.env[2].name`),
  ],
  'one copy of a variable is removed': [
    withEnv('A=1', 'B=1', 'A=2'),
    withEnv('B=1', 'A=2'),
    patched(`~data-loss ${CONTAINER_FIELD}.env[1]`),
  ],
  'a variable is repeated': [
    withEnv('A=1'),
    withEnv('A=1', 'A=2'),
    split(`~data-loss ${CONTAINER_FIELD}.env[1]`, `duplicate ${CONTAINER_FIELD}.env[1]`),
  ],
  'an earlier item has no merge key': [
    withSecrets({ name: '' }),
    withSecrets({ name: 'a' }),
    patched('invalid spec.template.spec.imagePullSecrets'),
  ],
  'a field is misspelt': [
    deployment(),
    deployment({ 'spec.replica': 2 }),
    { ...all('unknown-field spec.replica'), helm3: '~unknown-field spec.replica' },
  ],
  "a budget's selector loses a label": [budget({ a: '1', b: '2' }), budget({ a: '1' }), all('')],
  'the manifest outgrows an annotation': [
    frozen('a', {}),
    { ...frozen('a'), metadata: { name: 'frozen', annotations: { a: '<'.repeat(50_000) } } },
    { ...all(''), 'client-side': 'too-long metadata.annotations' },
  ],
  'a claim shrinks': [
    claim(),
    claim({ 'spec.resources.requests.storage': '1Gi' }),
    all('immutable spec.resources.requests[storage]'),
  ],
  'a custom resource drops a field': [widget({ size: 1, colour: 'red' }), widget({ size: 2 }), all('')],
  'it drops one that must stay': [widget({ size: 1, colour: 'red' }), widget({ colour: 'red' }), all('cel spec')],
};

/** Only Helm 3 installs the first, and no dump shows that it had the field. */
export const MISPLACED = [1, 2].map((size) => deployment({ 'spec.resources': { size } }));

const hook = (policy, events = 'pre-install,pre-upgrade') => ({
  'helm.sh/hook': events,
  ...(policy && { 'helm.sh/hook-delete-policy': policy }),
});

/** By the annotations of both manifests, what Helm 3 and Helm 4 make of a change to a frozen ConfigMap. */
export const HOOKS = {
  'is recreated': [hook(), '', ''],
  'is gone once it has run': [hook('hook-succeeded'), '', ''],
  'is still there': [hook('hook-failed'), 'conflict metadata.name', 'immutable data'],
};
