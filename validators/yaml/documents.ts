/** Cuts a stream into documents as kubectl does: at each `---` line, and between JSON objects. */
import { LIMITS } from './limits.js';

export interface Document {
  text: string;
  /** The line, from 1, and the column, from 0, at which the text starts in its stream. */
  line: number;
  column: number;
  /** It was over the size limit, and `text` is empty. */
  oversized?: true;
}

const JSON_START = /\s*\{\s*"/y;
const NEXT_OBJECT = /\s*\{/y;
const JSON_MARK = /[{}"\\]|\n---/g;

export function* documentsOf(chunks: Iterable<string>): Generator<Document> {
  const splitter = new Splitter();
  for (const chunk of chunks) yield* splitter.push(chunk);
  yield* splitter.finish();
}

class Splitter {
  #pending = '';
  #line = 1;
  #column = 0;
  /** The length at which to look again. Doubling it keeps a long document from being searched over and over. */
  #retryAt = 0;
  /** An oversized document is being passed over. */
  #skipping = false;

  *push(chunk: string): Generator<Document> {
    const atStart = this.#line === 1 && this.#column === 0 && this.#pending === '';
    this.#pending += atStart && chunk.startsWith('\uFEFF') ? chunk.slice(1) : chunk;
    if (this.#pending.length < this.#retryAt) return;
    yield* this.#complete();
    if (this.#skipping || this.#pending.length > LIMITS.characters) {
      // The last few characters may be the start of a separator.
      const document = this.#take(Math.max(0, this.#pending.length - '\n--'.length), true);
      if (document) yield document;
      this.#skipping = true;
    }
    this.#retryAt = Math.min(2 * this.#pending.length, LIMITS.characters + 1);
  }

  *finish(): Generator<Document> {
    yield* this.#complete();
    const document = this.#take(this.#pending.length);
    if (document) yield document;
  }

  *#complete(): Generator<Document> {
    for (let end; (end = this.#endOfFirst()) > 0; ) {
      const document = this.#take(end);
      this.#skipping = false;
      if (document) yield document;
    }
  }

  /** Where the first pending document ends, or 0 if that is not known yet. A separator starts the next one. */
  #endOfFirst(): number {
    const text = this.#pending;
    return (!this.#skipping && endOfJsonObject(text)) || text.indexOf('\n---') + 1;
  }

  #take(end: number, oversized = end > LIMITS.characters): Document | undefined {
    const text = this.#pending.slice(0, end);
    const place = { line: this.#line, column: this.#column };
    this.#pending = this.#pending.slice(end);
    let lineStart = -this.#column;
    for (let at = 0; (at = text.indexOf('\n', at) + 1) > 0; lineStart = at) this.#line++;
    this.#column = text.length - lineStart;
    if (this.#skipping) return undefined;
    return oversized ? { text: '', ...place, oversized } : { text, ...place };
  }
}

/** The end of the JSON object with which the text starts, if another follows it. Otherwise 0. */
function endOfJsonObject(text: string): number {
  JSON_START.lastIndex = JSON_MARK.lastIndex = 0;
  if (!JSON_START.test(text)) return 0;
  let depth = 0;
  let quoted = false;
  while (JSON_MARK.test(text)) {
    const mark = text[JSON_MARK.lastIndex - 1];
    if (mark === '-') return 0;
    if (mark === '\\') JSON_MARK.lastIndex++;
    else if (mark === '"') quoted = !quoted;
    else if (!quoted && (depth += mark === '{' ? 1 : -1) === 0) {
      NEXT_OBJECT.lastIndex = JSON_MARK.lastIndex;
      return NEXT_OBJECT.test(text) ? JSON_MARK.lastIndex : 0;
    }
  }
  return 0;
}
