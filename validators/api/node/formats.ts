import type { Format } from '../../core/format.js';

export const nodeFeatureName: Format = {
  expected: 'a feature name such as "MyFeature" or "MyFeature/subFeature"',
  maxLength: 253,
  pattern: /^[A-Z][A-Za-z0-9]*(?:\/[A-Za-z][A-Za-z0-9]*)*$/,
};
