/** Makes a document's text say a new value, out of as much of the old text as will serve. */
import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import { memberOf } from '../../api/meta/draft.js';
import type { PathKey } from '../../core/issue.js';
import { canonical, type Fields, isObject } from '../../core/values.js';
import { bracketed, deeper, entriesOf, type FlowStyle, isFilled, ONE_LINE, scalarText, shifted } from './fresh.js';
import { isBlock, Layout, MERGE, type Member, type Node } from './layout.js';

interface Rewrite {
  before: unknown;
  after: unknown;
  /** Where the value at a place of `after` stood in `before`, if anywhere. */
  origin(path: PathKey[]): PathKey[] | undefined;
}

/** A value to write, and the text that it had. */
interface Slot {
  path: PathKey[];
  value: unknown;
  old?: Member | undefined;
  /** What that text said. */
  was?: unknown;
}

/** Throws if the text cannot be laid out. */
export function rewritten(text: string, lineEnd: string, revision: Rewrite): string {
  const ending = text.endsWith('\n') ? '' : lineEnd;
  const layout = new Layout(text + ending, lineEnd);
  // A first pass shows which comments lose their field.
  const trial = new Writer(layout, revision, new Map());
  const written = trial.document();
  const whole = trial.unused.size === 0 ? written : new Writer(layout, revision, trial.unused).document();
  return whole.slice(0, whole.length - ending.length);
}

class Writer {
  /** The comments that have not been written, by their offsets. */
  readonly unused: Map<number, string>;
  readonly #layout: Layout;
  readonly #revision: Rewrite;
  /** The comments of fields that are gone. They stay where the field was. */
  readonly #orphans: Map<number, string>;
  /** What each anchor that has been written now stands for. */
  readonly #anchors = new Map<string, unknown>();

  constructor(layout: Layout, revision: Rewrite, orphans: Map<number, string>) {
    this.#layout = layout;
    this.#revision = revision;
    this.#orphans = orphans;
    this.unused = layout.comments();
  }

  document(): string {
    const { root, text } = this.#layout;
    const start = isBlock(root) ? this.#layout.membersOf(root)[0]!.lead : root.range[0];
    const slot = { path: [], value: this.#revision.after, was: this.#revision.before };
    const body = isBlock(root) ? this.#block(slot, root, 0) : this.#inline(slot, root, ONE_LINE);
    return this.#copy(0, start) + body + this.#copy(this.#layout.endOf(root), text.length);
  }

  #copy(start: number, end: number): string {
    const text = this.#layout.text.slice(start, end);
    for (const { index } of text.matchAll(/#/g)) this.unused.delete(start + index);
    return text;
  }

  #adopt(start: number, end: number): string[] {
    const found = [...this.#orphans].filter(([offset]) => offset >= start && offset < end);
    for (const [offset] of found) this.#orphans.delete(offset);
    return found.map(([, comment]) => comment);
  }

  /** What an alias, or a list of them after `<<`, stands for at this point of the new text. */
  #merged({ node }: Member): unknown {
    if (isAlias(node)) return this.#anchors.get(node.source);
    if (isMap(node)) return Object.fromEntries(this.#layout.membersOf(node).map(({ key }) => [key, undefined]));
    const parts = this.#layout.membersOf(node).map((part) => this.#merged(part));
    return parts.every(isObject) ? Object.assign({}, ...parts.reverse()) : undefined;
  }

  /**
   * The members to write, in order. Those that stay keep their order, and a new one follows the one before it. A
   * `Member` among them is to be left out, and a slot with no value is to be copied as it is.
   */
  *#slots({ path, value, was }: Slot, node: Node | undefined): Generator<Slot | Member> {
    const olds = this.#layout.membersOf(node);
    const own = new Map(olds.map((old) => [old.key, old]));
    const staying = new Map<Member, Slot>();
    const following = new Map<Member | undefined, Slot[]>();
    let previous: Member | undefined;
    for (const [key, member] of entriesOf(value)) {
      const slot = this.#slot([...path, key], member);
      const here = slot.old && own.get(slot.old.key) === slot.old && !staying.has(slot.old) ? slot.old : undefined;
      if (here) staying.set((previous = here), slot);
      else if (!slot.old && own.has(MERGE)) following.set(olds.at(-1), [...(following.get(olds.at(-1)) ?? []), slot]);
      else following.set(previous, [...(following.get(previous) ?? []), slot]);
    }
    let inherited: Fields = {};
    const isInherited = (slot: Slot): boolean =>
      !slot.old && canonical(memberOf(inherited, slot.path.at(-1)!)) === canonical(slot.value) && slot.value !== null;
    yield* following.get(undefined) ?? [];
    for (const old of olds) {
      const merged = old.key === MERGE ? this.#merged(old) : undefined;
      const fits = isObject(merged) && Object.keys(merged).every((key) => memberOf(value, key) !== undefined);
      if (fits) inherited = isMap(old.node) ? (was as Fields) : { ...inherited, ...merged };
      const isShadowed = own.get(old.key) !== old && staying.get(own.get(old.key)!)?.path.at(-1) === old.key;
      yield staying.get(old) ?? (fits || isShadowed ? { path: [...path, old.key], value: undefined, old } : old);
      yield* (following.get(old) ?? []).filter((slot) => !isInherited(slot));
    }
  }

  #slot(path: PathKey[], value: unknown): Slot {
    const origin = this.#revision.origin(path);
    const old = origin && this.#layout.find(origin);
    return old ? { path, value, old, was: origin.reduce(memberOf, this.#revision.before) } : { path, value };
  }

  /** Whole lines. `column` is where the members stand if there is no old block to go by. */
  #block(slot: Slot, node: Node | undefined, column: number): string {
    const first = this.#layout.membersOf(node)[0];
    const margin = first ? this.#layout.columnOf(first.start) : column;
    let lines = '';
    for (const one of this.#slots(slot, node)) {
      const comments = 'path' in one ? [] : this.#adopt(one.lead, one.end);
      lines += 'path' in one ? this.#lines(one, margin) : this.#commentLines(comments, margin);
    }
    return lines;
  }

  #commentLines(comments: string[], column: number): string {
    return comments.map((comment) => ' '.repeat(column) + comment + this.#layout.style.lineEnd).join('');
  }

  /** One member of a block. */
  #lines(slot: Slot, column: number): string {
    const { old, path } = slot;
    const layout = this.#layout;
    const key = path.at(-1)!;
    if (!old || old.isFlow || typeof old.key !== typeof key) {
      const head = ' '.repeat(column) + (typeof key === 'number' ? '-' : `${scalarText(key)}:`);
      const comment = old && !old.isFlow ? this.#adopt(old.lead, old.end).join(' ') : '';
      return head + this.#freshBody(slot, column, (comment && ` ${comment}`) + layout.style.lineEnd);
    }
    const oldColumn = layout.columnOf(old.start);
    const lead = old.lead === old.start ? ' '.repeat(oldColumn) : this.#copy(old.lead, old.start);
    const body = this.#body(slot, old, oldColumn);
    const orphans = this.#commentLines(this.#adopt(old.start, old.end), oldColumn);
    return shifted(orphans + lead + this.#head(old, key) + body, column - oldColumn);
  }

  #head({ key: oldKey, keyNode, start, body }: Member, key: PathKey): string {
    if (!keyNode || oldKey === key) return this.#copy(start, body);
    return scalarText(key, this.#layout.quoteOf(keyNode)) + this.#copy(keyNode.range[1], body);
  }

  /** What follows the colon or the dash of a member of a block, to the end of its last line. */
  #body(slot: Slot, { node, body, end }: Member, column: number): string {
    const layout = this.#layout;
    const { value, was } = slot;
    if (value === undefined) return this.#copy(body, end);
    if (isBlock(node) && isFilled(value) && isSeq(node) === Array.isArray(value)) {
      const { lead, start } = layout.membersOf(node)[0]!;
      const lines = this.#block(slot, node, column);
      this.#name(node, value);
      return this.#copy(body, lead) + (lead === start && layout.columnOf(start) > 0 ? lines.trimStart() : lines);
    }
    if (isScalar(node) && node.type === 'BLOCK_LITERAL' && typeof value === 'string' && value !== was) {
      return this.#copy(body, node.range[0]) + this.#literal(node, value) + this.#copy(node.range[1], end);
    }
    const after = Math.max(body, layout.endOf(node));
    const isEmpty = isScalar(node) && node.range[0] === node.range[1];
    if (isScalar(node) ? value === was || !(isEmpty || isFilled(value) || after === end) : this.#serves(node, value)) {
      const inline = this.#inline(slot, node, ONE_LINE);
      return isEmpty ? this.#copy(body, end) : this.#copy(body, node.range[0]) + inline + this.#copy(after, end);
    }
    const rest = this.#copy(isEmpty && !node.anchor ? body : after, end);
    return this.#freshBody({ path: slot.path, value }, column, rest || layout.style.lineEnd);
  }

  /** A new text under the header, and at the margin, of an old literal block. */
  #literal({ range: [start, end] }: Node, value: string): string {
    const { text, style } = this.#layout;
    const first = text.indexOf('\n', start) + 1;
    const margin = /^ *(?=\S)/m.exec(text.slice(first, end))?.[0] ?? '';
    const lines = value.replace(/\n$/, '').split('\n');
    return this.#copy(start, first) + lines.map((line) => (line && margin + line) + style.lineEnd).join('');
  }

  /** Whether an alias still stands for the value, or brackets can hold it. */
  #serves(node: Node, value: unknown): boolean {
    if (isAlias(node))
      return this.#anchors.has(node.source) && canonical(this.#anchors.get(node.source)) === canonical(value);
    return !isBlock(node) && (isSeq(node) ? Array.isArray(value) : isMap(node) && isObject(value));
  }

  /** `rest` ends the line of the key or the dash. */
  #freshBody(slot: Slot, column: number, rest: string): string {
    const { value, path, old } = slot;
    const { lineEnd, mapIndent, listIndent } = this.#layout.style;
    const node = old?.isFlow && this.#isOneLine(old) ? old.node : undefined;
    if (node || !isFilled(value)) return ` ${this.#inline(slot, node, ONE_LINE)}${rest}`;
    const isItem = typeof path.at(-1) === 'number';
    const lines = this.#block(slot, undefined, column + (isItem ? 2 : Array.isArray(value) ? listIndent : mapIndent));
    return isItem && rest === lineEnd ? ` ${lines.trimStart()}` : rest + lines;
  }

  #isOneLine({ node }: Member): boolean {
    return node.range[0] < node.range[1] && !this.#layout.text.slice(node.range[0], node.range[1]).includes('\n');
  }

  #name({ anchor }: Node, value: unknown): void {
    if (anchor) this.#anchors.set(anchor, value);
  }

  /** A scalar, an alias, or a collection in brackets. `style` is that of the brackets around it. */
  #inline(slot: Slot, node: Node | undefined, style: FlowStyle): string {
    const { value, was } = slot;
    let text: string;
    if (node && (isScalar(node) ? value === was : isAlias(node) && this.#serves(node, value))) {
      text = this.#copy(node.range[0], node.range[1]);
    } else if (node && this.#serves(node, value) && this.#layout.membersOf(node).length > 0) {
      text = this.#flow(slot, node, this.#layout.flowStyleOf(node, style));
    } else if (typeof value === 'object' && value !== null) {
      const items = [...this.#slots(slot, undefined)].map((one) => this.#item(one as Slot, deeper(style)));
      const isAsWritten = node && this.#serves(node, value) && items.length === 0;
      text = isAsWritten ? this.#copy(node.range[0], node.range[1]) : bracketed(items, Array.isArray(value), style);
    } else {
      text = scalarText(value, this.#layout.quoteOf(node) || style.quote);
    }
    if (node) this.#name(node, value);
    return text;
  }

  #flow(slot: Slot, node: Node, style: FlowStyle): string {
    const olds = this.#layout.membersOf(node);
    const [start, end] = node.range;
    const gaps = new Map(olds.slice(1).map((next, i) => [olds[i], [olds[i]!.end, next.start] as const]));
    let [items, previous] = ['', undefined as Slot | undefined];
    for (const one of this.#slots(slot, node)) {
      if (!('path' in one)) continue;
      const gap = gaps.get(previous?.old);
      if (previous) items += gap ? this.#copy(...gap) : `,${style.afterComma}`;
      items += this.#item((previous = one), style);
    }
    const orphans = this.#adopt(start, end).map((comment) => ` ${comment}${this.#newLineAt(olds[0]!)} `);
    return this.#copy(start, olds[0]!.start) + orphans.join('') + items + this.#copy(olds.at(-1)!.end, end);
  }

  /** One member of a collection in brackets. */
  #item(slot: Slot, style: FlowStyle): string {
    const { old, path, value } = slot;
    const key = path.at(-1)!;
    if (!old?.isFlow || typeof old.key !== typeof key) {
      const head = typeof key === 'number' ? '' : scalarText(key, style.quote) + style.colon;
      return head + this.#inline(slot, undefined, style);
    }
    if (value === undefined) return this.#copy(old.start, old.end);
    const head = this.#head(old, key) + this.#copy(old.body, old.node.range[0]);
    if (style.indent === '' || this.#layout.find(path) === old) return head + this.#inline(slot, old.node, style);
    // It is written as where it stood, and then its further lines are moved to where it now stands.
    const newLine = this.#newLineAt(old);
    const text = this.#inline(slot, old.node, { ...style, afterComma: newLine, afterBrace: newLine });
    return head + text.replaceAll(newLine, style.afterComma);
  }

  #newLineAt({ start }: Member): string {
    return this.#layout.style.lineEnd + this.#layout.marginAt(start);
  }
}
