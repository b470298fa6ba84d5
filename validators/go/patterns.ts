/**
 * The regular expressions of CRDs. They mean what they mean in Go, and their work on a text is bounded.
 *
 * The automaton is our own because `@bufbuild/re2` takes twenty times as long to test a host name. Even behind a cache
 * of results, that more than doubles the time for routes whose hosts differ. It also cannot say where a match is, as
 * CEL's `find` must, and `isRe2` would cost a bundle 16 kB instead of 2. The tests hold ours to its answers.
 */
import { Dfa } from './re2/dfa.js';
import { Nfa } from './re2/nfa.js';
import { parseRegex, type Regex } from './re2/syntax.js';

/** A few tenths of a second. */
const MOST_STEPS = 3_000_000;
/** Finding looks at every character afresh, so even a plain pattern needs a few steps for each. */
const STEPS_PER_CHARACTER = 4;

/** Counted repeats make a large automaton of a short pattern. These bound one automaton, and all that are kept. */
const MOST_NODES = 100_000;
const MOST_KEPT_NODES = 400_000;
/** What an automaton takes beside its nodes. */
const NODES_OF_TABLE = 50;
const STEPS_PER_NODE = 8;
const SMALL_NODES = 2000;

/** The DFA says whether a text matches. The NFA says where, more slowly. */
interface Automata {
  readonly nfa: Nfa;
  readonly dfa: Dfa;
}

function nodesOf(regex: Regex): number {
  if ('parts' in regex) return regex.parts.reduce((sum, part) => sum + nodesOf(part), 1);
  if (regex.kind !== 'repeat') return 1;
  return (regex.max === Infinity ? regex.min + 1 : regex.max) * (nodesOf(regex.body) + 1);
}

/** Each method returns `undefined` if it has reached a bound, and so does not know. */
export class Pattern {
  static readonly #built: Pattern[] = [];
  static #builtNodes = 0;

  readonly #regex: Regex;
  readonly #nodes: number;
  #automata: Automata | undefined;
  #earlierSteps = 0;

  constructor(regex: Regex) {
    this.#regex = regex;
    this.#nodes = nodesOf(regex);
  }

  /** Building it and running it take little time. */
  get isSmall(): boolean {
    return this.#nodes <= SMALL_NODES;
  }

  /** The work that it has done so far, on all texts. */
  get steps(): number {
    return this.#earlierSteps + (this.#automata?.nfa.steps ?? 0);
  }

  #build(): Automata | undefined {
    if (this.#nodes > MOST_NODES) return undefined;
    if ((Pattern.#builtNodes += this.#nodes + NODES_OF_TABLE) > MOST_KEPT_NODES) {
      for (const other of Pattern.#built.splice(0)) [other.#earlierSteps, other.#automata] = [other.steps, undefined];
      Pattern.#builtNodes = this.#nodes;
    }
    Pattern.#built.push(this);
    this.#earlierSteps += this.#nodes * STEPS_PER_NODE;
    const nfa = new Nfa(this.#regex);
    return (this.#automata = { nfa, dfa: new Dfa(nfa) });
  }

  /** Whether any part of the text matches. */
  test(text: string): boolean | undefined {
    const automata = this.#automata ?? this.#build();
    return automata?.dfa.test(text, automata.nfa.steps + MOST_STEPS);
  }

  /** The leftmost match, or `""`. */
  find(text: string): string | undefined {
    return this.findAll(text, 1)?.join('');
  }

  /** The first `limit` matches, or all if it is negative. */
  findAll(text: string, limit = -1): string[] | undefined {
    const nfa = (this.#automata ?? this.#build())?.nfa;
    if (!nfa) return undefined;
    const lastStep = nfa.steps + MOST_STEPS + STEPS_PER_CHARACTER * text.length;
    const found: string[] = [];
    let lastEnd = -1;
    for (let from = 0; from <= text.length && found.length !== limit; ) {
      const [start, end] = nfa.find(text, from, lastStep) ?? [];
      if (nfa.steps > lastStep) return undefined;
      if (end === undefined) break;
      // An empty match does not count where the last one ended.
      if (end > lastEnd) found.push(text.slice(start, end));
      from = end > from ? end : from + ((text.codePointAt(from) ?? 0) > 0xffff ? 2 : 1);
      lastEnd = end;
    }
    return found;
  }
}

const MOST_KEPT = 512;
/** Schemas repeat their patterns, and a shared automaton has less to learn. */
const compiled = /* @__PURE__ */ new Map<string, Pattern>();

export function isRe2(pattern: string): boolean {
  return parseRegex(pattern) !== undefined;
}

/** Returns nothing for a pattern that Go would refuse. */
export function compilePattern(source: string): Pattern | undefined {
  const known = compiled.get(source);
  const regex = known ? undefined : parseRegex(source);
  if (!regex) return known;
  const pattern = new Pattern(regex);
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(source, pattern);
  return pattern;
}
