import type { TypedLocalObjectReference } from 'kubeshape/input/core/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import type * as v1 from 'kubeshape/input/networking/v1';
import type * as beta from 'kubeshape/input/networking/v1beta1';
import { entry, type Report } from '../../core/report.js';
import { dnsSubdomain, letterFirstDnsLabel, pathSegment, portName } from '../../formats/names.js';
import { serviceNameStartsWithLetter } from '../service/services.js';
import { literalPath, posixExpression, rootedPath } from './ingress-paths.js';

export const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';
export const PATH_TYPES = ['Exact', 'ImplementationSpecific', 'Prefix'];

export function classIsNamedOnce(
  { metadata, spec }: { metadata?: ObjectMeta; spec?: { ingressClassName?: string } },
  at: Report,
): void {
  const annotated = metadata?.annotations?.[CLASS_ANNOTATION];
  if (annotated === undefined) return;
  const where = ['metadata', 'annotations', entry(CLASS_ANNOTATION)];
  if (spec?.ingressClassName === undefined) {
    if (at.minor >= 27) at.warn(where, 'deprecated', 'is deprecated: use spec.ingressClassName');
  } else if (at.minor < 27) {
    at.forbidden(where, 'cannot be set together with spec.ingressClassName before 1.27');
  } else if (annotated !== spec.ingressClassName) {
    at.invalid(where, 'must equal spec.ingressClassName when both are set');
  }
}

export function pathFitsItsType({ path, pathType }: { path?: string; pathType?: string }, at: Report): void {
  if (path) at.format('path', path, isLiteral(pathType) ? literalPath : rootedPath);
}

const isLiteral = (pathType: string | undefined): boolean => pathType === 'Exact' || pathType === 'Prefix';

export function backendNamesResource({ service, resource }: v1.IngressBackend, at: Report): void {
  if (!service) at.in('resource', resource, resourceIsIdentified);
}

export function backendNamesService({ name }: v1.IngressServiceBackend, at: Report): void {
  at.in('name', name, serviceNameStartsWithLetter);
}

function resourceIsIdentified(resource: TypedLocalObjectReference, at: Report): void {
  if (resource.apiGroup !== undefined) at.format('apiGroup', resource.apiGroup, dnsSubdomain);
  for (const field of ['kind', 'name'] as const) {
    if (resource[field]) at.format(field, resource[field], pathSegment);
    else at.required(field);
  }
}

export function betaDefaultBackendIsWellFormed({ backend }: beta.IngressSpec, at: Report): void {
  at.in('backend', backend, betaBackendHasOneTarget);
}

/** The beta versions check nothing under a wildcard host, so none of this can be a limit on the types. */
export function betaRuleIsWellFormed({ host, http }: beta.IngressRule, at: Report): void {
  if (host?.includes('*')) return;
  at.in('http', http, ({ paths }, inner) => {
    if (!paths?.length) inner.required('paths');
    inner.each('paths', paths, betaPathIsWellFormed);
  });
}

function betaPathIsWellFormed(route: beta.HTTPIngressPath, at: Report): void {
  const { path, pathType, backend } = route;
  if (pathType !== undefined) at.oneOf('pathType', pathType, PATH_TYPES);
  if (!path && isLiteral(pathType)) at.required('path', `when pathType is ${pathType}`);
  pathFitsItsType(route, at);
  if (at.minor < 19 && path?.startsWith('/')) at.format('path', path, posixExpression);
  at.in('backend', backend, betaBackendHasOneTarget);
}

function betaBackendHasOneTarget({ serviceName, servicePort, resource }: beta.IngressBackend, at: Report): void {
  if (resource) {
    const namesService = serviceName || (servicePort ?? 0) !== 0;
    if (at.minor < 19) at.forbidden('resource', 'cannot be set before 1.19');
    else if (namesService) at.forbidden('resource', 'cannot be set together with serviceName or servicePort');
    else at.in('resource', resource, resourceIsIdentified);
    return;
  }
  if (serviceName) at.format('serviceName', serviceName, letterFirstDnsLabel);
  else at.required('serviceName');
  if (!servicePort) at.required('servicePort');
  else if (typeof servicePort === 'string') at.format('servicePort', servicePort, portName);
  else at.range('servicePort', servicePort, 1, 65535);
}
