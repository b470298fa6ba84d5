import { verdicts } from '../../../support/rules.js';

const apiService = {
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  metadata: { name: 'v1.example.com' },
  spec: { group: 'example.com', version: 'v1', groupPriorityMinimum: 100, versionPriority: 100 },
};
const remote = { 'spec.service': { namespace: 'ops', name: 'api' } };
const trusted = { 'spec.caBundle': 'Y2E=' };
const insecure = { 'spec.insecureSkipTLSVerify': true };

verdicts('APIService', apiService, [
  ['a local one', {}, 'ok'],
  ['another name', { 'metadata.name': 'example.com' }, 'invalid metadata.name'],
  ['the core group', { 'metadata.name': 'v1.', 'spec.group': undefined }, 'ok'],
  ['no group for v2', { 'metadata.name': 'v2.', 'spec.group': '', 'spec.version': 'v2' }, 'required spec.group'],
  ['no priority', { 'spec.versionPriority': 0 }, 'range spec.versionPriority'],
  ['a trusted service', { ...remote, ...trusted }, 'ok'],
  ['an insecure one', { ...remote, ...insecure }, 'ok'],
  ['both', { ...remote, ...trusted, ...insecure }, 'forbidden spec.insecureSkipTLSVerify'],
  ['trust without a service', trusted, 'forbidden spec.caBundle'],
]);
