import type { Fields } from '../../core/values.js';
import type { Strategy } from '../../model/strategy.js';
import { STATUS_ALONE } from '../meta/updates.js';

export const CUSTOM_RESOURCE: Strategy<Fields> = {
  ...STATUS_ALONE,
  needsVersion: true,
  // Where the status is a subresource, a write to the object has the old one by now.
  counted: ({ metadata: _, ...content }) => content,
};
