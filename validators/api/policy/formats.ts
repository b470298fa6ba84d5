import { conforms, type Format } from '../../core/format.js';
import { dnsSubdomain } from '../../formats/names.js';

export const sysctlPattern: Format = {
  expected: 'a sysctl such as "kernel.msgmax", or the start of one followed by "*"',
  maxLength: 253,
  pattern: /^(?:[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?\.)*(?:[a-z0-9][-_a-z0-9]*)?[a-z0-9*]$/,
};

export const runtimeClassPattern: Format = {
  expected: 'the name of a RuntimeClass, or "*"',
  test: (name) => name === '*' || conforms(name, dnsSubdomain),
};
