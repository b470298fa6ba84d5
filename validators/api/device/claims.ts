/** ResourceClaims, their templates and DeviceClasses. */
import type {
  CELDeviceSelector,
  DeviceClaim,
  DeviceConstraint,
  OpaqueDeviceConfiguration,
} from 'kubeshape/input/resource/v1';
import type { DeviceRequest as FlatDeviceRequest } from 'kubeshape/input/resource/v1beta1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { celParses } from '../meta/expressions.js';
import { attributeNameWithDomain } from './formats.js';

/** What later versions moved into `exactly`. */
export const EXACT_FIELDS = [
  'deviceClassName',
  'selectors',
  'allocationMode',
  'count',
  'adminAccess',
  'tolerations',
  'capacity',
] as const;

/** The server sorts the fields into `exactly` before its gates drop any. */
export function droppedFieldsStillCount({ firstAvailable }: FlatDeviceRequest, at: Report): void {
  for (const field of firstAvailable?.length ? EXACT_FIELDS : []) {
    if (at.dropped(field)) at.forbidden(field, 'cannot be set when firstAvailable is set');
  }
}

/** It is not looked at beside `matchAttribute`. */
export function distinctAttributeHasDomain({ matchAttribute, distinctAttribute }: DeviceConstraint, at: Report): void {
  if (matchAttribute === undefined && distinctAttribute !== undefined) {
    at.format('distinctAttribute', distinctAttribute, attributeNameWithDomain);
  }
}

/** The names by which the rest of a claim can refer to its requests and their alternatives. */
export function requestNames(requests: DeviceClaim['requests'] = []): Set<string> {
  const names = new Set<string>();
  for (const { name, firstAvailable = [] } of requests) {
    names.add(name);
    for (const alternative of firstAvailable) names.add(`${name}/${alternative.name}`);
  }
  return names;
}

export function claimRefersToItsRequests({ requests, constraints, config }: DeviceClaim, at: Report): void {
  if (!constraints && !config) return;
  const names = requestNames(requests);
  at.each('constraints', constraints, requestsAreKnown, names);
  at.each('config', config, requestsAreKnown, names);
}

function requestsAreKnown({ requests }: { requests?: string[] }, at: Report, names: ReadonlySet<string>): void {
  requests?.forEach((name, i) => {
    if (!names.has(name)) at.notFound(['requests', i], 'request', name, names);
  });
}

export function selectorIsCel({ expression }: CELDeviceSelector, at: Report): void {
  if (!expression) return;
  at.in('expression', expression, celParses);
  at.cel?.().checkExpressions([{ role: 'selector', source: expression, where: 'expression' }], at);
}

export function parametersAreASmallObject({ parameters }: OpaqueDeviceConfiguration, at: Report): void {
  if (typeof parameters !== 'object' || Array.isArray(parameters)) {
    at.refuse('parameters', 'type', 'must be an object');
  } else if (byteLength(JSON.stringify(parameters)) > 10 * 1024) {
    at.refuse('parameters', 'too-long', 'must be at most 10 KiB as JSON');
  }
}
