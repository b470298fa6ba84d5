/**
 * The regular expressions of CRDs. They mean what they mean in Go, and take time linear in the text.
 *
 * The automaton is our own because `@bufbuild/re2` takes twenty times as long to test a host name. Even behind a cache
 * of results, that more than doubles the time for routes whose hosts differ. It also cannot say where a match is, as
 * CEL's `find` must, and `isRe2` would cost a bundle 16 kB instead of 2. The tests hold ours to its answers.
 */
import { Dfa } from './re2/dfa.js';
import { Nfa } from './re2/nfa.js';
import { parseRegex } from './re2/syntax.js';

export interface Pattern {
  /** Says whether a text matches. */
  readonly dfa: Dfa;
  /** Says where, more slowly. */
  readonly nfa: Nfa;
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
  const nfa = new Nfa(regex);
  const pattern = { nfa, dfa: new Dfa(nfa) };
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(source, pattern);
  return pattern;
}
