/** Reads one document to the value that kubectl would send, and notices what kubectl would lose on the way. */
import { type LoadOptions, load, YAMLException } from 'js-yaml';
import type { Fields } from '../checks/objects.js';
import type { Document } from './documents.js';
import { readEveryday } from './everyday.js';
import { reviewKeys } from './keys.js';
import { LIMITS } from './limits.js';
import { Outline, type ParserState } from './outline.js';
import { loss, type Remark, TAB_INDENT, UNRENDERED, Unreadable } from './remark.js';
import { KUBECTL_SCHEMA, MERGE_TAG } from './scalars.js';
import { refuseOddCharacters, refuseOddNode } from './strictness.js';

export interface Parsed {
  value: unknown;
  losses: Remark[];
  outline(): Outline;
}

/** White space but for a space and a line feed, and half of a surrogate pair. */
const ODD_SPACE = /[^\S \n]|[\x85\p{Cs}]/u;

export function parse({ text: whole, oversized }: Document): Parsed {
  if (oversized) throw new Unreadable(0, 'too-large', `the document is longer than ${LIMITS.characters / 2 ** 20} MiB`);
  if (/^---[ \t]*[^\s#]/.test(whole)) throw new Unreadable(0, 'syntax', 'only a comment may follow "---" on its line');
  const losses: Remark[] = [];
  let text = /^%/m.test(whole.slice(0, 1000)) && !/^[^%#\s]/m.test(whole) ? '' : beforeEndMarker(whole, losses);
  let outlined: ReturnType<typeof readOutlined> | undefined;
  const outline = (): Outline => (outlined ??= readOutlined(text)).outline;
  const isAscii = !/[^\n -~]/.test(text);
  if (!isAscii) {
    // Files that were joined may each bring their byte order mark. A space before the line end keeps the offsets.
    text = text.replace(/^(---[^\n\r]*)(\r?\n)\uFEFF/, '$1 $2');
    refuseOddCharacters(text, outline);
    const damaged = text.indexOf('\uFFFD');
    if (damaged >= 0)
      losses.push(loss(damaged, 'a byte here is not UTF-8 and becomes "\uFFFD"; save the file as UTF-8'));
  }

  const everyday = isAscii || !ODD_SPACE.test(text) ? readEveryday(text) : undefined;
  if (everyday) return { value: everyday, losses, outline };
  const regular = readRegular(text);
  if (regular) return { value: regular.value, losses, outline };
  const { root } = outline();
  const { value } = outlined!;
  expandedSize(value, new Map(), 0);
  if (root) reviewKeys(root, [], { text, outline: outline(), losses });
  return { value, losses, outline };
}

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

function countNode(nodes: number, { position }: ParserState): void {
  if (nodes > LIMITS.nodes)
    throw new Unreadable(position, 'too-large', `the document has more than ${LIMITS.nodes} nodes`);
}

/** The quick way, for a document with no alias, merge, repeated key or key that is not a string. */
function readRegular(text: string): { value: unknown } | undefined {
  let nodes = 0;
  let regular = true;
  try {
    const value = read(text, false, (event, state) => {
      if (event === 'open') return countNode(++nodes, state);
      refuseOddNode(state);
      const { kind, tag, result, input, position } = state;
      if (kind === 'scalar' && typeof result === 'string') {
        if (tag === MERGE_TAG) regular = false;
      } else if (
        kind === null
          ? result !== null
          : input[position] === ':' || (kind === 'mapping' && '[object Object]' in (result as Fields))
      ) {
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
  let nodes = 0;
  try {
    const value = read(text, true, (event, state) => {
      if (event === 'open') countNode(++nodes, state);
      else refuseOddNode(state);
      outline.listen(event, state);
    });
    return { value, outline };
  } catch (error) {
    throw explained(error, text);
  }
}

/** The parser's complaint, or the everyday cause of it where the text shows one. */
function explained(error: unknown, text: string): unknown {
  if (!(error instanceof YAMLException) && !(error instanceof RangeError)) return error;
  const { reason = 'maxDepth', mark } = error as Partial<YAMLException>;
  const offset = Math.min(mark?.position ?? 0, text.length);
  if (reason.includes('maxDepth'))
    return new Unreadable(offset, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
  if (reason.includes('maxTotalMergeKeys')) return tooExpansive(offset);
  const upToHere = text.slice(0, (text.indexOf('\n', offset) + 1 || text.length + 1) - 1);
  const nearby = Math.max(0, upToHere.lastIndexOf('\n', Math.max(0, upToHere.lastIndexOf('\n') - 1)));
  const causes: [from: number, pattern: RegExp, message: string][] = [
    [nearby, /(?<=^ *)\t/m, TAB_INDENT],
    [nearby, /\u00a0/, 'a non-breaking space (U+00A0) stands where a plain space is needed'],
    [0, /(?<=^|[:-] )\{\{|(?<=^ +)\{\{/m, UNRENDERED],
  ];
  for (const [from, pattern, message] of causes) {
    const at = upToHere.slice(from, from + 100_000).search(pattern);
    if (at >= 0) return new Unreadable(from + at, 'syntax', message);
  }
  // The reason goes on to quote the text, which may be a password that happens to start with "*" or "!".
  return new Unreadable(offset, 'syntax', `is not valid YAML: ${reason.replace(/(?: "| !<|: ).*/s, '')}`);
}

function tooExpansive(offset: number): Unreadable {
  return new Unreadable(
    offset,
    'too-large',
    `the document's aliases expand to more than ${LIMITS.expandedValues} values`,
  );
}

/** How many values there are once aliases are expanded. Refuses a document that they blow up or tie in a loop. */
function expandedSize(value: unknown, sizes: Map<unknown, number>, depth: number): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 1 + (value.length >> 4) : 1;
  const known = sizes.get(value);
  if (known === 0) throw new Unreadable(0, 'too-large', 'an alias refers to the value that contains it');
  if (depth > LIMITS.depth)
    throw new Unreadable(0, 'too-large', `the document is nested more than ${LIMITS.depth} deep`);
  if (known !== undefined) return known;
  sizes.set(value, 0);
  let size = 1;
  for (const member of Object.values(value)) size += expandedSize(member, sizes, depth + 1);
  if (size > LIMITS.expandedValues) throw tooExpansive(0);
  sizes.set(value, size);
  return size;
}
