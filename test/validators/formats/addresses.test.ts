import { expect, test } from 'vitest';
import { conforms } from '../../../validators/core/format.js';
import * as formats from '../../../validators/formats/addresses.js';

test.each([
  [
    'strictIp',
    formats.strictIp,
    ['10.0.0.1', '0.0.0.0', '2001:0DB8::1', '64:ff9b::10.0.0.1'],
    ['010.0.0.1', '10.0.0.01', '::ffff:10.0.0.1', '::00001', '::01.2.3.4'],
  ],
  [
    'strictCidr',
    formats.strictCidr,
    ['0.0.0.0/0', '10.128.0.0/9', '10.0.0.1/32', 'FD00::/8'],
    ['10.64.0.0/9', '10.0.0.0/08', 'fd00::1/64'],
  ],
  [
    'canonicalIp',
    formats.canonicalIp,
    ['::', '::1', '1::', '1:0:1:1:1:1:1:1', '1::1:0:0:1:1', '1:0:0:1::1'],
    ['1::1:1:1:1:1:1', '1:0:0:1::1:1', '::A', '::0a', '::ffff:1.2.3.4'],
  ],
  ['canonicalCidr', formats.canonicalCidr, ['10.0.0.0/8', '::/0'], ['10.0.0.1/8', 'fd00:0::/64']],
  [
    'endpointIp',
    formats.endpointIp,
    ['0.0.0.1', '224.0.1.0', '::2', 'fec0::1', 'ff05::1'],
    ['0.0.0.0', '127.1.1.1', '169.254.0.1', '224.0.0.9', '::', '::1', 'febf::1', 'ff12::1', '::ffff:127.0.0.1'],
  ],
])('%s', (_name, format, taken, refused) => {
  expect([...taken, ...refused].filter((text) => conforms(text, format))).toEqual(taken);
});
