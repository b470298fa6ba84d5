import { conforms, type Format } from '../../core/format.js';
import { dnsSubdomain } from '../../formats/names.js';

export const variableName: Format = {
  expected: 'printable ASCII characters other than "="',
  pattern: /^[ -<>-~]+$/,
};

export const plainVariableName: Format = {
  expected: 'letters, digits, "-", "_" and ".", other than "." and not starting with a digit or ".."',
  pattern: /^(?!\.$|\.\.|\d)[-\w.]+$/,
};

/** The server checks the name in an `envFrom` as a prefix, so it overlooks a last dash and the character before. */
export const variableSourceName: Format = {
  expected: 'the name of a ConfigMap or Secret: at most 253 lower-case letters, digits, "-" and "."',
  test: (name) => conforms(name.endsWith('-') ? name.replace(/.-$/s, 'a') : name, dnsSubdomain),
};

export const exposedResource: Format = {
  expected: '"limits." or "requests." followed by cpu, memory, ephemeral-storage or hugepages-<size>',
  pattern: /^(?:limits|requests)\.(?:(?:cpu|memory|ephemeral-storage)$|hugepages-)/,
};

export const exposedBasicResource: Format = {
  expected: '"limits." or "requests." followed by cpu, memory or ephemeral-storage',
  pattern: /^(?:limits|requests)\.(?:cpu|memory|ephemeral-storage)$/,
};
