/** Cuts a stream into documents as kubectl does: at each `---` line, and between JSON objects. */
import type { Fields } from '../core/values.js';
import { LIMITS } from './limits.js';
import { type Finder, type Piece, Stream } from './stream.js';

export interface Document extends Piece {
  /** It is one item of this List. In YAML its text starts with the dash. */
  list?: LongList;
}

export interface LongList {
  /** The List as far as it is written above its items. */
  head: Piece;
  anchors: Fields;
}

const JSON_START = /^\s*\{\s*"/;
const NEXT_OBJECT = /\s*\{/y;
/** The rest of a string, or as much of it as there is. */
const STRING = /[^"\\]*(?:\\[^][^"\\]*){0,1000}/y;
const JSON_MARK = /["[\]{}]|\n---/g;

/** A document that is longer than `longestWhole` comes an item at a time if it is a List, and last without its items. */
export function* documentsOf(chunks: Iterable<string>, longestWhole: number = LIMITS.wholeList): Generator<Document> {
  const iterator = chunks[Symbol.iterator]();
  try {
    for (const stream = new Stream(iterator); !stream.hasEnded; ) {
      const end = stream.search(endOfDocument, Math.min(longestWhole, LIMITS.characters));
      const isLong = end < 0 ? longestWhole < Infinity : end > Math.min(longestWhole, LIMITS.characters);
      const layout = isLong && longestWhole < Infinity ? layoutOf(stream.text.slice(0, longestWhole)) : undefined;
      if (layout) yield* itemsOf(stream, layout);
      else yield end < 0 || isLong ? stream.next(endOfDocument) : stream.take(end);
    }
  } finally {
    iterator.return?.();
  }
}

/** A separator starts the next document. */
const endOfDocument: Finder = (text, _seen, isCut) => {
  const end = !isCut && JSON_START.test(text) ? endOfBrackets(0)(text, 0, false) : -1;
  NEXT_OBJECT.lastIndex = end;
  if (end > 0 && NEXT_OBJECT.test(text)) return end;
  return nextSeparator(text);
};

/** Searches for the dashes, since a search that starts with the line end stops at every line. */
function nextSeparator(text: string): number {
  let at = text.indexOf('---', 1);
  while (at > 0 && text[at - 1] !== '\n') at = text.indexOf('---', at + 3);
  return at;
}

/** Finds the bracket of JSON that closes all that is open, or else a separator. */
function endOfBrackets(open: number): Finder {
  let isQuoted = false;
  /** A backslash at the very end has to be looked at again. */
  let unread = 0;
  return (text, seen) => {
    for (let at = seen - unread; ; ) {
      if (isQuoted) {
        STRING.lastIndex = at;
        STRING.test(text);
        at = STRING.lastIndex;
        isQuoted = text[at] !== '"';
        if (!isQuoted) at++;
        else if ((unread = text.length - at) <= 1) return -1;
        continue;
      }
      unread = 0;
      JSON_MARK.lastIndex = at;
      if (!JSON_MARK.test(text)) return -1;
      at = JSON_MARK.lastIndex;
      const mark = text[at - 1]!;
      if (mark === '-') return at - '---'.length;
      if (mark === '"') isQuoted = true;
      else if ((open += '[{'.includes(mark) ? 1 : -1) === 0) return at;
    }
  };
}

/** How the items of a List are written. */
interface Layout {
  /** Where the first one starts. */
  start: number;
  /** What would end the List there. */
  closer: string;
  /** Moves up to the next item, and says whether there is one. */
  reachItem(stream: Stream): boolean;
  endOfItem(): Finder;
  endOfList: Finder;
}

function layoutOf(text: string): Layout | undefined {
  const layout = JSON_START.test(text) ? jsonLayout(text) : yamlLayout(text);
  if (!layout) return undefined;
  // Items that leave their kind to the List cannot be judged before the List has said it.
  const first = text.slice(0, layout.start + layout.endOfItem()(text.slice(layout.start), 0, false));
  const isLast = first.length < layout.start;
  return isLast || /\bapiVersion"?:/.test(first) ? layout : undefined;
}

function yamlLayout(text: string): Layout | undefined {
  const opening = /^"?items"?: *(?:#.*)?\r?\n(?:\s*#.*\r?\n| *\r?\n){0,100}(?=( *)-\s)/m.exec(text);
  if (!opening || text.lastIndexOf('\n---', opening.index) >= 0) return undefined;
  const dash = String.raw`${opening[1]}-\s`;
  const [item, boundary] = [new RegExp(`^${dash}`), new RegExp(String.raw`\n(?:${dash}|[\w"']+:\s|---|\.\.\.)`)];
  return {
    start: opening.index + opening[0].length,
    closer: '',
    reachItem: (stream) => item.test(stream.text),
    endOfItem: () => (rest) => rest.search(boundary) + 1 || -1,
    endOfList: (rest) => (rest.startsWith('---') ? 0 : rest.indexOf('\n---') + 1 || -1),
  };
}

function jsonLayout(text: string): Layout | undefined {
  const opening = /"items"\s*:\s*\[(?=\s*\{)/.exec(text);
  const start = opening ? opening.index + opening[0].length : 0;
  // The key must be the document's own, which one brace would then close.
  if (!opening || endOfBrackets(0)(`${text.slice(0, opening.index)}}`, 0, false) !== opening.index + 1)
    return undefined;
  let gap = /^\s*(?=\{)/;
  return {
    start,
    closer: ']}',
    reachItem(stream) {
      stream.search((rest) => rest.search(/[^\s,]/), LIMITS.wholeList);
      const length = gap.exec(stream.text)?.[0].length;
      gap = /^\s*,\s*(?=\{)/;
      if (length !== undefined) stream.take(length);
      return length !== undefined;
    },
    endOfItem: () => endOfBrackets(0),
    endOfList: endOfBrackets(2),
  };
}

function* itemsOf(stream: Stream, layout: Layout): Generator<Document> {
  const head = stream.take(layout.start);
  const list = { head: { ...head, text: head.text + layout.closer }, anchors: Object.create(null) as Fields };
  const firstLine = stream.line;
  while (layout.reachItem(stream)) yield { ...stream.next(layout.endOfItem()), list };
  // Empty lines stand for the items, so that a fault below them is found on its line.
  const gap = '\n'.repeat(stream.line - firstLine);
  const tail = stream.next(layout.endOfList);
  yield tail.oversized ? tail : { ...head, text: head.text + gap + tail.text };
}
