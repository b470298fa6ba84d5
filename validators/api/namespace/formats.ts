import { conforms, type Format } from '../../core/format.js';
import { qualifiedName } from '../../formats/names.js';

export const namespaceFinalizer: Format = {
  expected: '"kubernetes" or a name with a domain, such as "example.com/cleanup"',
  test: (name) =>
    name.includes('/') ? conforms(name, qualifiedName) : /^(?:foregroundDeletion|kubernetes|orphan)$/.test(name),
};

/** Of the Pod Security Standards. */
export const standardVersion: Format = {
  expected: '"latest" or a release such as "v1.34"',
  pattern: /^(?:latest|v1\.(?:0|[1-9]\d*))$/,
};
