import type * as output from 'kubeshape/output/apiregistration/v1';
import type { Editable, Strategies } from '../../model/strategy.js';
import { STATUS_ONLY } from '../meta/updates.js';

type APIService = Editable<output.APIService>;

export const API_SERVICES: Strategies = {
  'apiregistration/*.APIService': {
    ...STATUS_ONLY,
    allowUnconditionalUpdate: false,
    prepareForCreate(service: APIService, { now }) {
      if (service.spec.service) return;
      const local = { reason: 'Local', message: 'Local APIServices are always available' };
      service.status = { conditions: [{ type: 'Available', status: 'True', lastTransitionTime: now, ...local }] };
    },
  },
};
