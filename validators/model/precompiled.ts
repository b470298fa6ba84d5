/**
 * The compiled checks that `kubeshape generate` writes. Each is stored under a signature of all that it was written from,
 * and is used only if this kubeshape arrives at the same. So old code never keeps an old meaning: it is passed over.
 */
import type { Check } from '../core/run.js';
import type { Inlining } from './inlining.js';
import { DEFINITION, type Node } from './node.js';

/** By signature. Each function is given the `links` and returns the check. */
export type Precompiled = Partial<Record<string, (links: readonly object[]) => Check>>;

/** Raise it when the code that was written for an inlining would no longer be right, as when `Run` or a helper changes. */
const CODE_VERSION = 1;

export interface Linkage {
  /** Two inlinings with the same text get the same code. */
  text: string;
  /** The objects and functions to which the code can refer. */
  links: object[];
  signature: string;
}

export function linkageOf(inlining: Inlining, struct: Node): Linkage {
  const positions = new Map<object, number>();
  const text = JSON.stringify([CODE_VERSION, inlining], (_, value: object) => {
    if (Object(value) !== value) return value;
    if (positions.has(value)) return `link ${positions.get(value)}`;
    positions.set(value, positions.size);
    return typeof value === 'function' ? 'function' : value;
  });
  return { text, links: [...positions.keys()], signature: `${struct[DEFINITION]!.id} ${hashOf(text)}` };
}

/** FNV-1a. The hashes that a platform offers are asynchronous or need Node. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}
