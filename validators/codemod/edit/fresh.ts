/** Writes values that have no text yet, in the manner of the text around them. */
import { definedIn, isObject } from '../../core/values.js';
import { resolvePlain } from '../../yaml/scalars.js';

/** How a document lays out its blocks. */
export interface BlockStyle {
  lineEnd: string;
  /** How far a map's fields stand in from its key, and how far a list's dashes do. */
  mapIndent: number;
  listIndent: number;
}

/** How a collection in brackets is laid out. */
export interface FlowStyle {
  /** JSON quotes every string. */
  quote: string;
  colon: string;
  /** What follows a comma, and the opening brace: a space, nothing, or a line end and the margin of the items. */
  afterComma: string;
  afterBrace: string;
  /** What a further level adds to a margin. */
  indent: string;
}

export const ONE_LINE: FlowStyle = { quote: '', colon: ': ', afterComma: ' ', afterBrace: '', indent: '' };

export const isFilled = (value: unknown): boolean => entriesOf(value).length > 0;

export function entriesOf(value: unknown): [string | number, unknown][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? definedIn(value) : [];
}

/** `quote` is the mark to use if the text allows, or `''` for none. */
export function scalarText(value: unknown, quote = ''): string {
  if (typeof value === 'string') {
    if (quote === '' && /^[A-Za-z/](?:[\w./ -]*[\w./-])?$/.test(value) && resolvePlain(value) === undefined)
      return value;
    if (quote === "'" && /^[ -&(-~]*$/.test(value)) return `'${value}'`;
  }
  return JSON.stringify(value);
}

export function deeper(style: FlowStyle): FlowStyle {
  return { ...style, afterComma: style.afterComma + style.indent, afterBrace: style.afterBrace + style.indent };
}

/** `style` is that of the collection in which the new one stands. */
export function bracketed(items: string[], isList: boolean, style: FlowStyle): string {
  const { afterComma, afterBrace } = deeper(style);
  const padded = items.length > 0 && (!isList || style.indent !== '');
  const inner = items.join(`,${afterComma}`);
  const body = padded ? afterBrace + inner + style.afterBrace : inner;
  return isList ? `[${body}]` : `{${body}}`;
}

/** Moves each line that has something on it sideways. */
export function shifted(lines: string, by: number): string {
  if (by === 0) return lines;
  return lines.replace(/(?<=^|\n) *(?=[^\r\n])/g, (margin) => ' '.repeat(Math.max(0, margin.length + by)));
}
