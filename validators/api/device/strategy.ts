import type { ExactDeviceRequest } from 'kubeshape/input/resource/v1';
import type { Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, STATUS_ONLY } from '../meta/updates.js';
import { dropDeallocated, statusFitsClaim } from './status.js';

export const DEVICES: Strategies = {
  'resource/*.{DeviceClass,ResourceSlice}': GENERATION_OF_SPEC,
  'resource/*.ResourceClaim': STATUS_ONLY,
  'resource/v1{,beta1,beta2}.ResourceClaim': {
    subresources: { status: { prepareForUpdate: dropDeallocated, validateUpdate: [statusFitsClaim] } },
  },
  'resource/*.{ExactDeviceRequest,DeviceSubRequest}': {
    setDefaults(request: ExactDeviceRequest) {
      if (request.allocationMode === 'ExactCount') request.count ??= 1;
    },
  },
};
