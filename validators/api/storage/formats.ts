import { conforms, type Format } from '../../core/format.js';
import { qualifiedName } from '../../formats/names.js';

export const provisionerName: Format = {
  expected: 'a qualified name in either case, such as "ebs.csi.aws.com" or "example.com/nfs"',
  test: (name) => conforms(name.toLowerCase(), qualifiedName),
};

export const parameterName: Format = {
  expected: 'at least one character long',
  pattern: /[\s\S]/,
};
