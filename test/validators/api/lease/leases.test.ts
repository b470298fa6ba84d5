import { verdicts } from '../../../support/rules.js';

const metadata = { name: 'leader' };

verdicts('a Lease', { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata }, [
  ['of a second', { 'spec.leaseDurationSeconds': 1 }, 'ok'],
  ['of no time', { 'spec.leaseDurationSeconds': 0 }, 'range spec.leaseDurationSeconds'],
  ['with a strategy behind its gate', { 'spec.strategy': 'Odd' }, 'warns ignored spec.strategy'],
]);

const candidate = {
  apiVersion: 'coordination.k8s.io/v1beta1',
  kind: 'LeaseCandidate',
  metadata,
  spec: {
    leaseName: 'leader',
    binaryVersion: '1.34.0',
    emulationVersion: '1.34.0',
    strategy: 'OldestEmulationVersion',
  },
};
const OPT_IN = 'warns disabled apiVersion';

verdicts('a LeaseCandidate', candidate, [
  ['emulating an older version', { 'spec.emulationVersion': '1.9.0' }, OPT_IN],
  ['emulating a newer one', { 'spec.emulationVersion': '1.35.0' }, 'invalid spec.binaryVersion'],
  ['emulating none', { 'spec.emulationVersion': undefined }, 'required spec.emulationVersion'],
  ['the same by another strategy', { 'spec.emulationVersion': undefined, 'spec.strategy': 'example.com/any' }, OPT_IN],
  ['of a tag as version', { 'spec.binaryVersion': 'v1.34.0' }, 'format spec.binaryVersion'],
]);
