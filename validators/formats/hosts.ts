import { conforms, type Format } from '../core/format.js';
import { parseIp } from '../go/ip.js';
import { dnsSubdomain } from './names.js';

export const wildcardHost: Format = {
  expected: 'a lower-case DNS name such as "example.com" or "*.example.com", without a scheme, port or path',
  maxLength: 253,
  pattern: /^(?:\*\.)?[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/,
};

export const ingressHost: Format = {
  expected: 'a lower-case DNS name such as "example.com" or "*.example.com": no IP address, scheme, port or path',
  maxLength: 253,
  pattern: /^(?:\*\.)?[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/,
  test: (text) => parseIp(text) === undefined,
};

/** The target of a CNAME record, which may end with the root's dot. */
export const aliasTarget: Format = {
  expected: 'a lower-case DNS name such as "db.example.com", without a scheme, port or path',
  test: (text) => conforms(text.replace(/\.$/, ''), dnsSubdomain),
};

export const dottedDomain: Format = {
  expected: 'a lower-case DNS name of two or more parts',
  test: (text) => conforms(text, aliasTarget) && /\../.test(text),
};

export const fullyQualifiedDomain: Format = {
  expected: 'a lower-case DNS name of two or more parts, each at most 63 characters long',
  test: (text) => conforms(text, dottedDomain) && text.split('.').every(({ length }) => length < 64),
};

export const domainPrefixedPath: Format = {
  expected: 'a DNS name, "/" and a path, such as "example.com/controller"',
  pattern: /^(?=[^/]{1,253}\/)[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\/[-\w/.~%!$&'()*+,;=:]+$/,
};
