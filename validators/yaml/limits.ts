import { Unreadable } from './remark.js';

/** Bounds on one document. A server takes 3 MiB at most, so only a List can come near them. */
export const LIMITS = {
  characters: 32 * 1024 * 1024,
  depth: 1000,
  /** Keys and values as they are written. */
  nodes: 4_000_000,
  /** Values once aliases are expanded, where 16 characters of a string count as one. */
  expandedValues: 1_000_000,
} as const;

export function tooDeep(offset: number): Unreadable {
  return new Unreadable(offset, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
}

export function tooExpansive(offset: number): Unreadable {
  return new Unreadable(
    offset,
    'too-large',
    `the document's aliases expand to more than ${LIMITS.expandedValues} values`,
  );
}

/** How many values there are once aliases are expanded. Refuses a document that they blow up or tie in a loop. */
export function expandedSize(value: unknown, sizes = new Map<unknown, number>(), depth = 0): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 1 + (value.length >> 4) : 1;
  const known = sizes.get(value);
  if (known === 0) throw new Unreadable(0, 'too-large', 'an alias refers to the value that contains it');
  if (depth > LIMITS.depth) throw tooDeep(0);
  if (known !== undefined) return known;
  sizes.set(value, 0);
  let size = 1;
  for (const member of Object.values(value)) size += expandedSize(member, sizes, depth + 1);
  if (size > LIMITS.expandedValues) throw tooExpansive(0);
  sizes.set(value, size);
  return size;
}
