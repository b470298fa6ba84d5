/** Says when to judge which file: the one being typed in at once, and those that it may bear on when the typing pauses. */
import { setImmediate as nextTurn } from 'node:timers/promises';

const PAUSE_MILLISECONDS = 150;

export class Queue {
  readonly #judge: (uri: string) => Promise<void>;
  readonly #urgent = new Set<string>();
  readonly #waiting = new Set<string>();
  #pause: NodeJS.Timeout | undefined;
  #isRunning = false;

  /** `judge` never rejects. */
  constructor(judge: (uri: string) => Promise<void>) {
    this.#judge = judge;
  }

  now(uri: string): void {
    this.#urgent.add(uri);
    void this.#run();
  }

  later(uris: string[]): void {
    for (const uri of uris) this.#waiting.add(uri);
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      void this.#run();
    }, PAUSE_MILLISECONDS);
  }

  async #run(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (;;) {
      // Messages that have arrived meanwhile go first, so that a burst of keystrokes is judged once.
      await nextTurn();
      const [uri] = this.#urgent.size > 0 || this.#pause ? this.#urgent : this.#waiting;
      if (uri === undefined) break;
      this.#urgent.delete(uri);
      this.#waiting.delete(uri);
      await this.#judge(uri);
    }
    this.#isRunning = false;
  }
}
