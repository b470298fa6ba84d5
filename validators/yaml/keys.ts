/** Repeated keys, merges and keys that are not strings, as kubectl reads them. */

import type { PathKey } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';
import type { Node, Outline } from './outline.js';
import { loss, MOST_LOSSES, type Remark, UNRENDERED, Unreadable } from './remark.js';
import { floatKey, isFloat, MERGE_TAG } from './scalars.js';

interface Review {
  text: string;
  outline: Outline;
  losses: Remark[];
}

/** Brings each mapping in line with kubectl's reading of its keys. */
export function reviewKeys(node: Node, path: PathKey[], review: Review): void {
  const { text, outline, losses } = review;
  const mapping = node.value as Fields;
  const written = new Map<string, Node>();
  const lose = (at: Node, name: string, message: string): unknown =>
    losses.length < MOST_LOSSES && losses.push(loss(at.start, message, [...path, name]));

  if (node.kind === 'sequence') node.children.forEach((item, i) => reviewKeys(item, [...path, i], review));
  for (const { key, value } of outline.pairsOf(node)) {
    if (key.tag === MERGE_TAG) {
      // In kubectl a merge overwrites all that is above it, where YAML says that it must not.
      const members = [value?.value]
        .flat()
        .filter(isObject)
        .toReversed()
        .flatMap(Object.entries<unknown>);
      for (const [name, member] of members) {
        const earlier = written.get(name);
        if (earlier)
          lose(earlier, name, 'kubectl overwrites this with the value that "<<" merges in below; move "<<" above it');
        mapping[name] = member;
      }
      continue;
    }
    if (typeof key.value === 'object') {
      const isTemplate = text.startsWith('{{', node.start) || text.startsWith('{{', key.start);
      throw new Unreadable(
        node.start,
        'syntax',
        isTemplate ? UNRENDERED : 'a key must be a string, a number or a boolean',
      );
    }
    const name = keyName(key, mapping, text);
    if (written.has(name)) {
      const hint = path.length === 0 && (name === 'apiVersion' || name === 'kind') ? '; is a "---" missing above?' : '';
      lose(key, name, `is repeated, and kubectl keeps only this one${hint}`);
    }
    written.set(name, key);
    mapping[name] = value ? value.value : null;
    if (value?.children.length) reviewKeys(value, [...path, name], review);
  }
}

/** The string that a key becomes. A float's differs from JavaScript's, so its entry is removed. */
function keyName(key: Node, mapping: Fields, text: string): string {
  const name = String(key.value as string | number | boolean);
  if (typeof key.value !== 'number' || !isFloat(text.slice(key.start, key.end))) return name;
  const renamed = floatKey(key.value);
  if (renamed !== name) delete mapping[name];
  return renamed;
}
