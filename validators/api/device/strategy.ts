import type { ExactDeviceRequest } from 'kubeshape/input/resource/v1';
import type { Strategies } from '../../model/strategy.js';
import { COUNTS_SPEC, STATUS_ALONE } from '../meta/updates.js';
import { dropDeallocated, statusFitsClaim } from './status.js';

export const DEVICES: Strategies = {
  'resource/*.{DeviceClass,ResourceSlice}': COUNTS_SPEC,
  'resource/*.ResourceClaim': STATUS_ALONE,
  'resource/v1{,beta1,beta2}.ResourceClaim': { updateStatus: dropDeallocated, statusTransitions: [statusFitsClaim] },
  'resource/*.{ExactDeviceRequest,DeviceSubRequest}': {
    defaults(request: ExactDeviceRequest) {
      if (request.allocationMode === 'ExactCount') request.count ??= 1;
    },
  },
};
