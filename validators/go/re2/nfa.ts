/** A regular expression as a Thompson automaton, which follows all paths at once and so never backtracks. */
import type { CharTest } from './classes.js';
import type { Anchor, Regex } from './syntax.js';

/** It takes a character if it has a `test`, and is otherwise passed through. `next` is in order of preference. */
export interface Node {
  readonly id: number;
  readonly test: CharTest | undefined;
  readonly anchor: Anchor | undefined;
  readonly next: Node[];
  /** The last round in which it was reached. */
  round: number;
}

/** Stands for the character before the first, and for the one after the last. */
export const EDGE = -1;
const NEWLINE = 10;
const UNDERSCORE = 95;
const SPACE = 32;

const isWord = (code: number): boolean => code > 0 && code < 128 && /\w/.test(String.fromCharCode(code));

/** One character for all those that no anchor tells apart. */
export function likeness(code: number): number {
  return code === NEWLINE ? NEWLINE : isWord(code) ? UNDERSCORE : SPACE;
}

function holds(anchor: Anchor, before: number, after: number): boolean {
  if (anchor === 'b' || anchor === 'B') return (isWord(before) !== isWord(after)) === (anchor === 'b');
  const side = anchor === 'A' || anchor === '^' ? before : after;
  return side === EDGE || (side === NEWLINE && (anchor === '^' || anchor === '$'));
}

export class Nfa {
  /** The nodes that it has visited in its life. Searches are bounded by this count, which no clock can change. */
  steps = 0;
  #size = 0;
  #round = 0;
  readonly accept: Node = this.#node([]);
  readonly start: Node;

  constructor(regex: Regex) {
    this.start = this.#build(regex, this.accept);
  }

  #node(next: Node[], test?: CharTest, anchor?: Anchor): Node {
    return { id: this.#size++, test, anchor, next, round: 0 };
  }

  #build(regex: Regex, next: Node): Node {
    switch (regex.kind) {
      case 'char':
        return this.#node([next], regex.test);
      case 'anchor':
        return this.#node([next], undefined, regex.anchor);
      case 'sequence':
        return regex.parts.reduceRight((rest, part) => this.#build(part, rest), next);
      case 'choice':
        return this.#node(regex.parts.map((part) => this.#build(part, next)));
      case 'repeat':
        return this.#repeat(regex, next);
    }
  }

  #repeat({ body, min, max, lazy }: Regex & { kind: 'repeat' }, next: Node): Node {
    const orLeave = (again: Node): Node[] => (lazy ? [next, again] : [again, next]);
    let first = next;
    let copies = min;
    if (max === Infinity) {
      const loop = this.#node([]);
      first = this.#build(body, loop);
      loop.next.push(...orLeave(first));
      if (copies-- === 0) first = this.#node(orLeave(first));
    } else {
      for (let i = min; i < max; i++) first = this.#node(orLeave(this.#build(body, first)));
    }
    for (; copies > 0; copies--) first = this.#build(body, first);
    return first;
  }

  /**
   * Moves threads, given in order of preference, over the character `after`. It stops at the first thread that has
   * matched, and returns its index, or -1. `moved` is told of each new thread and of the index of its parent.
   */
  step(threads: readonly Node[], before: number, after: number, moved: (node: Node, parent: number) => void): number {
    const round = ++this.#round;
    for (let i = 0; i < threads.length; i++) {
      const pending = [threads[i]!];
      for (let node; (node = pending.pop()); ) {
        this.steps++;
        if (node.round === round) continue;
        node.round = round;
        if (node === this.accept) return i;
        if (node.test) {
          if (after !== EDGE && node.test(after)) moved(node.next[0]!, i);
        } else if (!node.anchor || holds(node.anchor, before, after)) {
          for (let n = node.next.length; n-- > 0; ) pending.push(node.next[n]!);
        }
      }
    }
    return -1;
  }

  /**
   * The start and end of the leftmost match at or after `from`. It stops once `steps` has passed `lastStep`, and its
   * answer then means nothing.
   */
  find(text: string, from: number, lastStep: number): [number, number] | undefined {
    let found: [number, number] | undefined;
    let threads: Node[] = [];
    let starts: number[] = [];
    let before = from > 0 ? text.charCodeAt(from - 1) : EDGE;
    for (let at = from; at <= text.length && (!found || threads.length > 0); at += before > 0xffff ? 2 : 1) {
      if (this.steps > lastStep) break;
      const after = text.codePointAt(at) ?? EDGE;
      const current = threads;
      const origins = starts;
      if (!found) {
        current.push(this.start);
        origins.push(at);
      }
      threads = [];
      starts = [];
      const winner = this.step(current, before, after, (node, parent) => {
        threads.push(node);
        starts.push(origins[parent]!);
      });
      if (winner >= 0) found = [origins[winner]!, at];
      before = after;
    }
    return found;
  }
}
