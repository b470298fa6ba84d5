import { conforms, type Format } from '../core/format.js';
import { dnsSubdomain } from './names.js';

/** Where a file goes in a volume that the kubelet writes, which keeps names that start with ".." for itself. */
export const projectedPath: Format = {
  expected: 'a relative path that has no ".." part and does not start with ".."',
  pattern: /^(?!\/|\.\.|[\s\S]*\/\.\.(?:\/|$))/,
};

export const exportPath: Format = {
  expected: 'an absolute path',
  pattern: /^\//,
};

/** Of a CSI driver, and of a device driver. */
export const driverName: Format = {
  expected: 'a driver name: at most 63 letters, digits, "-" and ".", with a letter or digit at each end of each part',
  maxLength: 63,
  pattern: /^[A-Za-z0-9]+(?:(?:-+|\.)[A-Za-z0-9]+)*$/,
};

// The server's pattern is anchored at its end alone, so only matching backwards from there takes linear time.
const ENDS_IN_IQN = /$(?<=iqn\.\d{4}-\d\d\.[A-Za-z\d.-]+:[^,;*&$|\t\n\f\r ]+)/;

export const iscsiName: Format = {
  expected: 'an iSCSI name: "iqn.2025-01.com.example:disk", "eui." and 16 letters or digits, or "naa." and 32',
  pattern: /^(?:iqn|(?:eui[^\n][A-Za-z\d]{16}|naa[^\n][A-Za-z\d]{32})$)/,
  test: (name) => !name.startsWith('iqn') || ENDS_IN_IQN.test(name),
};

export const hostsWithPorts: Format = {
  expected: 'one "host:port", or several with commas between them',
  test: (list) => list.split(',').every((pair) => /^(?:[^:[\]]*|\[[^[\]]*\]):[^:[\]]*$/.test(pair)),
};

export const flexOptionName: Format = {
  expected: 'outside the domains kubernetes.io and k8s.io',
  test: (name) => !/^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i.test(name),
};

export const flockerDatasetName: Format = {
  expected: 'a name without "/"',
  pattern: /^[^/]*$/,
};

/** In a claim, `""` asks for no class at all, where absence asks for the default one. */
export const className: Format = {
  expected: 'the DNS name of a class, or "" for none',
  test: (name) => name === '' || conforms(name, dnsSubdomain),
};
