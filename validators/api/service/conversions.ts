import { type Conversion, versionsOf } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';

const ZONE = ['deprecatedTopology', 'topology.kubernetes.io/zone'];
const HOST = ['deprecatedTopology', 'kubernetes.io/hostname'];

export const SERVICES: Conversion[] = [
  {
    kinds: ['EndpointSlice'],
    from: ['discovery.k8s.io/v1alpha1'],
    to: versionsOf('discovery.k8s.io', 'v1beta1', 'v1'),
    convert: nameAddressFamily,
  },
  {
    kinds: ['EndpointSlice'],
    from: versionsOf('discovery.k8s.io', 'v1alpha1', 'v1beta1'),
    to: ['discovery.k8s.io/v1'],
    moves: { 'endpoints[]': { topology: 'deprecatedTopology' } },
    convert(slice) {
      if (slice.get('addressType') === 'IP') nameAddressFamily(slice);
      slice.each('endpoints[]').forEach(convertTopology);
    },
    revert(slice) {
      for (const endpoint of slice.each('endpoints[]')) {
        endpoint.move('zone', ZONE);
        endpoint.copy('nodeName', HOST);
      }
    },
  },
];

/** `IP`, once the default, stood for either family. */
function nameAddressFamily(slice: Draft): void {
  if ((slice.get('addressType') ?? 'IP') !== 'IP') return;
  const address = slice.get(['endpoints', 0, 'addresses', 0]);
  slice.set('addressType', typeof address === 'string' && address.includes(':') ? 'IPv6' : 'IPv4', 'endpoints');
}

function convertTopology(endpoint: Draft): void {
  endpoint.move(ZONE, 'zone');
  if (endpoint.get(HOST) === endpoint.get('nodeName')) endpoint.remove(HOST);
  endpoint.move(HOST, 'nodeName');
  for (const key of endpoint.keys('deprecatedTopology')) {
    endpoint.drop(['deprecatedTopology', key], 'of a topology, v1 stores only zone and nodeName');
  }
  if (typeof endpoint.get('deprecatedTopology') === 'object') endpoint.remove('deprecatedTopology');
}
