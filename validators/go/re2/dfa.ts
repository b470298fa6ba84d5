/** Tests texts with one table look-up a character, by remembering each step that the automaton has taken. */
import { EDGE, likeness, type Nfa, type Node } from './nfa.js';

interface State {
  readonly threads: readonly Node[];
  readonly before: number;
  /** Where characters beyond ASCII lead. */
  readonly wide: Map<number, number>;
  acceptsEnd: boolean | undefined;
}

const ASCII = 128;
const UNKNOWN = 0;
const MATCHED = 1;
const START = 2;
/** Having learnt this many steps, it forgets them all, which bounds its memory. */
const MOST_LEARNT = 20_000;
const MOST_STATES = 2048;
/** Remembering a step takes about as long as visiting this many nodes. */
const STEPS_TO_LEARN = 30;

export class Dfa {
  readonly #nfa: Nfa;
  /** A row for each state, with the state to which each ASCII character leads. */
  #table = new Uint16Array(8 * ASCII);
  #states: State[] = [];
  #ids = new Map<string, number>();
  #learnt = 0;

  constructor(nfa: Nfa) {
    this.#nfa = nfa;
    this.#forget();
  }

  /** Whether any part of the text matches, unless the automaton's `steps` pass `lastStep` first. */
  test(text: string, lastStep: number): boolean | undefined {
    let table = this.#table;
    let id = START;
    for (let i = 0; i < text.length; i++) {
      let code = text.charCodeAt(i);
      const known = code < ASCII ? table[id * ASCII + code]! : UNKNOWN;
      if (known > MATCHED) {
        id = known;
        continue;
      }
      if ((code = text.codePointAt(i)!) > 0xffff) i++;
      id = known || (this.#states[id]!.wide.get(code) ?? this.#learn(id, code));
      if (id === MATCHED) return true;
      if (this.#nfa.steps > lastStep) return undefined;
      table = this.#table;
    }
    const state = this.#states[id]!;
    return (state.acceptsEnd ??= this.#nfa.step(state.threads, state.before, EDGE, () => {}) >= 0);
  }

  #learn(from: number, code: number): number {
    const state = this.#states[from]!;
    const threads = new Set([this.#nfa.start]);
    const matched = this.#nfa.step(state.threads, state.before, code, (node) => threads.add(node)) >= 0;
    this.#nfa.steps += STEPS_TO_LEARN;
    const full = ++this.#learnt > MOST_LEARNT || this.#states.length >= MOST_STATES;
    if (full) this.#forget();
    const to = matched ? MATCHED : this.#idOf([...threads], likeness(code));
    if (full) return to;
    if (code < ASCII) this.#table[from * ASCII + code] = to;
    else state.wide.set(code, to);
    return to;
  }

  #idOf(threads: Node[], before: number): number {
    const ids = Uint32Array.from(threads, ({ id }) => id).sort();
    const key = `${before} ${ids.join()}`;
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const id = this.#states.push({ threads, before, wide: new Map(), acceptsEnd: undefined }) - 1;
    this.#ids.set(key, id);
    if (id * ASCII >= this.#table.length) {
      const grown = new Uint16Array(2 * this.#table.length);
      grown.set(this.#table);
      this.#table = grown;
    }
    return id;
  }

  #forget(): void {
    const start: State = { threads: [this.#nfa.start], before: EDGE, wide: new Map(), acceptsEnd: undefined };
    this.#states = Array<State>(START + 1).fill(start);
    this.#ids.clear();
    this.#table.fill(UNKNOWN);
    this.#learnt = 0;
  }
}
