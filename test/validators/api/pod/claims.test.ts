import { specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const uses = (...claims) => ({ 'containers.0.resources.claims': claims });
const gpu = (request?) => ({ name: 'gpu', request });
const claims = 'containers[0].resources.claims';

specVerdicts(
  'resource claims',
  [
    ['a known claim', uses(gpu()), 'ok'],
    ['an unknown claim', uses({ name: 'nic' }), `not-found ${claims}[0].name`],
    [
      'an unknown claim before the gate',
      { ...uses({ name: 'nic' }), resourceClaims: undefined },
      `warns ignored ${claims}`,
      on(33),
    ],
    ['two requests of a claim', uses(gpu('a'), gpu('b')), 'ok'],
    ['a request twice', uses(gpu('a'), gpu('a')), `duplicate ${claims}[1]`],
    ['a request, then the whole claim', uses(gpu('a'), gpu()), `duplicate ${claims}[1]`],
    ['the whole claim, then a request', uses(gpu(), gpu('a')), `duplicate ${claims}[1]`],
    ['no source', { resourceClaims: [{ name: 'gpu' }] }, 'required resourceClaims[0]'],
    [
      'two sources',
      { 'resourceClaims.0.resourceClaimTemplateName': 'gpu' },
      'forbidden resourceClaims[0].resourceClaimTemplateName',
    ],
  ],
  { resourceClaims: [{ name: 'gpu', resourceClaimName: 'gpu' }] },
);
