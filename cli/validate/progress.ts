import { isTerminal } from '../terminal.js';

const FIRST_AFTER = 500;
const THEN_EVERY = 100;
const ERASE_LINE = '\r\u001b[K';

/** A line on a terminal's standard error that shows how far a long run has come. */
export class Progress {
  readonly #files: number;
  #due: number;
  #shown = false;

  constructor(files: number, wanted: boolean) {
    this.#files = files;
    this.#due = wanted && isTerminal(2) && process.env['TERM'] !== 'dumb' ? Date.now() + FIRST_AFTER : Infinity;
  }

  update(file: number, objects: number): void {
    if (this.#due === Infinity || Date.now() < this.#due) return;
    process.stderr.write(`${ERASE_LINE}checking file ${file} of ${this.#files}, ${objects} objects so far`);
    this.#due = Date.now() + THEN_EVERY;
    this.#shown = true;
  }

  clear(): void {
    if (this.#shown) process.stderr.write(ERASE_LINE);
    this.#shown = false;
  }
}
