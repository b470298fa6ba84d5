/** Where the parts of a document stand in its text. The `yaml` package gives positions, and never a value. */
import { isMap, isScalar, isSeq, type Pair, type ParsedNode, parseDocument, visit, type YAMLMap } from 'yaml';
import type { PathKey } from '../../core/issue.js';
import { isObject } from '../../core/values.js';
import { resolvePlain } from '../../yaml/scalars.js';
import { type BlockStyle, type FlowStyle, ONE_LINE } from './fresh.js';

export type Node = ParsedNode;

/** A field of a map, or an item of a list. Offsets count from the start of the document. */
export interface Member {
  /** As kubectl reads it. */
  key: PathKey;
  keyNode: Node | undefined;
  node: Node;
  isFlow: boolean;
  /** In a block, the start of the comment lines above it. In brackets, the same as `start`. */
  lead: number;
  /** Its key or its dash. */
  start: number;
  /** Just after the colon or the dash. */
  body: number;
  /** In a block, the end of its last line. */
  end: number;
}

export const MERGE = '<<';

interface Token {
  type: string;
  offset: number;
  source: string;
}

export class Layout {
  readonly text: string;
  readonly root: Node;
  readonly style: BlockStyle;
  readonly #members = new Map<Node, Member[]>();
  readonly #comments: Token[] = [];

  /** The text ends with a line end. */
  constructor(text: string, lineEnd: string) {
    const options = { schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true, prettyErrors: false };
    const document = parseDocument(text, options);
    if (document.errors[0]) throw new Error(document.errors[0].message);
    this.text = text;
    this.root = document.contents!;
    this.#gatherComments(this.root.srcToken);
    const indents = new Map<boolean, number>();
    visit(document, {
      Pair: (_, pair) => {
        const { key, value } = pair as Pair<Node, Node>;
        if (!value || !isBlock(value) || indents.has(isSeq(value))) return;
        indents.set(isSeq(value), this.columnOf(value.range[0]) - this.columnOf(key.range[0]));
      },
    });
    this.style = { lineEnd, mapIndent: indents.get(false) || 2, listIndent: indents.get(true) ?? 0 };
  }

  #gatherComments(token: unknown): void {
    if (isObject(token) && token['type'] === 'comment') this.#comments.push(token as unknown as Token);
    else if (typeof token === 'object' && token) for (const part of Object.values(token)) this.#gatherComments(part);
  }

  /** The comments within the root, by their offsets. */
  comments(): Map<number, string> {
    return new Map(
      this.#comments.map(({ offset, source }) => [offset, source.trimEnd()] as const).sort(([a], [b]) => a - b),
    );
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  columnOf(offset: number): number {
    return offset - this.lineStart(offset);
  }

  /** How far the line of an offset is indented, dashes included. */
  marginAt(offset: number): string {
    return /^[ \t-]*/.exec(this.text.slice(this.lineStart(offset), offset))![0].replaceAll('-', ' ');
  }

  /** Where a value's own text ends. A block ends with its last line. */
  endOf(node: Node): number {
    return isBlock(node) ? this.membersOf(node).at(-1)!.end : node.range[1];
  }

  membersOf(node: Node | undefined): Member[] {
    if (!isMap(node) && !isSeq(node)) return [];
    if (!this.#members.has(node)) this.#members.set(node, this.#read(node));
    return this.#members.get(node)!;
  }

  #read(collection: Node): Member[] {
    const { flow: isFlow = false, items } = collection as YAMLMap<Node, Node>;
    const tokens = (collection.srcToken as { items: { start: Token[]; sep?: Token[] }[] }).items;
    const members: Member[] = [];
    for (const [i, item] of items.entries()) {
      const [keyNode, node] = isMap(collection) ? [item.key, item.value] : [undefined, item as unknown as Node];
      if (!node) throw new Error('a key has no value');
      const { start: before, sep = [] } = tokens[i]!;
      const first = before.find(({ type }) => /^(?:seq-item-ind|explicit-key-ind|anchor|tag)$/.test(type));
      const start = first?.offset ?? (keyNode ?? node).range[0];
      const colon = sep.find(({ type }) => type === 'map-value-ind');
      const body = keyNode && colon ? colon.offset + 1 : start + (isFlow ? 0 : 1);
      const last = Math.max(body, this.endOf(node));
      members.push({
        key: keyNode ? keyOf(keyNode) : i,
        keyNode,
        node,
        isFlow,
        lead: isFlow ? start : (members.at(-1)?.end ?? this.#leadOf(start, collection)),
        start,
        body,
        end: isFlow ? last : this.text.indexOf('\n', last - 1) + 1,
      });
    }
    return members;
  }

  /** The comments above a first member are its own, but those that head the document are not. */
  #leadOf(start: number, collection: Node): number {
    let lead = this.lineStart(start);
    if (this.text.slice(lead, start).trim() !== '') return start;
    const isRemark = (end: number): boolean => /^\s*(?:#|$)/.test(this.text.slice(this.lineStart(end - 1), end));
    while (collection !== this.root && lead > 0 && isRemark(lead)) lead = this.lineStart(lead - 1);
    return lead;
  }

  /** Of two fields with one name, the later counts. */
  find(path: readonly PathKey[]): Member | undefined {
    let member: Member | undefined;
    for (const key of path) {
      const members = this.membersOf(member?.node ?? this.root);
      member = typeof key === 'number' ? members[key] : members.findLast((one) => one.key === key);
      if (!member) break;
    }
    return member;
  }

  quoteOf(node: Node | undefined): string {
    return /^["']?/.exec(node ? this.text[node.range[0]]! : '')![0];
  }

  /** The manner of a collection in brackets. What it does not show is as in `outer`. */
  flowStyleOf(node: Node, outer = ONE_LINE): FlowStyle {
    const [first, second] = this.membersOf(node);
    if (!first) return outer;
    const { keyNode, start, body, end } = first;
    const marks = keyNode && {
      quote: this.quoteOf(keyNode) === '"' ? '"' : outer.quote,
      colon: this.quoteOf(keyNode) === '"' && this.text[body] !== ' ' ? ':' : ': ',
    };
    const opening = this.text.slice(node.range[0] + 1, start);
    if (opening.includes('\n')) {
      const margin = this.marginAt(start);
      const indent = margin.slice(this.marginAt(node.range[0]).length) || '  ';
      const newLine = this.style.lineEnd + margin;
      return { ...outer, ...marks, afterComma: newLine, afterBrace: newLine, indent };
    }
    const isTight = second ? this.text.slice(end, second.start) === ',' : (marks ?? outer).colon === ':';
    return { ...outer, ...marks, afterComma: isTight ? '' : ' ', afterBrace: opening, indent: '' };
  }
}

export const isBlock = (node: Node): boolean => (isMap(node) || isSeq(node)) && !node.flow;

function keyOf(key: Node): string {
  const text = isScalar(key) ? String(key.value) : '';
  return isScalar(key) && key.type === 'PLAIN' && !key.tag ? String(resolvePlain(text) ?? text) : text;
}
