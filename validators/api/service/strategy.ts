import type { Service as ServiceInput, ServiceSpec } from 'kubeshape/input/core/v1';
import type * as output from 'kubeshape/output/core/v1';
import type { Report } from '../../core/report.js';
import type { Server } from '../../core/target.js';
import { deepCopy, type Fields } from '../../core/values.js';
import type { Editable, RequestContext, Strategies } from '../../model/strategy.js';
import { isGenerateName, RECREATE, same, unchanged } from '../meta/updates.js';
import { allocate, allocationsOf } from './allocation.js';
import {
  getsNodePorts,
  hasClusterIp,
  hasHealthCheck,
  isBalanced,
  isHeadless,
  mayHaveNodePorts,
} from './service-types.js';

type ServiceStatus = Editable<output.ServiceStatus>;

type Service = ServiceInput & { spec: ServiceSpec; status: ServiceStatus };

const THREE_HOURS = 10_800;

const isExternal = (spec: ServiceSpec, { minor }: Server): boolean =>
  mayHaveNodePorts(spec) || (minor >= 29 && (spec.type ?? 'ClusterIP') === 'ClusterIP' && !!spec.externalIPs);

function setDefaults({ spec, status }: Service, server: Server): void {
  if ((spec.sessionAffinity ?? 'None') === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP')
    ((spec.sessionAffinityConfig ??= {}).clientIP ??= {}).timeoutSeconds ??= THREE_HOURS;
  for (const port of spec.ports ?? []) port.targetPort ||= port.port;
  if (isExternal(spec, server)) spec.externalTrafficPolicy ??= 'Cluster';
  if (hasClusterIp(spec) && server.enabled('ServiceInternalTrafficPolicy')) spec.internalTrafficPolicy ??= 'Cluster';
  if (isBalanced(spec) && server.enabled('ServiceLBNodePortControl')) spec.allocateLoadBalancerNodePorts ??= true;
  if (!isBalanced(spec) || !server.enabled('LoadBalancerIPMode')) return;
  for (const ingress of status.loadBalancer?.ingress ?? []) if (ingress.ip) ingress.ipMode ??= 'VIP';
}

function prepareForCreate({ spec }: Service, context: RequestContext): void {
  // A value that is not allowed stays, to be refused.
  if (!hasClusterIp(spec) && /^(?:Cluster|Local)$/.test(spec.internalTrafficPolicy ?? ''))
    delete spec.internalTrafficPolicy;
  allocate(spec, context);
}

function prepareForUpdate(service: Service, { spec: old }: Service, context: RequestContext): void {
  const { spec } = service;
  if (hasClusterIp(spec) && hasClusterIp(old)) keepAddresses(spec, old);
  if (hasHealthCheck(spec) && hasHealthCheck(old)) spec.healthCheckNodePort ??= old.healthCheckNodePort;
  for (const port of getsNodePorts(spec) && getsNodePorts(old) ? (spec.ports ?? []) : []) {
    const had = old.ports?.findLast(({ name }) => name === port.name)?.nodePort;
    const isWanted = spec.ports!.some((other) => other.nodePort === had && other.port !== port.port);
    if (!isWanted) port.nodePort ??= had;
  }
  dropTypeDependentFields(spec, old, context);
  if (!isBalanced(spec)) service.status.loadBalancer = {};
  prepareForCreate(service, context);
}

function keepAddresses(spec: ServiceSpec, old: ServiceSpec): void {
  spec.clusterIP ??= old.clusterIP;
  spec.clusterIPs ??= deepCopy(old.clusterIPs);
  spec.ipFamilyPolicy ??= old.ipFamilyPolicy;
  // A client from before dual stack knows only `clusterIP`.
  if (spec.clusterIP !== old.clusterIP && old.clusterIPs && same(spec.clusterIPs, old.clusterIPs))
    spec.clusterIPs = [spec.clusterIP!];
  if (spec.ipFamilyPolicy !== 'SingleStack') return;
  for (const name of ['clusterIPs', 'ipFamilies'] as const) if (same(spec[name], old[name])) spec[name]?.splice(1);
}

/** When the type changes, the fields that only the old type needs are dropped, unless the client has changed them too. */
function dropTypeDependentFields(spec: ServiceSpec, old: ServiceSpec, server: Server): void {
  const drop = (needs: (one: ServiceSpec, server: Server) => boolean, ...names: (keyof ServiceSpec)[]): void => {
    if (!needs(old, server) || needs(spec, server)) return;
    for (const name of names) if (same(spec[name], old[name])) delete (spec as Fields)[name];
  };
  if (!spec.clusterIP && same(spec.clusterIPs, old.clusterIPs)) delete spec.clusterIPs;
  drop(hasClusterIp, 'clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy');
  drop(hasHealthCheck, 'healthCheckNodePort');
  drop(isBalanced, 'allocateLoadBalancerNodePorts', 'loadBalancerClass');
  drop(isExternal, 'externalTrafficPolicy');
  const areOld = spec.ports?.every(
    ({ nodePort }) => !nodePort || old.ports?.some((port) => port.nodePort === nodePort),
  );
  if (areOld && mayHaveNodePorts(old) && !mayHaveNodePorts(spec)) for (const port of spec.ports!) delete port.nodePort;
}

/** The message does not quote the old value, since this cluster may have allocated another than the real one did. */
function keepsAllocation(name: keyof ServiceSpec, spec: ServiceSpec, old: ServiceSpec, at: Report): void {
  if (same(spec[name], old[name])) return;
  at.refuse(['spec', name], 'immutable', `cannot be changed once it is set; leave it out to keep it, or ${RECREATE}`);
}

function allocationsStay({ spec }: Service, { spec: old }: Service, at: Report): void {
  if (hasClusterIp(spec) && hasClusterIp(old) && old.clusterIP) {
    keepsAllocation('clusterIP', spec, old, at);
    for (const name of isHeadless(spec) ? [] : (['clusterIPs', 'ipFamilies'] as const)) {
      const [now = [], was = []] = [spec[name], old[name]];
      const shared = spec.clusterIP === old.clusterIP ? Math.min(now.length, was.length) : 0;
      keepsAllocation(name, { [name]: now.slice(0, shared) }, { [name]: was.slice(0, shared) }, at);
    }
  }
  if (isBalanced(spec) && isBalanced(old))
    unchanged(['spec', 'loadBalancerClass'], spec.loadBalancerClass, old.loadBalancerClass, at);
  if (hasHealthCheck(spec) && hasHealthCheck(old) && old.healthCheckNodePort) {
    keepsAllocation('healthCheckNodePort', spec, old, at);
  }
}

/** A node port that is already allocated can serve two port numbers, if their protocols differ. */
function sharesOldNodePort({ spec: { ports = [] } }: Service, old: Service, i: number): boolean {
  const { nodePort, protocol } = ports[i]!;
  const isOld = !!old.spec.ports?.some((port) => port.nodePort === nodePort);
  return isOld && ports.filter((port) => port.nodePort === nodePort && port.protocol === protocol).length === 1;
}

function onlyBalancersHaveIngress({ spec, status }: Service, _old: Service, at: Report): void {
  if (
    status.loadBalancer?.ingress &&
    !isBalanced(spec) &&
    at.minor >= 29 &&
    !at.enabled('AllowServiceLBStatusOnNonLB')
  ) {
    at.forbidden(['status', 'loadBalancer', 'ingress'], 'can be set only when spec.type is LoadBalancer');
  }
}

export const SERVICES: Strategies = {
  'core/v1.Service': {
    setDefaults,
    prepareForCreate,
    prepareForUpdate,
    subresources: { status: { validateUpdate: [onlyBalancersHaveIngress] } },
    validateUpdate: [allocationsStay],
    allocations: ({ spec }: Service) => allocationsOf(spec),
    allowsOnUpdate: (path, code, service: Service, old: Service) =>
      isGenerateName(path) ||
      (code === 'duplicate' && path[3] === 'nodePort' && sharesOldNodePort(service, old, path[2] as number)),
    allowCreateOnUpdate: true,
  },
  'core/v1.Endpoints': { allowCreateOnUpdate: true },
  'discovery/v1.Endpoint': {
    setDefaults(endpoint: Fields) {
      delete endpoint['deprecatedTopology'];
    },
  },
  'discovery/*.EndpointSlice': {
    generationFields: ({ metadata, ...content }: Service) => ({ ...content, labels: metadata.labels }),
  },
};
