import { listAt, textAt, valueAt } from './fields.js';
import { neighbours } from './kinds.js';
import { progressing, type Readiness, ready } from './verdict.js';

const NO_ADDRESS = 'its load balancer has no address yet';

export function serviceReadiness(live: unknown, related: readonly unknown[] | undefined): Readiness {
  if (isExternalName(live)) return ready('it is only a name for another host');
  if (textAt(live, 'spec', 'type') === 'LoadBalancer' && !isBalanced(live)) return progressing(NO_ADDRESS);
  const selectsPods = Object.keys(valueAt(live, 'spec', 'selector') ?? {}).length > 0;
  if (!related || !selectsPods) return ready('it is set up');
  const isServed = servedNames(live, related).has(nameOf(live));
  return isServed ? ready('it has a ready endpoint') : progressing('it has no ready endpoint');
}

export function ingressReadiness(live: unknown, related: readonly unknown[] | undefined): Readiness {
  if (!isBalanced(live)) return progressing(NO_ADDRESS);
  if (!related) return ready('its load balancer has an address');
  const served = servedNames(live, related);
  const services = new Map(neighbours(live, related, 'Service').map((service) => [nameOf(service), service]));
  const name = backendNames(live).find((one) => !served.has(one) && !isExternalName(services.get(one)));
  if (name === undefined) return ready('its load balancer has an address, and every backend is served');
  return progressing(`its backend ${name} has no ready endpoint${services.has(name) ? '' : ', and no Service'}`);
}

const nameOf = (object: unknown): string | undefined => textAt(object, 'metadata', 'name');
const isExternalName = (service: unknown): boolean => textAt(service, 'spec', 'type') === 'ExternalName';
const isBalanced = (live: unknown): boolean => listAt(live, 'status', 'loadBalancer', 'ingress').length > 0;

/** To the AWS Load Balancer Controller, a backend with this port names an action in an annotation. */
const ACTION_PORT = 'use-annotation';

const isAction = (backend: unknown): boolean =>
  (textAt(backend, 'service', 'port', 'name') ?? textAt(backend, 'servicePort')) === ACTION_PORT;

/** The Services that an Ingress of any version sends traffic to. An action or a `resource` backend names none. */
function backendNames(ingress: unknown): string[] {
  const paths = listAt(ingress, 'spec', 'rules').flatMap((rule) => listAt(rule, 'http', 'paths'));
  const fallback = valueAt(ingress, 'spec', 'defaultBackend') ?? valueAt(ingress, 'spec', 'backend');
  return [fallback, ...paths.map((path) => valueAt(path, 'backend'))]
    .filter((backend) => !isAction(backend))
    .flatMap((backend) => textAt(backend, 'service', 'name') ?? textAt(backend, 'serviceName') ?? []);
}

/** The Services in the namespace of `live` that have a ready endpoint. */
function servedNames(live: unknown, related: readonly unknown[]): ReadonlySet<string | undefined> {
  const endpoints = neighbours(live, related, 'Endpoints').filter((one) =>
    listAt(one, 'subsets').some((subset) => listAt(subset, 'addresses').length > 0),
  );
  const slices = neighbours(live, related, 'EndpointSlice').filter((one) =>
    listAt(one, 'endpoints').some(takesTraffic),
  );
  const owners = slices.map((slice) => textAt(slice, 'metadata', 'labels', 'kubernetes.io/service-name'));
  return new Set([...endpoints.map(nameOf), ...owners].filter((name) => name !== undefined));
}

/** An endpoint that does not say whether it is ready counts as ready, as it does for kube-proxy. */
function takesTraffic(endpoint: unknown): boolean {
  return listAt(endpoint, 'addresses').length > 0 && valueAt(endpoint, 'conditions', 'ready') !== false;
}
