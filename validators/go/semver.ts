import type { Format } from '../core/format.js';

export const semanticVersion: Format = {
  expected: 'a semantic version such as "1.34.0", without a leading "v"',
  pattern:
    /^(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-[-A-Za-z\d]+(?:\.[-A-Za-z\d]+)*)?(?:\+[-A-Za-z\d]+(?:\.[-A-Za-z\d]+)*)?$/,
  test: (text) => !identifiersOf(text).some((part) => /^0\d+$/.test(part)),
};

/** The three numbers, then the identifiers of a pre-release. */
export function identifiersOf(version: string): string[] {
  return version.split('+', 1)[0]!.replace('-', '.').split('.');
}

/** Whether one well-formed version comes before another. */
export function precedes(version: string, other: string): boolean {
  const [ours, theirs] = [identifiersOf(version), identifiersOf(other)];
  const i = ours.findIndex((part, k) => part !== theirs[k]);
  const [a, b] = i < 0 ? [undefined, theirs[ours.length]] : [ours[i], theirs[i]];
  // A release follows its pre-releases, while a pre-release precedes those that extend it.
  if (a === undefined) return b !== undefined && ours.length > 3;
  if (b === undefined) return theirs.length === 3;
  const [aIsNumber, bIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  return aIsNumber && bIsNumber ? BigInt(a) < BigInt(b) : aIsNumber || (!bIsNumber && a < b);
}
