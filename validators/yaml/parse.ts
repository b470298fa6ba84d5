/** Reads one document to the value that kubectl would send, and notices what kubectl would lose on the way. */
import { type LoadOptions, load, YAMLException } from 'js-yaml';
import { type Fields, isObject } from '../checks/objects.js';
import type { IssueCode, PathKey } from '../run/issue.js';
import { show } from '../run/wording.js';
import type { Document } from './documents.js';
import { LIMITS } from './limits.js';
import { type Node, Outline, type ParserState } from './outline.js';
import { floatKey, isFloat, KUBECTL_SCHEMA, MERGE_TAG } from './scalars.js';

/** Something about the text, at an offset in it. */
export interface Remark {
  offset: number;
  code: IssueCode;
  message: string;
  path?: PathKey[];
}

export interface Parsed {
  value: unknown;
  losses: Remark[];
  outline(): Outline;
}

/** Why a document cannot be read. */
export class Unreadable extends Error implements Remark {
  readonly offset: number;
  readonly code: IssueCode;

  constructor(offset: number, code: IssueCode, message: string) {
    super(message);
    this.offset = offset;
    this.code = code;
  }
}

const UNRENDERED = 'has an unrendered {{ }} template; render it first, or quote it if it is meant as text';
const MOST_LOSSES = 1000;

export function parse({ text: whole, oversized }: Document): Parsed {
  if (oversized) throw new Unreadable(0, 'too-large', `the document is longer than ${LIMITS.characters / 2 ** 20} MiB`);
  if (/^---[ \t]*[^\s#]/.test(whole)) throw new Unreadable(0, 'syntax', 'only a comment may follow "---" on its line');
  const losses: Remark[] = [];
  const text = /^%/m.test(whole.slice(0, 1000)) && !/^[^%#\s]/m.test(whole) ? '' : beforeEndMarker(whole, losses);
  const damaged = text.indexOf('\uFFFD');
  if (damaged >= 0) losses.push(loss(damaged, 'a byte here is not UTF-8 and becomes "\uFFFD"; save the file as UTF-8'));

  const regular = readRegular(text);
  if (regular) return { value: regular.value, losses, outline: () => readOutlined(text).outline };
  const { value, outline } = readOutlined(text);
  expandedSize(value, new Map(), 0);
  if (outline.root) reviewKeys(outline.root, [], { text, outline, losses });
  return { value, losses, outline: () => outline };
}

const loss = (offset: number, message: string, path: PathKey[] = []): Remark => ({ offset, code: 'data-loss', message, path });

function beforeEndMarker(text: string, losses: Remark[]): string {
  const end = text.includes('\n...') ? text.search(/^\.\.\.(?=\s|$)/m) : -1;
  if (end < 0) return text;
  if (/^[ \t]*[^\s#%]/m.test(text.slice(end + '...'.length))) {
    losses.push(loss(end, 'kubectl ignores what follows "..." up to the next "---"; write "---" here'));
  }
  return text.slice(0, end);
}

function read(text: string, keepsLastKey: boolean, listener: (event: string, state: ParserState) => void): unknown {
  const bounds = { maxDepth: LIMITS.depth, maxTotalMergeKeys: LIMITS.expandedValues };
  return load(text, { schema: KUBECTL_SCHEMA, json: keepsLastKey, listener, ...bounds } as unknown as LoadOptions);
}

/** The quick way, for a document with no alias, merge, repeated key or key that is not a string. */
function readRegular(text: string): { value: unknown } | undefined {
  let nodes = 0;
  let regular = true;
  try {
    const value = read(text, false, (event, { kind, tag, result, input, position }) => {
      if (event === 'open') {
        if (++nodes > LIMITS.nodes) throw new Unreadable(position, 'too-large', `the document has more than ${LIMITS.nodes} nodes`);
      } else if (kind === 'scalar' && typeof result === 'string') {
        if (tag === MERGE_TAG) regular = false;
      } else if (kind === null ? result !== null : input[position] === ':' || (kind === 'mapping' && '[object Object]' in (result as Fields))) {
        regular = false;
      }
    });
    return regular ? { value } : undefined;
  } catch (error) {
    if (error instanceof YAMLException && error.reason === 'duplicated mapping key') return undefined;
    throw explained(error, text);
  }
}

function readOutlined(text: string): { value: unknown; outline: Outline } {
  const outline = new Outline(text);
  try {
    return { value: read(text, true, (event, state) => outline.listen(event, state)), outline };
  } catch (error) {
    throw explained(error, text);
  }
}

/** The parser's complaint, or the everyday cause of it where the text shows one. */
function explained(error: unknown, text: string): unknown {
  if (!(error instanceof YAMLException) && !(error instanceof RangeError)) return error;
  const { reason = 'maxDepth', mark } = error as Partial<YAMLException>;
  const offset = Math.min(mark?.position ?? 0, text.length);
  if (reason.includes('maxDepth')) return new Unreadable(offset, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
  if (reason.includes('maxTotalMergeKeys')) return tooExpansive(offset);
  const upToHere = text.slice(0, (text.indexOf('\n', offset) + 1 || text.length + 1) - 1);
  const nearby = Math.max(0, upToHere.lastIndexOf('\n', Math.max(0, upToHere.lastIndexOf('\n') - 1)));
  const causes: [from: number, pattern: RegExp, message: string][] = [
    [nearby, /(?<=^ *)\t/m, 'a tab cannot indent YAML; use spaces'],
    [nearby, /\u00a0/, 'a non-breaking space (U+00A0) stands where a plain space is needed'],
    [0, /(?<=^|[:-] )\{\{|(?<=^ +)\{\{/m, `the document ${UNRENDERED}`],
  ];
  for (const [from, pattern, message] of causes) {
    const at = upToHere.slice(from, from + 100_000).search(pattern);
    if (at >= 0) return new Unreadable(from + at, 'syntax', message);
  }
  // The reason goes on to quote the text, which may be a password that happens to start with "*" or "!".
  return new Unreadable(offset, 'syntax', `is not valid YAML: ${reason.replace(/(?: "| !<|: ).*/s, '')}`);
}

function tooExpansive(offset: number): Unreadable {
  return new Unreadable(offset, 'too-large', `the document's aliases expand to more than ${LIMITS.expandedValues} values`);
}

/** How many values there are once aliases are expanded. Refuses a document that they blow up or tie in a loop. */
function expandedSize(value: unknown, sizes: Map<unknown, number>, depth: number): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 1 + (value.length >> 4) : 1;
  const known = sizes.get(value);
  if (known === 0) throw new Unreadable(0, 'too-large', 'an alias refers to the value that contains it');
  if (depth > LIMITS.depth) throw new Unreadable(0, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
  if (known !== undefined) return known;
  sizes.set(value, 0);
  let size = 1;
  for (const member of Object.values(value)) size += expandedSize(member, sizes, depth + 1);
  if (size > LIMITS.expandedValues) throw tooExpansive(0);
  sizes.set(value, size);
  return size;
}

interface Review {
  text: string;
  outline: Outline;
  losses: Remark[];
}

/** Brings each mapping in line with kubectl's reading of its keys. */
function reviewKeys(node: Node, path: PathKey[], review: Review): void {
  const { text, outline, losses } = review;
  const mapping = node.value as Fields;
  const written = new Map<string, Node>();
  const lose = (at: Node, name: string, message: string): unknown =>
    losses.length < MOST_LOSSES && losses.push(loss(at.start, message, [...path, name]));

  if (node.kind === 'sequence') node.children.forEach((item, i) => reviewKeys(item, [...path, i], review));
  for (const { key, value } of outline.pairsOf(node)) {
    if (key.tag === MERGE_TAG) {
      // In kubectl a merge overwrites the keys above it, where YAML says that it must not.
      for (const source of [value?.value].flat().filter(isObject).reverse()) {
        for (const [name, earlier] of written) {
          if (!Object.hasOwn(source, name)) continue;
          mapping[name] = source[name];
          lose(earlier, name, 'kubectl overwrites this with the value that "<<" merges in below; move "<<" above it');
        }
      }
      continue;
    }
    if (typeof key.value === 'object') {
      const isTemplate = text.startsWith('{{', node.start) || text.startsWith('{{', key.start);
      throw new Unreadable(node.start, 'syntax', isTemplate ? `the document ${UNRENDERED}` : 'a key must be a string, a number or a boolean');
    }
    const name = keyName(key, mapping, text);
    if (written.has(name)) {
      const hint = path.length === 0 && (name === 'apiVersion' || name === 'kind') ? '; is a "---" missing above?' : '';
      lose(key, name, `the key ${show(name)} is repeated, and kubectl keeps only this one${hint}`);
    }
    written.set(name, key);
    if (value?.children.length) reviewKeys(value, [...path, name], review);
  }
}

/** The string that a key becomes. A float's differs from JavaScript's, so its entry is moved. */
function keyName(key: Node, mapping: Fields, text: string): string {
  const name = String(key.value as string | number | boolean);
  if (typeof key.value !== 'number' || !isFloat(text.slice(key.start, key.end))) return name;
  const renamed = floatKey(key.value);
  if (renamed !== name && name in mapping) {
    mapping[renamed] = mapping[name];
    delete mapping[name];
  }
  return renamed;
}
