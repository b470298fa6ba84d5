import { conforms, type Format } from '../../core/format.js';
import { dnsLabel, dnsSubdomain } from '../../formats/names.js';

export const namespaceOrWildcard: Format = {
  expected: '"*" or the name of a namespace: at most 63 lower-case letters, digits and inner "-"',
  test: (text) => text === '*' || conforms(text, dnsLabel),
};

export const serviceAccountOrWildcard: Format = {
  expected: '"*" or the name of a service account: at most 253 lower-case letters, digits and inner "-" and "."',
  test: (text) => text === '*' || conforms(text, dnsSubdomain),
};

export const nonResourceUrl: Format = {
  expected: '"*", or a path that starts with "/", has no space and no "//", and has "*" only as a final "/*"',
  pattern: /^(?:\*|\/\*|(?![\s\S]*\/\/)\/[^ *]*(?:\/\*)?)$/,
};
