import { pod, templateVerdicts } from '../../../support/pods.js';
import { on, verdicts } from '../../../support/rules.js';

const padded = { 'spec.containers.0.image': 'app ' };
const gated = { 'spec.nodeName': 'a', 'spec.schedulingGates': [{ name: 'quota' }] };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const scratch = { name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claim } } };
const disk = (claimName) => ({ 'spec.volumes': [scratch, { name: 'disk', persistentVolumeClaim: { claimName } }] });
const device = { ...disk('a'), 'spec.containers.0.volumeDevices': [{ name: 'scratch', devicePath: '/dev/a' }] };

verdicts('Pods', pod, [
  ['no spec', { spec: undefined }, 'required spec'],
  ['a padded image', padded, 'format spec.containers[0].image'],
  ['a node and a scheduling gate', gated, 'forbidden spec.nodeName', on(27)],
  ['a node and a scheduling gate that is dropped', gated, 'warns ignored spec.schedulingGates', on(26)],
  ['a deadline of 0', { 'spec.activeDeadlineSeconds': 0 }, 'range spec.activeDeadlineSeconds'],
  ['an empty runtime class', { 'spec.runtimeClassName': '' }, 'format spec.runtimeClassName'],
  ['an unknown preemption policy', { 'spec.preemptionPolicy': 'Often' }, 'enum spec.preemptionPolicy', on(19)],
  ['an ill-formed account by its old name', { 'spec.serviceAccount': 'Web' }, 'format spec.serviceAccount'],
  [
    'the same beside the new name',
    { 'spec.serviceAccount': 'Web', 'spec.serviceAccountName': 'web' },
    'warns deprecated spec.serviceAccount',
  ],
  ['an account by its old name', { 'spec.serviceAccount': 'web' }, 'warns deprecated spec.serviceAccount'],
  ['both names, as a server stores them', { 'spec.serviceAccount': 'web', 'spec.serviceAccountName': 'web' }, 'ok'],
  ['a claim beside an ephemeral one', disk('web-disk'), 'ok'],
  ["an ephemeral volume's claim", disk('web-scratch'), 'invalid spec.volumes[1].persistentVolumeClaim.claimName'],
  [
    'the longest name for an ephemeral claim',
    { ...disk('a'), 'metadata.name': 'a'.repeat(245) },
    'warns suspicious metadata.name',
  ],
  ['a longer one', { ...disk('a'), 'metadata.name': 'a'.repeat(246) }, 'too-long spec.volumes[0].name'],
  ['a device on an ephemeral volume', device, 'ok', on(23)],
  ['the same too early', device, 'invalid spec.containers[0].volumeDevices[0].name', on(22)],
  [
    'a mirror pod with a claim',
    {
      'metadata.annotations': { 'kubernetes.io/config.mirror': '' },
      'spec.nodeName': 'a',
      'spec.resourceClaims': [{ name: 'a', resourceClaimName: 'a' }],
    },
    'forbidden spec.resourceClaims',
  ],
]);

templateVerdicts('templates', [
  ['a padded image', padded, 'ok'],
  ['a node and a scheduling gate', gated, 'ok'],
  ['an ill-formed name', { 'metadata.name': 'A B' }, 'ok'],
  ['an ill-formed label', { 'metadata.labels.app': '-' }, 'format metadata.labels[app]'],
]);

verdicts('Bindings', { apiVersion: 'v1', kind: 'Binding', metadata: { name: 'web' }, target: { name: 'node-1' } }, [
  ['to a node', { 'target.kind': 'Node' }, 'ok'],
  ['to another kind', { 'target.kind': 'Pod' }, 'enum target.kind'],
  ['of no Pod', { 'metadata.name': undefined }, 'required metadata.name'],
  ['to nothing', { 'target.name': '' }, 'required target.name'],
]);
