import { conforms, type Format } from './format.js';
import { qualifiedName } from './names.js';

export const namespaceFinalizer: Format = {
  expected: '"kubernetes" or a name with a domain, such as "example.com/cleanup"',
  test: (name) =>
    name.includes('/') ? conforms(name, qualifiedName) : /^(?:foregroundDeletion|kubernetes|orphan)$/.test(name),
};

export const nodeFeatureName: Format = {
  expected: 'a feature name such as "MyFeature" or "MyFeature/subFeature"',
  maxLength: 253,
  pattern: /^[A-Z][A-Za-z0-9]*(?:\/[A-Za-z][A-Za-z0-9]*)*$/,
};

export const leaseStrategy: Format = {
  expected: 'OldestEmulationVersion or a name with a domain, such as "example.com/newest"',
  test: (name) => (name.includes('/') ? conforms(name, qualifiedName) : name === 'OldestEmulationVersion'),
};
