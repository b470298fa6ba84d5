const SHOWN_LENGTH = 64;
const LISTED_CHOICES = 12;

/** Cuts users' text to a length that a message can carry. */
export function clipped(text: string): string {
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
}

/** A user's value, fit for a message: quoted, escaped and short. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(clipped(value));
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : typeOf(value);
}

/** What a value is, without saying what it holds. */
export function typeOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value !== 'object') return `a ${typeof value}`;
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return tag === 'Object' ? 'an object' : `a ${tag}`;
}

/** "a, b or c". Only the choices that are listed are worded. */
export function either<T>(choices: readonly T[], word: (choice: T) => string = String): string {
  const listed = choices.slice(0, LISTED_CHOICES).map((choice) => word(choice));
  if (choices.length > LISTED_CHOICES) listed.push(`${choices.length - LISTED_CHOICES} more`);
  return listed.length > 1 ? `${listed.slice(0, -1).join(', ')} or ${listed.at(-1)}` : listed.join('');
}

/** The candidate that `word` most likely misspells, if any is near. Case, `_` and `-` count for nothing. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > SHOWN_LENGTH) return undefined;
  const wanted = folded(word);
  let best: string | undefined;
  let bound = wanted.length > 8 ? 3 : wanted.length > 2 ? 2 : 1;
  for (const candidate of candidates) {
    const offered = folded(candidate);
    if (Math.abs(offered.length - wanted.length) >= bound) continue;
    const edits = distance(wanted, offered);
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** The end of a message that proposes `suggestion`, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : `; did you mean ${show(suggestion)}?`;
}

const folded = (word: string): string => word.toLowerCase().replace(/[-_]/g, '');

/** Edit distance, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2]! + 1 : i + j;
      row[j] = Math.min(previous[j]! + 1, row[j - 1]! + 1, previous[j - 1]! + Number(a[i - 1] !== b[j - 1]), swap);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length]!;
}

/** Text from a CRD as one line that cannot steer a terminal, cut to a length. */
export function oneLine(text: string, longest: number): string {
  const line = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return line
    .replace(/[\t-\r][\t-\r ]*/g, ' ')
    .replace(/[\p{Cc}\p{Bidi_C}\p{Zl}\p{Zp}]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
