/** Text that arrives in chunks, and is handed on in pieces that know their place. */
import { LIMITS } from './limits.js';

export interface Piece {
  text: string;
  /** The line, from 1, and the column, from 0, at which the text starts in its stream. */
  line: number;
  column: number;
  /** It was over the size limit, and `text` is empty. */
  oversized?: true;
}

/**
 * Gives where the first piece of a text ends, or -1 if that is not known yet. It has already seen the text before
 * `seen`. With `isCut` the start of the piece is gone.
 */
export type Finder = (text: string, seen: number, isCut: boolean) => number;

/** The end of a text may be the start of what a finder looks for, so this much of it is kept. */
const OVERLAP = 200;

export class Stream {
  /** What has been read, and not yet taken. */
  text = '';
  line = 1;
  column = 0;
  readonly #chunks: Iterator<string>;
  #isFirst = true;

  constructor(chunks: Iterator<string>) {
    this.#chunks = chunks;
  }

  get hasEnded(): boolean {
    return this.text === '' && !this.#readMore();
  }

  /** Where the next piece ends, or -1 if it is longer than `longest`. */
  search(find: Finder, longest: number, seen = 0, isCut = false): number {
    for (;;) {
      const end = find(this.text, seen, isCut);
      seen = this.text.length;
      if (end >= 0 || seen > longest) return end;
      if (!this.#readMore()) return seen;
    }
  }

  /** The next piece. One that is too long is passed over without being held. */
  next(find: Finder): Piece {
    const { line, column } = this;
    let end = this.search(find, LIMITS.characters);
    if (end >= 0 && end <= LIMITS.characters) return this.take(end);
    for (; end < 0; end = this.search(find, LIMITS.characters, OVERLAP, true)) this.take(this.text.length - OVERLAP);
    this.take(end);
    return { text: '', line, column, oversized: true };
  }

  take(end: number): Piece {
    const piece = { text: this.text.slice(0, end), line: this.line, column: this.column };
    this.text = this.text.slice(end);
    let lineStart = -this.column;
    for (let at = 0; (at = piece.text.indexOf('\n', at) + 1) > 0; lineStart = at) this.line++;
    this.column = end - lineStart;
    return piece;
  }

  /** Doubles the text, so that a long piece is not searched over and over. */
  #readMore(): boolean {
    const known = this.text.length;
    while (this.text.length <= Math.min(2 * known, LIMITS.characters)) {
      const chunk = this.#chunks.next();
      if (chunk.done) break;
      this.text += this.#isFirst ? chunk.value.replace(/^\uFEFF/, '') : chunk.value;
      this.#isFirst &&= chunk.value === '';
    }
    return this.text.length > known;
  }
}
