import type { Format } from '../../core/format.js';

export const searchDomain: Format = {
  expected: '"." or a DNS name of at most 253 lower-case letters, digits, "-", "_" and "."',
  pattern: /^(?:\.|(?=.{1,253}\.?$)_?[a-z0-9]+(?:(?:[-_]+|\._?)[a-z0-9]+)*\.?)$/,
};

export const plainSearchDomain: Format = {
  expected: 'a DNS name of at most 253 lower-case letters, digits, "-" and "."',
  pattern: /^(?=.{1,253}\.?$)[a-z0-9]+(?:(?:-+|\.)[a-z0-9]+)*\.?$/,
};

export const wholeNumber: Format = {
  expected: 'a 64-bit whole number, without "+" or leading zeros',
  pattern: /^(?:0|-?[1-9]\d{0,18})$/,
  test: (text) => BigInt.asIntN(64, BigInt(text)) === BigInt(text),
};
