/** Timestamps as the client holds them and as the server writes them. */

/** A `Date` that is sent as the text that it was made from, so that no digit is added or lost. */
export class ExactDate extends Date {
  readonly #text: string;
  readonly #time = this.getTime();
  readonly #micro: boolean;

  constructor(text: string, micro: boolean) {
    super(text);
    this.#text = text;
    this.#micro = micro;
  }

  override toISOString(): string {
    return Object.is(this.getTime(), this.#time) ? this.#text : timeText(new Date(this), this.#micro);
  }

  override toJSON(): string {
    return this.toISOString();
  }
}

/** A Time has whole seconds, and a MicroTime exactly six fraction digits. */
export function timeText(date: Date, micro: boolean): string {
  if (date instanceof ExactDate) return date.toISOString();
  const text = Date.prototype.toISOString.call(date);
  return micro ? text.replace('Z', '000Z') : text.replace('.000Z', 'Z');
}
