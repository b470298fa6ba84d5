import { specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const tolerates = (toleration) => ({ tolerations: [toleration] });

specVerdicts('tolerations', [
  ['everything', tolerates({ operator: 'Exists' }), 'ok'],
  ['a key alone', tolerates({ key: 'gpu' }), 'ok'],
  ['an effect alone', tolerates({ effect: 'NoSchedule' }), 'invalid tolerations[0].operator'],
  ['Exists with a value', tolerates({ key: 'gpu', operator: 'Exists', value: 'a' }), 'invalid tolerations[0].operator'],
  ['an ill-formed value', tolerates({ key: 'gpu', value: 'a b' }), 'format tolerations[0].value'],
  ['a time until eviction', tolerates({ key: 'gpu', effect: 'NoExecute', tolerationSeconds: 0 }), 'ok'],
  ['a time without eviction', tolerates({ key: 'gpu', tolerationSeconds: 0 }), 'invalid tolerations[0].effect'],
  ['a comparison', tolerates({ key: 'gpu', operator: 'Gt', value: '1' }), 'enum tolerations[0].operator', on(36)],
]);
