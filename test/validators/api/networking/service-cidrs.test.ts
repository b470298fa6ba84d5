import { verdicts } from '../../../support/rules.js';

const apiVersion = 'networking.k8s.io/v1';
const cidrs = (...ranges) => ({ 'spec.cidrs': ranges });

verdicts('ServiceCIDR', { apiVersion, kind: 'ServiceCIDR', metadata: { name: 'extra' } }, [
  ['one of each family', cidrs('10.200.0.0/16', 'fd00::/112'), 'ok'],
  ['none', cidrs(), 'required spec.cidrs'],
  ['two of one family', cidrs('10.200.0.0/16', '10.201.0.0/16'), 'invalid spec.cidrs[1]'],
  ['three', cidrs('10.200.0.0/16', 'fd00::/112', 'fd01::/112'), 'too-many spec.cidrs'],
  ['host bits', cidrs('10.200.0.1/16'), 'format spec.cidrs[0]'],
  ['upper case', cidrs('FD00::/112'), 'format spec.cidrs[0]'],
]);

const address = {
  apiVersion,
  kind: 'IPAddress',
  metadata: { name: '192.0.2.7' },
  spec: { parentRef: { resource: 'services', name: 'web' } },
};

verdicts('IPAddress', address, [
  ['IPv6', { 'metadata.name': '2001:db8::7' }, 'ok'],
  ['IPv6 spelt out', { 'metadata.name': '2001:db8:0::7' }, 'format metadata.name'],
  ['an address as prefix', { metadata: { generateName: '192.0.2.7' } }, 'warns ignored metadata.generateName'],
  ['another prefix', { metadata: { generateName: 'ip-' } }, 'format metadata.generateName'],
  ['no parent', { spec: {} }, 'required spec.parentRef'],
  ['a path as resource', { 'spec.parentRef.resource': 'v1/services' }, 'format spec.parentRef.resource'],
]);
