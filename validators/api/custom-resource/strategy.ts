import type { Fields } from '../../core/values.js';
import type { Strategy } from '../../model/strategy.js';
import { isGenerateName, STATUS_ONLY } from '../meta/updates.js';

export const CUSTOM_RESOURCE: Strategy<Fields> = {
  ...STATUS_ONLY,
  allowUnconditionalUpdate: false,
  allowsOnUpdate: isGenerateName,
  // Where the status is a subresource, a write to the object has the old one by now.
  generationFields: ({ metadata: _, ...content }) => content,
};
