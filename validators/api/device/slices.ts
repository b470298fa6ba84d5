/** ResourceSlices, in which drivers publish their devices. */
import type {
  CapacityRequestPolicyRange,
  Device,
  DeviceCapacity,
  ResourceSliceSpec,
} from 'kubeshape/input/resource/v1';
import { entry, type Report } from '../../core/report.js';
import { compareQuantities, nanos, type Quantity } from '../../go/quantity.js';

/** v1beta1 keeps all but a device's name in `basic`. */
type Traits = Omit<Device, 'name'>;
type AnyDevice = Traits & { basic?: Traits };

export function sliceHasOneNodeTerm({ nodeSelector }: ResourceSliceSpec, at: Report): void {
  if (nodeSelector && nodeSelector.nodeSelectorTerms.length > 1) {
    at.refuse(['nodeSelector', 'nodeSelectorTerms'], 'too-many', 'must have exactly one term');
  }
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

export function bindingConditionsDiffer(device: Traits, at: Report): void {
  const { bindingConditions: success = [], bindingFailureConditions: failure = [] } = device;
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
  if (fallback === undefined || (validValues?.length && validRange)) return;
  if (validRange) {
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
