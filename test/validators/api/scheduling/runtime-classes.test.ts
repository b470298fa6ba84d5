import { verdicts } from '../../../support/rules.js';

const runtime = { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata: { name: 'sandbox' }, handler: 'kata' };
const toleration = { key: 'sandbox', operator: 'Exists', effect: 'NoExecute' };
const tolerating = (other) => ({ 'scheduling.tolerations': [toleration, { ...toleration, ...other }] });

verdicts('a RuntimeClass', runtime, [
  ['with a dotted handler', { handler: 'io.kata' }, 'format handler'],
  ['with huge pages and memory', { 'overhead.podFixed': { memory: '1Mi', 'hugepages-2Mi': '2Mi' } }, 'ok'],
  ['with huge pages alone', { 'overhead.podFixed': { 'hugepages-2Mi': '2Mi' } }, 'forbidden overhead.podFixed'],
  ['with two tolerations', tolerating({ effect: 'NoSchedule' }), 'ok'],
  ['with two that differ only in time', tolerating({ tolerationSeconds: 5 }), 'duplicate scheduling.tolerations[1]'],
]);
