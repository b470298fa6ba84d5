import type { Format } from '../core/format.js';

export const dnsLabel: Format = {
  expected: 'a DNS label: at most 63 lower-case letters, digits and "-", with a letter or digit at each end',
  maxLength: 63,
  pattern: /^[a-z0-9]+(?:-+[a-z0-9]+)*$/,
};

/** RFC 1035's label, which unlike RFC 1123's cannot start with a digit. */
export const letterFirstDnsLabel: Format = {
  expected: 'at most 63 lower-case letters, digits and "-", starting with a letter and not ending with "-"',
  maxLength: 63,
  pattern: /^[a-z][a-z0-9]*(?:-+[a-z0-9]+)*$/,
};

export const dnsSubdomain: Format = {
  expected:
    'a DNS name: at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end of each part',
  maxLength: 253,
  pattern: /^[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*$/,
};

/** The key of a label, and of much else. */
export const qualifiedName: Format = {
  expected:
    'a qualified name: an optional DNS name and "/", then at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end',
  maxLength: 317,
  pattern: /^(?:(?=[^/]{1,253}\/)[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\/)?[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?$/,
};

export const labelValue: Format = {
  expected: 'a label value: at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end',
  maxLength: 63,
  pattern: /^(?:[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?)?$/,
};

/** The least that is asked of any object's name: that it fits in a URL. */
export const pathSegment: Format = {
  expected: 'a name without "/" or "%", other than "." and ".."',
  pattern: /^(?!\.\.?$)[^/%]*$/,
};

export const portName: Format = {
  expected: 'a port name: at most 15 lower-case letters, digits and single inner "-", with at least one letter',
  maxLength: 15,
  pattern: /^(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/,
};

/** A key of a ConfigMap or Secret, which becomes a file name. */
export const configKey: Format = {
  expected: 'at most 253 letters, digits, "-", "_" and ".", other than "." and not starting with ".."',
  maxLength: 253,
  pattern: /^(?!\.$|\.\.)[-\w.]+$/,
};

export const percentage: Format = {
  expected: 'a whole number or a percentage such as "25%"',
  forms: ['#%'],
  pattern: /^\d+%$/,
};

/** The server cuts a `generateName` to this length, then adds five characters. */
export const GENERATED_PREFIX = 58;

/** The name that an object has, or one like that which the server would make up for it. */
export function storedName({ name, generateName }: { name?: string; generateName?: string } = {}): string | undefined {
  return name || (generateName && `${generateName.slice(0, GENERATED_PREFIX)}xxxxx`) || undefined;
}
