import type { Document } from './documents.js';

/** A document's text, and positions in it. */
export class Source {
  readonly #document: Document;
  #lineStarts: number[] | undefined;
  #secret: boolean | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  get text(): string {
    return this.#document.text;
  }

  /** It may hold a Secret, however ill-formed, or a piece of one, so none of its text is to be shown. */
  get secret(): boolean {
    const { text } = this;
    this.#secret ??=
      /\bkind["']? *:\s*["']?secre?t|\bstringData\b/i.test(text) ||
      !/\bkind["']? *:/.test(text) ||
      (/^data:|"data" *:/m.test(text) &&
        !/\bkind["']? *: *["']?(?:ConfigMap|CustomResourceDefinition|List)/.test(text));
    return this.#secret;
  }

  get #starts(): number[] {
    return (this.#lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length),
    ]);
  }

  positionOf(offset: number): { line: number; column: number } {
    const starts = this.#starts;
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    const { line, column } = this.#document;
    return { line: line + low, column: offset - starts[low]! + (low === 0 ? column : 0) + 1 };
  }

  /** As much of a line of the stream as lies in this document. */
  lineAt(line: number): string {
    const { line: first, column } = this.#document;
    const text = this.text.slice(this.#starts[line - first], this.#starts[line - first + 1]).trimEnd();
    return line === first ? ' '.repeat(Math.min(column, 1000)) + text : text;
  }
}
