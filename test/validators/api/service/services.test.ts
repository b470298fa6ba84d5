import { on, verdicts } from '../../../support/rules.js';

const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { ports: [{ port: 80 }] } };
const patch = { as: 'patch' };
const ports = (...items) => ({ 'spec.ports': items.map((item, i) => ({ name: `p${i}`, port: 80, ...item })) });
const annotated = (annotations) => ({ 'metadata.annotations': annotations });
const nodePort = { 'spec.type': 'NodePort' };
const balancer = { 'spec.type': 'LoadBalancer' };
const alias = { 'spec.type': 'ExternalName', 'spec.externalName': 'db.example.com' };

verdicts('the name of a Service', service, [
  ['with a dot', { 'metadata.name': 'web.shop' }, 'format metadata.name'],
  ['starting with a digit, until 1.35', { 'metadata.name': '3scale' }, 'format metadata.name', on(35)],
  ['starting with a digit, from 1.36', { 'metadata.name': '3scale' }, 'ok', on(36)],
  ['generated from a digit', { metadata: { generateName: '3scale-' } }, 'format metadata.generateName'],
]);

verdicts('service ports', service, [
  ['no spec', { spec: undefined }, 'required spec'],
  ['none', { 'spec.ports': [] }, 'required spec.ports'],
  ['none when headless', { spec: { clusterIP: 'None' } }, 'ok'],
  ['none for an external name', { ...alias, 'spec.ports': undefined }, 'ok'],
  ['none in a patch', { spec: { selector: { app: 'web' } } }, 'ok', patch],
  ['the highest', ports({ port: 65535 }), 'ok'],
  ['beyond the highest', ports({ port: 65536 }), 'range spec.ports[0].port'],
  ['an empty target', ports({ targetPort: '' }, { port: 81, targetPort: 0 }), 'ok'],
  ['a quoted number as target', ports({ targetPort: '8080' }), 'format spec.ports[0].targetPort'],
  ['two, one without a name', ports({}, { port: 81, name: '' }), 'required spec.ports[1].name'],
  ['two of one name', ports({}, { port: 81, name: 'p0' }), 'duplicate spec.ports[1].name'],
  ['one number for two protocols', ports({}, { protocol: 'UDP' }), 'ok'],
  ['one number twice', ports({}, { protocol: 'TCP' }), 'duplicate spec.ports[1]'],
  ['SCTP until 1.18', ports({ protocol: 'SCTP' }), 'enum spec.ports[0].protocol', on(18)],
  ['SCTP from 1.19', ports({ protocol: 'SCTP' }), 'ok', on(19)],
  ['appProtocol until 1.18', ports({ appProtocol: 'http' }), 'forbidden spec.ports[0].appProtocol', on(18)],
  ['appProtocol from 1.19', ports({ appProtocol: 'http' }), 'ok', on(19)],
  ['an ill-formed appProtocol', ports({ appProtocol: 'a b' }), 'format spec.ports[0].appProtocol'],
]);

const shared = (port) => ports({ nodePort: 30080 }, { port, protocol: 'UDP', nodePort: 30080 });

verdicts('node ports', service, [
  ['on a ClusterIP Service', ports({ nodePort: 30080 }), 'forbidden spec.ports[0].nodePort'],
  ['in a patch without a type', ports({ nodePort: 30080 }), 'ok', patch],
  ['with a misspelt type', { ...ports({ nodePort: 30080 }), 'spec.type': 'nodeport' }, 'enum spec.type'],
  ['shared by the protocols of one port', { ...nodePort, ...shared(80) }, 'ok'],
  ['shared by two ports', { ...nodePort, ...shared(81) }, 'duplicate spec.ports[1].nodePort'],
  ['shared where none is allocated', { ...alias, ...shared(81) }, 'ok'],
]);

verdicts('external names', service, [
  ['missing', { 'spec.type': 'ExternalName' }, 'required spec.externalName'],
  ['with a final dot', { ...alias, 'spec.externalName': 'example.com.' }, 'ok'],
  ['a URL', { ...alias, 'spec.externalName': 'https://example.com' }, 'format spec.externalName'],
  ['on another type', { 'spec.externalName': 'https://example.com' }, 'warns ignored spec.externalName'],
  ['with external IPs', { ...alias, 'spec.externalIPs': ['192.0.2.1'] }, 'warns ignored spec.externalIPs'],
]);

const RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const ranges = (range) => ({ ...balancer, 'spec.loadBalancerSourceRanges': [range] });
const mixed = { ...balancer, ...ports({}, { protocol: 'UDP' }) };

verdicts('load balancers', service, [
  ['a class', { ...balancer, 'spec.loadBalancerClass': 'example.com/lb' }, 'ok'],
  ['a class on another type', { 'spec.loadBalancerClass': 'example.com/lb' }, 'forbidden spec.loadBalancerClass'],
  [
    'allocation on another type',
    { ...nodePort, 'spec.allocateLoadBalancerNodePorts': false },
    'forbidden spec.allocateLoadBalancerNodePorts',
  ],
  ['a padded range', ranges(' 10.0.0.0/8 '), 'ok'],
  ['an address as range', ranges('10.0.0.1'), 'format spec.loadBalancerSourceRanges[0]'],
  ['host bits until 1.35', ranges('10.0.0.1/8'), 'warns suspicious spec.loadBalancerSourceRanges[0]', on(35)],
  ['host bits from 1.36', ranges('10.0.0.1/8'), 'format spec.loadBalancerSourceRanges[0]', on(36)],
  ['ranges on another type', { ...ranges('10.0.0.0/8'), ...nodePort }, 'forbidden spec.loadBalancerSourceRanges'],
  ['annotated ranges', { ...balancer, ...annotated({ [RANGES]: '10.0.0.0/8, 192.0.2.0/24' }) }, 'ok'],
  [
    'a trailing comma',
    { ...balancer, ...annotated({ [RANGES]: '10.0.0.0/8,' }) },
    `format metadata.annotations[${RANGES}]`,
  ],
  ['an annotation that the field overrides', { ...ranges('10.0.0.0/8'), ...annotated({ [RANGES]: 'all' }) }, 'ok'],
  ['the annotation on another type', annotated({ [RANGES]: '' }), `forbidden metadata.annotations[${RANGES}]`],
  ['two protocols until 1.23', mixed, 'invalid spec.ports', on(23)],
  ['two protocols from 1.24', mixed, 'ok', on(24)],
  ["the kubelet's port until 1.32", { ...balancer, ...ports({ port: 10250 }) }, 'invalid spec.ports[0].port', on(32)],
  ["the kubelet's port from 1.33", { ...balancer, ...ports({ port: 10250 }) }, 'ok', on(33)],
]);

const local = { 'spec.externalTrafficPolicy': 'Local' };
const external = (ip) => ({ 'spec.externalIPs': [ip] });
const checked = { ...balancer, 'spec.healthCheckNodePort': 30900 };

verdicts('external traffic', service, [
  ['a policy on a NodePort Service', { ...nodePort, ...local }, 'ok'],
  ['a policy on a ClusterIP Service', local, 'forbidden spec.externalTrafficPolicy'],
  [
    'a policy for external IPs until 1.28',
    { ...local, ...external('192.0.2.1') },
    'forbidden spec.externalTrafficPolicy',
    on(28),
  ],
  ['a policy for external IPs from 1.29', { ...local, ...external('192.0.2.1') }, 'ok', on(29)],
  ['a loopback address', external('127.0.0.1'), 'format spec.externalIPs[0]'],
  ['external IPs from 1.36', external('192.0.2.1'), 'warns deprecated spec.externalIPs', on(36)],
  ['a health check of local traffic', { ...checked, ...local }, 'ok'],
  ['a health check of other traffic', checked, 'forbidden spec.healthCheckNodePort'],
  [
    'a health check on a node port',
    { ...checked, ...local, ...ports({ nodePort: 30900 }) },
    'invalid spec.healthCheckNodePort',
  ],
]);

const TIMEOUT = 'spec.sessionAffinityConfig.clientIP.timeoutSeconds';
const MODE = 'service.kubernetes.io/topology-mode';
const HINTS = 'service.kubernetes.io/topology-aware-hints';
const distribution = (value) => ({ 'spec.trafficDistribution': value });

verdicts('routing', service, [
  ['affinity for a day', { 'spec.sessionAffinity': 'ClientIP', [TIMEOUT]: 86400 }, 'ok'],
  ['affinity for longer', { 'spec.sessionAffinity': 'ClientIP', [TIMEOUT]: 86401 }, `range ${TIMEOUT}`],
  [
    'affinity when headless',
    { 'spec.sessionAffinity': 'ClientIP', 'spec.clusterIP': 'None' },
    'warns ignored spec.sessionAffinity',
  ],
  ['a timeout without affinity', { [TIMEOUT]: 86401 }, 'ok'],
  ['an ill-formed selector', { 'spec.selector': { app: 'a b' } }, 'format spec.selector[app]'],
  [
    'annotations that agree',
    annotated({ [MODE]: 'Auto', [HINTS]: 'Auto' }),
    `warns deprecated metadata.annotations[${HINTS}]`,
  ],
  ['annotations that differ, until 1.26', annotated({ [MODE]: 'Auto', [HINTS]: 'auto' }), 'ok', on(26)],
  [
    'annotations that differ, from 1.27',
    annotated({ [MODE]: 'Auto', [HINTS]: 'auto' }),
    `invalid metadata.annotations[${MODE}]`,
    on(27),
  ],
  ['a distribution until 1.30', distribution('Near'), 'warns ignored spec.trafficDistribution', on(30)],
  ['a distribution from 1.31', distribution('Near'), 'enum spec.trafficDistribution', on(31)],
  ['PreferSameNode until 1.33', distribution('PreferSameNode'), 'enum spec.trafficDistribution', on(33)],
  ['PreferSameNode from 1.34', distribution('PreferSameNode'), 'ok'],
  ['PreferClose from 1.35', distribution('PreferClose'), 'warns deprecated spec.trafficDistribution', on(35)],
]);
