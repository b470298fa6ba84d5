/** Where each key and value stands in a document's text. Only a document with something to report needs this. */
import type { PathKey } from '../core/issue.js';

/** What js-yaml shows a listener. */
export interface ParserState {
  input: string;
  position: number;
  kind: 'scalar' | 'sequence' | 'mapping' | null;
  tag: string | null;
  anchor: string | null;
  result: unknown;
  anchorMap: Record<string, unknown>;
}

export interface Node {
  start: number;
  end: number;
  kind: ParserState['kind'];
  tag: string | null;
  value: unknown;
  children: Node[];
}

export interface Pair {
  key: Node;
  /** Absent for a key that stands alone, as in `{a}`. */
  value: Node | undefined;
}

const BLANK = /(?:\s+|#[^\n\r]*)/y;

function afterBlanks(text: string, position: number): number {
  for (BLANK.lastIndex = position; BLANK.test(text); ) position = BLANK.lastIndex;
  return position;
}

/** The tree of nodes, which a reader builds by opening and closing each. */
export class Outline {
  readonly #text: string;
  readonly #open: Node[] = [{ start: 0, end: 0, kind: null, tag: null, value: null, children: [] }];
  readonly #members = new Map<Node, Map<PathKey, Pair>>();

  constructor(text: string) {
    this.#text = text;
  }

  get root(): Node | undefined {
    return this.#open[0]!.children[0];
  }

  open(position: number): void {
    this.#open.push({ start: position, end: position, kind: null, tag: null, value: null, children: [] });
  }

  close(kind: Node['kind'], result: unknown, position: number, tag: Node['tag'] = null): void {
    let node = this.#open.pop()!;
    const [only] = node.children;
    // js-yaml first tries a value as the key of a mapping, which leaves a node within a node.
    if (only && node.children.length === 1 && Object.is(only.value, result)) node = only;
    else
      Object.assign(node, {
        start: Math.min(afterBlanks(this.#text, node.start), position),
        end: position,
        kind,
        tag,
        value: result,
      });
    this.#open.at(-1)!.children.push(node);
  }

  pairsOf({ kind, children, end }: Node): Pair[] {
    const pairs: Pair[] = [];
    for (let i = 0; kind === 'mapping' && i < children.length; i++) {
      const key = children[i]!;
      const colon = afterBlanks(this.#text, key.end);
      // At the end of a block the parser looks for one more key, and finds an empty one.
      if (key.start === key.end && (colon >= end || this.#text[colon] !== ':')) continue;
      pairs.push({ key, value: this.#text[colon] === ':' ? children[++i] : undefined });
    }
    return pairs;
  }

  /** The key and value nearest to a path. `exact` says that they are the path's own. */
  find(path: readonly PathKey[]): Pair & { exact: boolean } {
    let found: Pair = { key: this.root!, value: this.root };
    for (const step of path) {
      const next = found.value && this.#membersOf(found.value).get(step);
      if (!next) return { ...found, exact: false };
      found = next;
    }
    return { ...found, exact: true };
  }

  #membersOf(node: Node): Map<PathKey, Pair> {
    let members = this.#members.get(node);
    if (members) return members;
    members = new Map(this.pairsOf(node).map((pair) => [String(pair.key.value), pair]));
    let next = 0;
    // An item that is only a dash has no node.
    for (const [i, item] of node.kind === 'sequence' ? (node.value as unknown[]).entries() : []) {
      const child = node.children[next];
      if (!child || (item === null && child.value !== null)) continue;
      members.set(i, { key: child, value: child });
      next++;
    }
    this.#members.set(node, members);
    return members;
  }
}
