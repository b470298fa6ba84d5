/** ResourceSlices, in which drivers publish their devices. */
import type {
  CapacityRequestPolicyRange,
  Device,
  DeviceAttribute,
  DeviceCapacity,
  ResourceSliceSpec,
} from 'kubeshape/input/resource/v1';
import { entry, type Report } from '../../core/report.js';
import { either } from '../../core/wording.js';
import { compareQuantities, nanos, type Quantity } from '../../go/quantity.js';

/** v1beta1 keeps all but a device's name in `basic`. */
type Traits = Omit<Device, 'name'>;
type AnyDevice = Traits & { basic?: Traits };

const DEVICE_PLACES = ['nodeName', 'nodeSelector', 'allNodes'] as const;
const SLICE_PLACES = [...DEVICE_PLACES, 'perDeviceNodeSelection'] as const;
const ATTRIBUTE_TYPES = ['bool', 'int', 'string', 'version'] as const;

/** Requires one member. `isSet` tells a value that counts from one that does not. */
function hasOneOf<T>(
  value: T,
  members: readonly (keyof T & string)[],
  at: Report,
  isSet: (member: unknown) => boolean,
): void {
  const [first, ...others] = members.filter((member) => isSet(value[member]));
  if (first === undefined) at.refuse([], 'required', `needs one of ${either(members)}`);
  for (const other of others) at.forbidden(other, `cannot be set together with ${first}`);
}

export function sliceSelectsNodesOneWay(spec: ResourceSliceSpec, at: Report): void {
  const { nodeSelector, perDeviceNodeSelection = false, devices } = spec;
  hasOneOf(spec, at.minor < 36 ? DEVICE_PLACES : SLICE_PLACES, at, Boolean);
  if (nodeSelector && nodeSelector.nodeSelectorTerms.length > 1) {
    at.refuse(['nodeSelector', 'nodeSelectorTerms'], 'too-many', 'must have exactly one term');
  }
  at.each('devices', devices, deviceSelectsNodesIfAsked, perDeviceNodeSelection);
}

function deviceSelectsNodesIfAsked(device: AnyDevice, at: Report, asked: boolean): void {
  if (device.basic) return at.in('basic', device.basic, deviceSelectsNodesIfAsked, asked);
  if (asked) return hasOneOf(device, DEVICE_PLACES, at, Boolean);
  for (const place of DEVICE_PLACES) {
    if (device[place]) at.forbidden(place, 'can only be set when the slice has perDeviceNodeSelection');
  }
}

export function allNodesIsNeverFalse({ allNodes }: { allNodes?: boolean }, at: Report): void {
  if (allNodes === false) at.invalid('allNodes', 'must be true, or left out');
}

export function perDeviceIsNeverFalse({ perDeviceNodeSelection }: Partial<ResourceSliceSpec>, at: Report): void {
  if (perDeviceNodeSelection === false) at.invalid('perDeviceNodeSelection', 'must be true, or left out');
}

export function sliceHoldsDevicesOrCounters({ devices, sharedCounters }: Partial<ResourceSliceSpec>, at: Report): void {
  if (devices && sharedCounters) at.forbidden('sharedCounters', 'cannot be set together with devices');
}

export function elaborateDevicesAreFew({ devices = [] }: Partial<ResourceSliceSpec>, at: Report): void {
  if (devices.length > 64 && devices.length <= 128 && devices.some(isElaborate)) {
    at.refuse('devices', 'too-many', 'must have at most 64 items when any has taints or consumesCounters');
  }
}

function isElaborate(device: AnyDevice): boolean {
  const { taints, consumesCounters } = device.basic ?? device;
  return Boolean(taints?.length || consumesCounters?.length);
}

export function deviceHasFewTraits({ attributes = {}, capacity = {} }: Traits, at: Report): void {
  const count = Object.keys(attributes).length + Object.keys(capacity).length;
  if (count > 32) at.refuse([], 'too-many', `must have at most 32 attributes and capacities in all, not ${count}`);
}

export function attributeHasOneValue(attribute: DeviceAttribute, at: Report): void {
  hasOneOf(attribute, ATTRIBUTE_TYPES, at, (value) => value !== undefined);
}

export function bindingConditionsComeInPairs(device: Traits, at: Report): void {
  const { bindingConditions: success = [], bindingFailureConditions: failure = [] } = device;
  if (success.length === 0 && failure.length > 0) at.required('bindingConditions', 'with bindingFailureConditions');
  if (failure.length === 0 && success.length > 0) at.required('bindingFailureConditions', 'with bindingConditions');
  const successes = new Set(success);
  failure.forEach((condition, i) => {
    if (successes.has(condition)) at.invalid(['bindingFailureConditions', i], 'cannot be in bindingConditions too');
  });
}

export function onlySharedDevicesHavePolicies({ allowMultipleAllocations, capacity }: Traits, at: Report): void {
  if (allowMultipleAllocations) return;
  for (const name in capacity) {
    if (capacity[name]?.requestPolicy) {
      at.forbidden(['capacity', entry(name), 'requestPolicy'], 'can only be set when allowMultipleAllocations is true');
    }
  }
}

interface Amounts {
  capacity: Quantity;
  fallback: Quantity;
}

export function policyFitsCapacity({ value: capacity, requestPolicy = {} }: DeviceCapacity, at: Report): void {
  const { default: fallback, validValues, validRange } = requestPolicy;
  if (validValues?.length && validRange) {
    at.forbidden(['requestPolicy', 'validRange'], 'cannot be set together with validValues');
  } else if (fallback === undefined) {
    if (validValues?.length || validRange) at.required(['requestPolicy', 'default'], 'with validValues or validRange');
  } else if (validRange) {
    at.in('requestPolicy', validRange, rangeFits, { capacity, fallback });
  } else if (validValues?.length) {
    at.in('requestPolicy', validValues, valuesFit, { capacity, fallback });
  }
}

const BILLION = 1_000_000_000n;
const WITHIN_CAPACITY = "must be at most the capacity's value";

/** Rounded away from zero, as the server does to tell values apart and to count steps. */
function whole(quantity: Quantity): bigint {
  const amount = nanos(quantity);
  return (amount + (amount < 0n ? 1n - BILLION : BILLION - 1n)) / BILLION;
}

const exceeds = (a: Quantity, b: Quantity): boolean => compareQuantities(a, b) > 0;

function valuesFit(values: readonly Quantity[], at: Report, { capacity, fallback }: Amounts): void {
  values.forEach((value, i) => {
    const where = ['validValues', i];
    const previous = values[i - 1];
    if (exceeds(value, capacity)) at.refuse(where, 'range', WITHIN_CAPACITY);
    if (previous === undefined) return;
    if (exceeds(previous, value)) at.invalid(where, 'must be above the value before it');
    else if (whole(previous) === whole(value)) at.duplicate(where, value);
  });
  if (!values.some((value) => compareQuantities(value, fallback) === 0)) {
    at.invalid('validValues', 'must have the default among them');
  }
}

function rangeFits({ min, max, step }: CapacityRequestPolicyRange, at: Report, { capacity, fallback }: Amounts): void {
  const refuse = (field: string, message: string): void => at.refuse(['validRange', field], 'range', message);
  if (exceeds(min, capacity)) refuse('min', WITHIN_CAPACITY);
  else if (exceeds(min, fallback)) refuse('min', 'must be at most the default');
  if (max !== undefined) {
    if (exceeds(max, capacity)) refuse('max', WITHIN_CAPACITY);
    else if (exceeds(fallback, max)) refuse('max', 'must be at least the default');
  }
  if (step === undefined) return;
  const stride = whole(step);
  const isOnStep = (amount: Quantity): boolean => (whole(amount) - whole(min)) % stride === 0n;
  if (stride === 0n) refuse('step', 'must not be 0');
  else if (nanos(min) + nanos(step) > nanos(capacity)) refuse('step', `${WITHIN_CAPACITY} less min`);
  else if (!isOnStep(fallback) || !isOnStep(max ?? min))
    refuse('step', 'must lead from min to the default, and to max');
}
