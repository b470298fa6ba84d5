import { conforms, type Format } from '../../core/format.js';
import { dnsSubdomain } from '../../formats/names.js';
import { ipAddress } from '../../go/ip.js';

/** A port name, or the `""` that stands for the Service's own port. */
export const targetPortName: Format = {
  expected:
    'a number without quotes, or a port name: at most 15 lower-case letters, digits and single inner "-", with at least one letter',
  maxLength: 15,
  pattern: /^(?:(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*)?$/,
};

export const ingressAddress: Format = {
  expected: 'a DNS name in lower case, and no IP address',
  test: (name) => conforms(name, dnsSubdomain) && !conforms(name, ipAddress),
};
