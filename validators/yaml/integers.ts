/** Notices the integers that kubectl sends exactly, and that a JavaScript number cannot hold. */
import type { PathKey } from '../core/issue.js';
import type { Node, Outline } from './outline.js';
import { loss, MOST_LOSSES, type Remark } from './remark.js';
import { exactInteger } from './scalars.js';

const ROUNDED = 'is an integer above 2^53, which is rounded in JavaScript; kubectl would send it as it is written';

/** The quick readers leave such a number to the thorough one, which has its text. */
export const mayBeRounded = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;

export function reviewIntegers(text: string, outline: Outline, losses: Remark[]): void {
  const path: PathKey[] = [];
  function visit(step: PathKey, node: Node | undefined): void {
    path.push(step);
    if (node) review(node);
    path.pop();
  }
  function review(node: Node): void {
    if (node.kind === 'sequence') node.children.forEach((item, i) => visit(i, item));
    for (const { key, value } of outline.pairsOf(node)) visit(String(key.value), value);
    if (!mayBeRounded(node.value) || losses.length >= MOST_LOSSES) return;
    // An anchor or a tag may come first.
    const written = exactInteger(text.slice(node.start, node.end).trim().split(/\s/).at(-1)!);
    if (written !== undefined && String(written) !== String(node.value))
      losses.push(loss(node.start, ROUNDED, [...path]));
  }
  if (outline.root) review(outline.root);
}
