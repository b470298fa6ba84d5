/** Comparing a key with this many others is quicker than hashing it, since all are interned. */
const SCANNED = 12;

/** What belongs to each declared field of an object, made when the field is first met. */
export class FieldTable<T> {
  readonly #make: (key: string) => T | undefined;
  readonly #declared: object;
  readonly #keys: string[] = [];
  readonly #values: (T | undefined)[] = [];
  readonly #rest = new Map<string, T | undefined>();

  constructor(make: (key: string) => T | undefined, declared: object) {
    this.#make = make;
    this.#declared = declared;
  }

  get(key: string): T | undefined {
    const keys = this.#keys;
    for (let i = 0; i < keys.length; i++) if (keys[i] === key) return this.#values[i];
    return this.#rest.get(key) ?? this.#learn(key);
  }

  #learn(key: string): T | undefined {
    if (this.#rest.has(key) || !Object.hasOwn(this.#declared, key)) return undefined;
    const value = this.#make(key);
    if (this.#keys.length < SCANNED) this.#values[this.#keys.push(key) - 1] = value;
    else this.#rest.set(key, value);
    return value;
  }
}
