import { conforms, type Format } from '../../core/format.js';
import { canonicalIp } from '../../formats/addresses.js';
import { driverName } from '../../formats/volumes.js';
import { cidr } from '../../go/ip.js';

export const poolName: Format = {
  expected: 'one DNS name or several with "/" between them, at most 253 characters in all',
  maxLength: 253,
  pattern: /^[a-z0-9]+(?:(?:-+|[./])[a-z0-9]+)*$/,
};

function isAttributeName(name: string): boolean {
  const [first = '', second, third] = name.split('/', 3);
  // The server overlooks a name with a second slash.
  if (third !== undefined) return true;
  return /^[A-Za-z_]\w{0,31}$/.test(second ?? first) && (second === undefined || conforms(first, driverName));
}

/** Of a device's attribute or capacity. */
export const attributeName: Format = {
  expected: 'an optional domain and "/", then at most 32 letters, digits and "_", not starting with a digit',
  test: isAttributeName,
};

export const attributeNameWithDomain: Format = {
  expected: 'a domain and "/", then at most 32 letters, digits and "_", not starting with a digit',
  test: (name) => name.includes('/') && isAttributeName(name),
};

export const interfaceAddress: Format = {
  expected: 'an IP address in its canonical form with the length of its prefix, such as "10.1.2.3/24"',
  test: (text) => conforms(text, cidr) && conforms(text.slice(0, text.indexOf('/')), canonicalIp),
};
