/** The names by which an API is known: its group, versions and kinds. */
import { conforms, type Format } from '../core/format.js';
import { dnsSubdomain, letterFirstDnsLabel } from './names.js';

export const customGroup: Format = {
  expected: 'a lower-case DNS name with at least one dot, such as "example.com"',
  maxLength: 253,
  pattern: /^(?=[^.]*\.)[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/,
};

export const kindName: Format = {
  expected: 'at most 63 letters, digits and "-", starting with a letter and not ending with "-"',
  maxLength: 63,
  pattern: /^[A-Za-z][A-Za-z0-9]*(?:-+[A-Za-z0-9]+)*$/,
};

export const groupVersion: Format = {
  expected: 'a version such as "v1", or a group and a version such as "example.com/v1"',
  test: (text) => {
    const slash = text.indexOf('/');
    const grouped = slash < 1 || conforms(text.slice(0, slash), dnsSubdomain);
    return grouped && conforms(text.slice(slash + 1), letterFirstDnsLabel);
  },
};
