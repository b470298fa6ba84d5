const FIRST_AFTER = 500;
const THEN_EVERY = 100;
const ERASE_LINE = '\r\u001b[K';

/** A line on a terminal's standard error that shows how far a long run has come. */
export class Progress {
  #due: number;
  #shown = false;

  constructor(wanted: boolean) {
    this.#due = wanted ? Date.now() + FIRST_AFTER : Infinity;
  }

  get isDue(): boolean {
    return this.#due !== Infinity && Date.now() >= this.#due;
  }

  update(line: string): void {
    if (!this.isDue) return;
    process.stderr.write(ERASE_LINE + line);
    this.#due = Date.now() + THEN_EVERY;
    this.#shown = true;
  }

  clear(): void {
    if (this.#shown) process.stderr.write(ERASE_LINE);
    this.#shown = false;
  }
}
