import { on, verdicts } from '../../../support/rules.js';

const policy = {
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  metadata: { name: 'web' },
  spec: { podSelector: {} },
};
const peer = (value) => ({ 'spec.ingress': [{ from: [value] }] });
const block = (cidr, ...except) => peer({ ipBlock: { cidr, except } });
const port = (value) => ({ 'spec.egress': [{ ports: [value] }] });
const PEER = 'spec.ingress[0].from[0]';
const PORT = 'spec.egress[0].ports[0]';

verdicts('peers', policy, [
  ['both selectors', peer({ podSelector: {}, namespaceSelector: {} }), 'ok'],
  ['nothing', peer({}), `required ${PEER}`],
  ['a block and a selector', peer({ podSelector: {}, ipBlock: { cidr: '10.0.0.0/8' } }), `forbidden ${PEER}.ipBlock`],
  ['an address as block', block('10.0.0.1'), `format ${PEER}.ipBlock.cidr`],
  ['host bits until 1.35', block('10.0.0.1/8'), 'warns suspicious spec.ingress[0].from[0].ipBlock.cidr', on(35)],
  ['host bits from 1.36', block('10.0.0.1/8'), `format ${PEER}.ipBlock.cidr`, on(36)],
  ['an exception within', block('10.0.0.0/8', '10.128.0.0/9'), 'ok'],
  ['an exception outside', block('10.0.0.0/8', '11.0.0.0/9'), `invalid ${PEER}.ipBlock.except[0]`],
  ['an exception of another family', block('0.0.0.0/0', 'fd00::/64'), `invalid ${PEER}.ipBlock.except[0]`],
  [
    'a mapped exception',
    block('10.0.0.0/8', '::ffff:10.1.0.0/112'),
    'warns suspicious spec.ingress[0].from[0].ipBlock.except[0]',
  ],
  ['everything excepted, until 1.17', block('10.0.0.0/8', '10.0.0.0/8'), 'ok', on(17)],
  ['everything excepted, from 1.18', block('10.0.0.0/8', '10.0.0.0/8'), `invalid ${PEER}.ipBlock.except[0]`, on(18)],
]);

verdicts('policy ports', policy, [
  ['a name', port({ port: 'http' }), 'ok'],
  ['a quoted number', port({ port: '80' }), `format ${PORT}.port`],
  ['zero', port({ port: 0 }), `range ${PORT}.port`],
  ['a range of one', port({ port: 80, endPort: 80 }), 'ok'],
  ['a falling range', port({ port: 80, endPort: 79 }), `invalid ${PORT}.endPort`, on(22)],
  ['the same before its gate', port({ port: 80, endPort: 79 }), `warns ignored ${PORT}.endPort`, on(21)],
  ['a range from a name', port({ port: 'http', endPort: 90 }), `forbidden ${PORT}.endPort`],
  ['SCTP until 1.18', port({ protocol: 'SCTP' }), `enum ${PORT}.protocol`, on(18)],
  ['SCTP from 1.19', port({ protocol: 'SCTP' }), 'ok', on(19)],
]);

verdicts('policy types', policy, [
  ['one twice', { 'spec.policyTypes': ['Egress', 'Egress'] }, 'ok'],
  ['three', { 'spec.policyTypes': ['Egress', 'Egress', 'Ingress'] }, 'too-many spec.policyTypes'],
]);
