import type { Choice } from '../../checks/choices.js';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from '../../formats/names.js';
import { extendedResourceName } from '../../formats/resource-names.js';
import { driverName } from '../../formats/volumes.js';
import { semanticVersion } from '../../go/semver.js';
import type { Correction, FieldCorrection } from '../../model/correction.js';
import { atMostOne, exactlyOne, requiredUnless, unset } from '../meta/choices.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { claimMetadataIsOnlyLabels } from '../volume/claims.js';
import {
  claimRefersToItsRequests,
  distinctAttributeHasDomain,
  droppedFieldsStillCount,
  EXACT_FIELDS,
  parametersAreASmallObject,
  selectorIsCel,
} from './claims.js';
import { attributeName, attributeNameWithDomain, poolName } from './formats.js';
import {
  bindingConditionsDiffer,
  deviceHasFewTraits,
  elaborateDevicesAreFew,
  onlySharedDevicesHavePolicies,
  policyFitsCapacity,
  sliceHasOneNodeTerm,
} from './slices.js';

const ALL = 'resource/{v1,v1beta1,v1beta2}';
/** The versions in which a request has `exactly`, and a device has no `basic`. */
const LATER = 'resource/{v1,v1beta2}';

const evidence = "dry-run create on 1.34, also with the gates that 1.36 turns on; upstream's source for later limits";
const label = { required: true, format: dnsLabel };
const driver = { required: true, format: driverName };

export const resourceKinds: Correction = {
  reason: "These objects have DNS names, and the core group's rule for finalizers.",
  evidence,
  definitions: {
    [`${ALL}.{DeviceClass,ResourceClaim,ResourceClaimTemplate,ResourceSlice}`]: {
      name: dnsSubdomain,
      invariants: [finalizersHaveDomain],
    },
  },
};

export const deviceClasses: Correction = {
  reason: "Classes and claims pick devices with CEL, and configure them in a driver's own terms.",
  evidence,
  definitions: {
    [`${ALL}.DeviceClassSpec`]: {
      fields: {
        selectors: { maxItems: 32 },
        config: { maxItems: 32 },
        extendedResourceName: { format: extendedResourceName },
      },
    },
    [`${ALL}.DeviceSelector`]: { fields: { cel: { required: true } } },
    [`${ALL}.CELDeviceSelector`]: {
      fields: { expression: { required: true, maxLength: 10 * 1024 } },
      rules: [selectorIsCel],
    },
    [`${ALL}.Device{Class,Claim}Configuration`]: { fields: { opaque: { required: true } } },
    [`${ALL}.OpaqueDeviceConfiguration`]: {
      fields: { driver, parameters: { required: true } },
      rules: [parametersAreASmallObject],
    },
  },
};

export const deviceClaims: Correction = {
  reason: 'A claim is a bounded list of named requests, to which its constraints and configuration refer.',
  evidence,
  definitions: {
    [`${ALL}.ResourceClaimTemplateSpec`]: { invariants: [claimMetadataIsOnlyLabels] },
    [`${ALL}.DeviceClaim`]: {
      fields: { requests: { maxItems: 32, unique: 'name' }, constraints: { maxItems: 32 }, config: { maxItems: 32 } },
      rules: [claimRefersToItsRequests],
    },
    [`${ALL}.{DeviceConstraint,DeviceClaimConfiguration}`]: { fields: { requests: { maxItems: 32, unique: true } } },
    [`${ALL}.DeviceConstraint`]: {
      // The server keeps and checks distinctAttribute although its gate is off.
      fields: { matchAttribute: { format: attributeNameWithDomain }, distinctAttribute: { gate: false } },
      choices: [requiredUnless('matchAttribute', 'distinctAttribute')],
      rules: [distinctAttributeHasDomain],
    },
    [`${ALL}.DeviceRequest`]: { fields: { name: label, firstAvailable: { maxItems: 8, unique: 'name' } } },
    [`${ALL}.DeviceSubRequest`]: { fields: { name: label } },
    [`${LATER}.DeviceRequest`]: { choices: [exactlyOne('exactly', 'firstAvailable')] },
    'resource/v1beta1.DeviceRequest': {
      choices: [
        requiredUnless('deviceClassName', 'firstAvailable'),
        { if: { firstAvailable: true }, has: unset(...EXACT_FIELDS) },
      ],
      rules: [droppedFieldsStillCount],
    },
    [`{${ALL}.DeviceSubRequest,${LATER}.ExactDeviceRequest,resource/v1beta1.DeviceRequest}`]: {
      fields: {
        deviceClassName: { format: dnsSubdomain },
        selectors: { maxItems: 32 },
        count: { min: 0 },
        // Earlier releases keep and check them although their gate is off.
        tolerations: { gate: false, unchecked: { since: 35, without: 'DRADeviceTaints' } },
      },
      choices: [{ if: { allocationMode: ['All'] }, has: { count: false } }],
    },
    [`${ALL}.{DeviceSubRequest,ExactDeviceRequest}`]: {
      fields: { deviceClassName: { required: true }, allocationMode: { default: 'ExactCount' } },
    },
    [`${ALL}.DeviceToleration`]: {
      fields: { key: { format: qualifiedName }, operator: { default: 'Equal' }, value: { format: labelValue } },
      choices: [{ if: { operator: ['Exists'] }, has: { value: false } }],
    },
  },
};

const conditions: FieldCorrection = { maxItems: 4, unique: true, items: { format: qualifiedName } };
const counters: FieldCorrection = { required: true, maxItems: 32, keys: dnsLabel };

const PLACES = ['nodeName', 'nodeSelector', 'allNodes'];
const PER_DEVICE = { perDeviceNodeSelection: [true] };

const neverFalse = (field: string): Choice => ({
  has: { [field]: [true, null] },
  code: 'invalid',
  advice: 'leave it out',
});

const devicesSelectNodesIfAsked = (...path: string[]): Choice[] => [
  { if: PER_DEVICE, in: path, ...exactlyOne(...PLACES) },
  { unless: PER_DEVICE, in: path, has: unset(...PLACES) },
];

export const deviceSlices: Correction = {
  reason: 'A slice is a bounded list of devices, or of the counters they share, and says which nodes reach them.',
  evidence,
  definitions: {
    [`${ALL}.ResourceSliceSpec`]: {
      fields: {
        driver,
        nodeName: { format: dnsSubdomain },
        devices: { maxItems: 128, unique: 'name' },
        sharedCounters: { maxItems: 8, unique: 'name' },
      },
      choices: [
        exactlyOne(...PLACES, 'perDeviceNodeSelection'),
        neverFalse('perDeviceNodeSelection'),
        { ...atMostOne('devices', 'sharedCounters'), since: 35 },
      ],
      invariants: [elaborateDevicesAreFew],
      rules: [sliceHasOneNodeTerm],
    },
    [`${LATER}.ResourceSliceSpec`]: { choices: [neverFalse('allNodes'), ...devicesSelectNodesIfAsked('devices')] },
    'resource/v1beta1.ResourceSliceSpec': {
      choices: [
        ...devicesSelectNodesIfAsked('devices', 'basic'),
        { if: PER_DEVICE, in: ['devices'], has: { basic: true } },
      ],
    },
    [`${ALL}.ResourcePool`]: {
      fields: {
        name: { required: true, format: poolName },
        generation: { min: 0 },
        resourceSliceCount: { required: true, min: 1 },
      },
    },
    [`${ALL}.Device`]: { fields: { name: label } },
    [`{${LATER}.Device,resource/v1beta1.BasicDevice}`]: {
      fields: {
        attributes: { keys: attributeName },
        capacity: { keys: attributeName },
        nodeName: { format: dnsSubdomain },
        taints: { maxItems: 16 },
        consumesCounters: { maxItems: 2, unique: 'counterSet' },
        bindingConditions: conditions,
        bindingFailureConditions: conditions,
      },
      choices: [
        neverFalse('allNodes'),
        { if: { bindingFailureConditions: true }, has: { bindingConditions: true } },
        { if: { bindingConditions: true }, has: { bindingFailureConditions: true } },
      ],
      rules: [deviceHasFewTraits, bindingConditionsDiffer, onlySharedDevicesHavePolicies],
    },
    'resource/v1beta1.BasicDevice': { fields: { nodeSelector: { gate: 'DRAPartitionableDevices' } } },
    [`${ALL}.DeviceAttribute`]: {
      fields: { string: { maxLength: 64 }, version: { format: semanticVersion, maxLength: 64 } },
      choices: [exactlyOne('*')],
    },
    [`${ALL}.DeviceCapacity`]: { rules: [policyFitsCapacity] },
    [`${ALL}.CapacityRequestPolicy`]: {
      fields: { validValues: { maxItems: 10 } },
      choices: [
        atMostOne('validValues', 'validRange'),
        { unless: unset('validValues', 'validRange'), has: { default: true } },
      ],
    },
    [`${ALL}.CapacityRequestPolicyRange`]: { fields: { min: { required: true } } },
    [`${ALL}.DeviceTaint`]: {
      fields: { key: { required: true, format: qualifiedName }, value: { format: labelValue } },
    },
    [`${ALL}.CounterSet`]: { fields: { name: label, counters } },
    [`${ALL}.DeviceCounterConsumption`]: { fields: { counterSet: label, counters } },
  },
};
