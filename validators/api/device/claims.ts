/** ResourceClaims, their templates and DeviceClasses. */
import type {
  CELDeviceSelector,
  DeviceClaim,
  DeviceConstraint,
  DeviceRequest,
  DeviceToleration,
  ExactDeviceRequest,
  OpaqueDeviceConfiguration,
} from 'kubeshape/input/resource/v1';
import type { DeviceRequest as FlatDeviceRequest } from 'kubeshape/input/resource/v1beta1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { celParses } from '../meta/expressions.js';
import { attributeNameWithDomain } from './formats.js';

export function requestIsExactOrPrioritized({ exactly, firstAvailable }: DeviceRequest, at: Report): void {
  if (!exactly && !firstAvailable?.length) at.refuse([], 'required', 'needs one of exactly or firstAvailable');
  if (exactly && firstAvailable?.length) at.forbidden('firstAvailable', 'cannot be set together with exactly');
}

/** What later versions moved into `exactly`. */
const EXACT_FIELDS = [
  'deviceClassName',
  'selectors',
  'allocationMode',
  'count',
  'adminAccess',
  'tolerations',
  'capacity',
] as const;

export function flatRequestIsExactOrPrioritized(request: FlatDeviceRequest, at: Report): void {
  if (!request.firstAvailable?.length) {
    if (!request.deviceClassName) at.required('deviceClassName', 'unless firstAvailable is set');
    return;
  }
  for (const field of EXACT_FIELDS) {
    // The server sorts the fields into `exactly` before its gates drop any.
    if (request[field] || request[field] === false || at.dropped(field)) {
      at.forbidden(field, 'cannot be set together with firstAvailable');
    }
  }
}

export function countFitsAllocationMode({ allocationMode, count }: ExactDeviceRequest, at: Report): void {
  if (allocationMode === 'All' && count) at.forbidden('count', 'cannot be set when allocationMode is All');
}

export function existsToleratesAnyValue({ operator, value }: DeviceToleration, at: Report): void {
  if (operator === 'Exists' && value) at.forbidden('value', 'must be empty when the operator is Exists');
}

export function constraintNamesAttribute({ matchAttribute, distinctAttribute }: DeviceConstraint, at: Report): void {
  if (matchAttribute !== undefined) return;
  if (distinctAttribute !== undefined) at.format('distinctAttribute', distinctAttribute, attributeNameWithDomain);
  else at.required('matchAttribute', 'unless distinctAttribute is set');
}

export function claimRefersToItsRequests({ requests = [], constraints, config }: DeviceClaim, at: Report): void {
  if (!constraints && !config) return;
  const names = new Set<string>();
  for (const { name, firstAvailable = [] } of requests) {
    names.add(name);
    for (const alternative of firstAvailable) names.add(`${name}/${alternative.name}`);
  }
  at.each('constraints', constraints, requestsAreKnown, names);
  at.each('config', config, requestsAreKnown, names);
}

function requestsAreKnown({ requests }: { requests?: string[] }, at: Report, names: ReadonlySet<string>): void {
  requests?.forEach((name, i) => {
    if (!names.has(name)) at.notFound(['requests', i], 'request', name, names);
  });
}

export function selectorIsCel({ expression }: CELDeviceSelector, at: Report): void {
  if (expression) at.in('expression', expression, celParses);
}

export function parametersAreASmallObject({ parameters }: OpaqueDeviceConfiguration, at: Report): void {
  if (typeof parameters !== 'object' || Array.isArray(parameters)) {
    at.refuse('parameters', 'type', 'must be an object');
  } else if (byteLength(JSON.stringify(parameters)) > 10 * 1024) {
    at.refuse('parameters', 'too-long', 'must be at most 10 KiB as JSON');
  }
}
