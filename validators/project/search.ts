/** Finds the objects that bear on the verdicts of others, such as CRDs and policies, without parsing the rest. */
import { type Fields, isObject } from '../core/values.js';
import { decoded } from '../yaml/decode.js';
import { manifestsIn } from './documents.js';
import type { Host, Input } from './host.js';
import { remembered } from './remembered.js';

export interface Query {
  /** Matches the text of every document that may be wanted. */
  mentions: RegExp;
  accepts(this: void, object: Fields): boolean;
  /** How many characters of a pipe are searched, if not all. */
  lookAhead?: number;
}

export type Found = [object: Fields, input: Input];

/** Longer than any match, so that one which spans two chunks is seen. */
const OVERLAP = 100;

/** The inputs of a project, which remember what was found in each. */
export class Inputs {
  readonly all: Input[];
  readonly #host: Host;
  readonly #found = new WeakMap<Query, WeakMap<Input, Fields[]>>();
  readonly #asked = new Set<Query>();

  constructor(inputs: readonly Input[], host: Host) {
    this.all = [...inputs];
    this.#host = host;
  }

  search(query: Query): Found[] {
    this.#asked.add(query);
    return this.all.flatMap((input) => this.#objectsIn(input, query).map((object): Found => [object, input]));
  }

  /** Adds, replaces or removes the input of a name. Says whether the searches so far are out of date. */
  replace(name: string, input?: Input): boolean {
    const index = this.all.findIndex((one) => one.name === name);
    const added = input ? [input] : [];
    const removed = this.all.splice(index < 0 ? this.all.length : index, 1, ...added);
    const isStale = [...this.#asked].some((query) =>
      [...removed, ...added].some((one) => this.#objectsIn(one, query).length > 0),
    );
    if (isStale) this.#asked.clear();
    return isStale;
  }

  #objectsIn(input: Input, query: Query): Fields[] {
    const known = remembered(this.#found, query, () => new WeakMap<Input, Fields[]>());
    return remembered(known, input, () => this.#read(input, query));
  }

  #read(input: Input, query: Query): Fields[] {
    const objects: Fields[] = [];
    try {
      if (!isMentioned(input, query)) return objects;
      for (const { object } of manifestsIn(input, this.#host, ({ text }) => query.mentions.test(text))) {
        if (isObject(object) && query.accepts(object)) objects.push(object);
      }
    } catch {
      // An input that cannot be read is reported when its turn comes to be judged.
    }
    return objects;
  }
}

/** Every input goes through this, so it does not even cut the text into documents. */
function isMentioned(input: Input, { mentions, lookAhead = Infinity }: Query): boolean {
  let [tail, size] = ['', 0];
  for (const text of decoded(input.chunks())) {
    if (mentions.test(text) || mentions.test(tail + text.slice(0, OVERLAP))) return true;
    tail = text.slice(-OVERLAP);
    size += text.length;
    if (input.isPipe && size > lookAhead) break;
  }
  return false;
}
