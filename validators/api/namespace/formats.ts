import { conforms, type Format } from '../../core/format.js';
import { qualifiedName } from '../../formats/names.js';

export const namespaceFinalizer: Format = {
  expected: '"kubernetes" or a name with a domain, such as "example.com/cleanup"',
  test: (name) =>
    name.includes('/') ? conforms(name, qualifiedName) : /^(?:foregroundDeletion|kubernetes|orphan)$/.test(name),
};
