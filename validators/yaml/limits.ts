import { Unreadable } from './remark.js';

/** Bounds on one document, or on one item of a long List. A server takes 3 MiB at most. */
export const LIMITS = {
  characters: 10 * 1024 * 1024,
  /** A List that is longer is read an item at a time. */
  wholeList: 1_000_000,
  depth: 1000,
  /** Keys and values as they are written. */
  nodes: 500_000,
  /** The values that aliases may add, where 16 characters of a string count as one, in all and for each character. */
  aliased: 250_000,
  aliasedPerCharacter: 50,
} as const;

/** A node and its separator take two characters, so a reader that counts no nodes can be given a text that is this short. */
export const isShort = (text: string): boolean => text.length <= 2 * LIMITS.nodes;

export function tooDeep(offset: number): Unreadable {
  return new Unreadable(offset, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
}

export function tooExpansive(offset: number): Unreadable {
  return new Unreadable(offset, 'too-large', "the document's aliases expand to far more than is written");
}

/** Refuses a document that its aliases blow up or tie in a loop. What is written has fewer values than characters. */
export function boundExpansion(root: unknown, characters: number): void {
  const most = characters + Math.min(LIMITS.aliased, LIMITS.aliasedPerCharacter * characters);
  const sizes = new Map<unknown, number>();
  function sizeOf(value: unknown, depth: number): number {
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 1 + (value.length >> 4) : 1;
    const known = sizes.get(value);
    if (known === 0) throw new Unreadable(0, 'too-large', 'an alias refers to the value that contains it');
    if (depth > LIMITS.depth) throw tooDeep(0);
    if (known !== undefined) return known;
    sizes.set(value, 0);
    let size = 1;
    for (const member of Object.values(value)) size += sizeOf(member, depth + 1);
    if (size > most) throw tooExpansive(0);
    sizes.set(value, size);
    return size;
  }
  sizeOf(root, 0);
}
