import { conforms, type Format } from '../../core/format.js';
import { qualifiedName } from '../../formats/names.js';

export const leaseStrategy: Format = {
  expected: 'OldestEmulationVersion or a name with a domain, such as "example.com/newest"',
  test: (name) => (name.includes('/') ? conforms(name, qualifiedName) : name === 'OldestEmulationVersion'),
};
