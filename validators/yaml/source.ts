import type { Piece } from './stream.js';

const LINE_END = /\r\n?|\n/g;

/** A document's text, and positions in it. */
export class Source {
  readonly #document: Piece;
  readonly #holdsSecret: () => boolean;
  /** Of the lines that have been asked for, and those above them. */
  readonly #lineStarts = [0];
  #secret: boolean | undefined;

  constructor(document: Piece, holdsSecret: () => boolean) {
    this.#document = document;
    this.#holdsSecret = holdsSecret;
  }

  get text(): string {
    return this.#document.text;
  }

  /** The line on which the document starts, or its separator. */
  get line(): number {
    return this.#document.line;
  }

  /** It may hold a Secret, however ill-formed, or a piece of one, so none of its text is to be shown. */
  get secret(): boolean {
    return (this.#secret ??= this.#holdsSecret());
  }

  /** The same text, for a caller who knows better whether it holds a Secret. */
  withSecret(holdsSecret: boolean): Source {
    return new Source(this.#document, () => holdsSecret);
  }

  /** The offset of what follows the separator and the comments at the top. */
  get start(): number {
    return Math.max(0, this.text.search(/(?<=^[ \t\uFEFF]*)(?!---)[^\s#]/m));
  }

  /** Finds lines while `wantsMore`. Many issues stand at the top of a long document. */
  #starts(wantsMore: (starts: number[]) => boolean): number[] {
    const starts = this.#lineStarts;
    LINE_END.lastIndex = starts.at(-1)!;
    while (wantsMore(starts) && LINE_END.test(this.text)) starts.push(LINE_END.lastIndex);
    return starts;
  }

  positionOf(offset: number): { line: number; column: number } {
    const starts = this.#starts((found) => found.at(-1)! < offset);
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    const { line, column } = this.#document;
    return { line: line + low, column: offset - starts[low]! + (low === 0 ? column : 0) + 1 };
  }

  /** As much of a line of the stream as lies in this document, and the column, from 0, at which that starts. */
  lineAt(line: number): { text: string; column: number } {
    const { line: first, column } = this.#document;
    const starts = this.#starts((found) => found.length < line - first + 2);
    const [start = Infinity, end] = [starts[line - first], starts[line - first + 1]];
    return { text: this.text.slice(start, end).trimEnd(), column: line === first ? column : 0 };
  }
}
