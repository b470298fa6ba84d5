import { on, verdicts } from '../../../support/rules.js';

const service = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web' },
  spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
};
const ips = (...addresses) => ({ 'spec.clusterIP': addresses[0], 'spec.clusterIPs': addresses });
const alias = { 'spec.type': 'ExternalName', 'spec.externalName': 'db.example.com' };
const headless = { 'spec.clusterIP': 'None' };
const both = { 'spec.ipFamilies': ['IPv4', 'IPv6'] };
const dual = { 'spec.ipFamilyPolicy': 'PreferDualStack' };

verdicts('cluster IPs', service, [
  ['None', headless, 'ok'],
  ['none', { 'spec.clusterIP': 'none' }, 'format spec.clusterIP'],
  ['None on a NodePort Service', { ...headless, 'spec.type': 'NodePort' }, 'invalid spec.clusterIP'],
  ['None for an external name', { ...headless, ...alias }, 'forbidden spec.clusterIP'],
  ['leading zeros until 1.35', { 'spec.clusterIP': '10.96.0.010' }, 'warns suspicious spec.clusterIP', on(35)],
  ['leading zeros from 1.36', { 'spec.clusterIP': '10.96.0.010' }, 'format spec.clusterIP', on(36)],
  ['a list alone', { 'spec.clusterIPs': ['10.96.0.9'] }, 'invalid spec.clusterIPs'],
  ['a list that starts elsewhere', { ...ips('10.96.0.9'), ...headless }, 'invalid spec.clusterIPs[0]'],
  ['the same in a patch', { ...ips('10.96.0.9'), ...headless }, 'invalid spec.clusterIPs[0]', { as: 'patch' }],
  ['an address after None', { ...ips('None', '10.96.0.9'), ...dual }, 'invalid spec.clusterIPs'],
  ['one of each family', { ...ips('10.96.0.9', 'fd00::9'), ...dual }, 'ok'],
  ['two of one family, until 1.20', ips('10.96.0.9', '10.96.0.8'), 'ok', on(20)],
  ['two of one family, from 1.21', ips('10.96.0.9', '10.96.0.8'), 'invalid spec.clusterIPs[1]', on(21)],
]);

verdicts('IP families', service, [
  ['that of the address', { ...ips('10.96.0.9'), 'spec.ipFamilies': ['IPv4'] }, 'ok'],
  ['not that of the address', { ...ips('10.96.0.9'), 'spec.ipFamilies': ['IPv6'] }, 'invalid spec.ipFamilies[0]'],
  ['one twice', { 'spec.ipFamilies': ['IPv4', 'IPv4'], ...dual }, 'duplicate spec.ipFamilies[1]'],
  ['both, with a policy', { ...both, ...dual }, 'ok'],
  ['both, as a single stack', { ...both, 'spec.ipFamilyPolicy': 'SingleStack' }, 'invalid spec.ipFamilyPolicy'],
  [
    'both, as a single stack on 1.21',
    { ...both, ...headless, 'spec.selector': {}, 'spec.ipFamilyPolicy': 'SingleStack' },
    'invalid spec.ipFamilyPolicy',
    on(21),
  ],
  ['both without a policy, until 1.22', both, 'ok', on(22)],
  ['both without a policy, from 1.23', both, 'invalid spec.ipFamilyPolicy', on(23)],
  ['both, with neither address nor selector', { ...both, ...headless, 'spec.selector': {} }, 'ok'],
  ['a policy for an external name', { ...alias, ...dual }, 'forbidden spec.ipFamilyPolicy'],
  ['the same before dual stack', { ...alias, ...dual }, 'warns ignored spec.ipFamilyPolicy', on(20)],
]);
