import { verdicts } from '../../../support/rules.js';

const labelled = { 'metadata.labels': { 'kubernetes.io/metadata.name': '$(NAME)' } };
const LABEL = 'metadata.labels[kubernetes.io/metadata.name]';

verdicts('a Namespace', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }, [
  ['with a dot', { 'metadata.name': 'shop.eu' }, 'format metadata.name'],
  ['with finalizers', { 'spec.finalizers': ['kubernetes', 'example.com/cleanup'] }, 'ok'],
  ['with a finalizer that has no domain', { 'spec.finalizers': ['cleanup'] }, 'format spec.finalizers[0]'],
  ['with an ill-formed name label, until 1.20', labelled, `format ${LABEL}`, { kubernetes: '1.20' }],
  ['with an ill-formed name label, from 1.21', labelled, `warns ignored ${LABEL}`, { kubernetes: '1.21' }],
]);
