import { on, verdicts } from '../../../support/rules.js';

const many = (length, item) => Array.from({ length }, (_, i) => item(i));

const endpoints = {
  apiVersion: 'v1',
  kind: 'Endpoints',
  metadata: { name: 'db' },
  subsets: [{ addresses: [{ ip: '192.0.2.5' }], ports: [{ port: 5432 }] }],
};

verdicts('Endpoints', endpoints, [
  ['until 1.32', {}, 'ok', on(32)],
  ['from 1.33', {}, 'warns deprecated apiVersion', on(33)],
  ['no address', { 'subsets.0.addresses': [] }, 'required subsets[0].addresses'],
  ['none that is ready', { subsets: [{ notReadyAddresses: [{ ip: '192.0.2.5' }] }] }, 'ok', on(32)],
  ['a host name as address', { 'subsets.0.addresses.0.ip': 'example.com' }, 'format subsets[0].addresses[0].ip'],
  ['a loopback address', { 'subsets.0.addresses.0.ip': '::1' }, 'format subsets[0].addresses[0].ip'],
  ['a second port', { 'subsets.0.ports.1': { name: 'stats', port: 81 } }, 'required subsets[0].ports[0].name'],
  ['SCTP before its gate', { 'subsets.0.ports.0.protocol': 'SCTP' }, 'enum subsets[0].ports[0].protocol', on(18)],
]);

const slice = {
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  metadata: { name: 'db' },
  addressType: 'IPv4',
  endpoints: [{ addresses: ['192.0.2.5'] }],
};
const address = (addressType, text) => ({ addressType, 'endpoints.0.addresses.0': text });
const ADDRESS = 'endpoints[0].addresses[0]';
const named = (...names) => names.map((name) => ({ name }));
const ports = (length) => ({ ports: many(length, (i) => ({ name: `p${i}` })) });
const hints = (value) => ({ 'endpoints.0.hints': value });

verdicts('EndpointSlice', slice, [
  ['no endpoints', { endpoints: undefined }, 'ok'],
  ['an endpoint without addresses', { 'endpoints.0.addresses': [] }, 'required endpoints[0].addresses'],
  ['1000 endpoints', { endpoints: many(1000, () => slice.endpoints[0]) }, 'ok'],
  ['1001 endpoints', { endpoints: many(1001, () => slice.endpoints[0]) }, 'too-many endpoints'],
  ['101 addresses', { 'endpoints.0.addresses': many(101, (i) => `192.0.2.${i}`) }, 'too-many endpoints[0].addresses'],
  ['IPv6', address('IPv6', '2001:db8::5'), 'ok'],
  ['IPv6 spelt out, until 1.32', address('IPv6', '2001:DB8:0::5'), 'ok', on(32)],
  ['IPv6 spelt out, from 1.33', address('IPv6', '2001:DB8:0::5'), `format ${ADDRESS}`, on(33)],
  ['IPv6 as IPv4', address('IPv4', '2001:db8::5'), `invalid ${ADDRESS}`],
  ['mapped IPv4', address('IPv4', '::ffff:192.0.2.5'), 'warns suspicious endpoints[0].addresses[0]'],
  ['mapped IPv4 from 1.36', address('IPv4', '::ffff:192.0.2.5'), `format ${ADDRESS}`, on(36)],
  ['a loopback address', address('IPv4', '127.0.0.1'), `format ${ADDRESS}`, on(21)],
  ['a domain', address('FQDN', 'example.com.'), 'warns deprecated addressType'],
  ['a bare host', address('FQDN', 'db'), `format ${ADDRESS}`],
  ['a long label', address('FQDN', `${'a'.repeat(64)}.com`), `format ${ADDRESS}`],
  ['one port without a name', { ports: named('sql', '') }, 'ok'],
  ['two ports without a name', { ports: [{ port: 80 }, { port: 81 }] }, 'required ports[1].name'],
  ['two ports of one name', { ports: named('sql', 'sql') }, 'duplicate ports[1].name'],
  ['101 ports from 1.21', ports(101), 'ok', on(21)],
  ['20,001 ports', ports(20_001), 'too-many ports'],
  ['a zone twice, until 1.23', hints({ forZones: named('a', 'a') }), 'warns ignored endpoints[0].hints', on(23)],
  [
    'a zone twice, from 1.24',
    hints({ forZones: named('a', 'a') }),
    'duplicate endpoints[0].hints.forZones[1].name',
    on(24),
  ],
  ['nine zones', hints({ forZones: many(9, (i) => ({ name: `z${i}` })) }), 'too-many endpoints[0].hints.forZones'],
  ['a node twice, on 1.33', hints({ forNodes: named('a', 'a') }), 'warns ignored endpoints[0].hints.forNodes', on(33)],
  ['a node twice, from 1.34', hints({ forNodes: named('a', 'a') }), 'duplicate endpoints[0].hints.forNodes[1].name'],
  [
    'the old topology',
    { 'endpoints.0.deprecatedTopology': { 'a b': 'c' } },
    'warns deprecated endpoints[0].deprecatedTopology',
  ],
]);

const ZONE = 'topology.kubernetes.io/zone';
const BETA = 'warns deprecated apiVersion';
const topology = (labels) => ({ 'endpoints.0.topology': labels });
const labels = (length) => topology(Object.fromEntries(many(length, (i) => [`k${i}`, 'v'])));

verdicts('EndpointSlice in v1beta1', { ...slice, apiVersion: 'discovery.k8s.io/v1beta1' }, [
  ['a loopback address until 1.20', address('IPv4', '127.0.0.1'), 'ok', on(20)],
  ['101 ports until 1.20', ports(101), 'too-many ports', on(20)],
  ['16 labels', labels(16), BETA, on(21)],
  ['17 labels', labels(17), 'too-many endpoints[0].topology', on(21)],
  ['an ill-formed zone until 1.20', topology({ [ZONE]: 'a b' }), `format endpoints[0].topology[${ZONE}]`, on(20)],
  ['an ill-formed zone from 1.21', topology({ [ZONE]: 'a b' }), BETA, on(21)],
]);
