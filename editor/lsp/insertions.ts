/** The text that a completion puts in the place of the word at the cursor. */
import { stringify } from 'yaml';
import type { Field, Literal } from '../../validators/model/schema.js';
import type { Cursor } from './cursor.js';

export interface Insertion {
  newText: string;
  isSnippet: boolean;
}

/** kubectl reads YAML 1.1, in which `on` is a boolean. In flow style, a comma or bracket would end a plain scalar. */
export function written(value: Literal, isQuoted: boolean): string {
  const isPlain = !isQuoted && !/[,[\]{}]/.test(String(value)) && stringify(value, { version: '1.1' }) === `${value}\n`;
  return isPlain ? String(value) : JSON.stringify(value);
}

const plain = (newText: string): Insertion => ({ newText, isSnippet: false });
const snippet = (newText: string): Insertion => ({ newText, isSnippet: true });
const escaped = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

export class Insertions {
  readonly #cursor: Cursor;
  /** Only the lines of a snippet are indented alike by all editors, so other insertions keep to one line. */
  readonly #takesSnippets: boolean;
  /** Starts a line at the depth of the cursor's key. The editor indents it like its own line, which leaves the dashes. */
  readonly #newLine: string;

  constructor(cursor: Cursor, takesSnippets: boolean) {
    this.#cursor = cursor;
    this.#takesSnippets = takesSnippets;
    this.#newLine = `\n${' '.repeat(/^(?:- +)*/.exec(cursor.before.trimStart())![0].length)}`;
  }

  value(value: Literal, startsItem = false): Insertion {
    return plain((startsItem ? '- ' : '') + this.#written(value));
  }

  /** A key, with what opens its value. */
  field(name: string, { items, $ref, additionalProperties }: Field, startsItem: boolean): Insertion {
    const { hasColon, style } = this.#cursor;
    const key = (startsItem ? '- ' : '') + this.#written(name);
    const isObject = !!($ref ?? additionalProperties);
    if (hasColon) return plain(key);
    if (!this.#takesSnippets || !(items || isObject)) return plain(`${key}: `);
    if (style !== 'block') return snippet(`${escaped(key)}: ${items ? '[$0]' : '{$0}'}`);
    return snippet(`${escaped(key)}:${this.#newLine}${startsItem ? '    ' : '  '}${items ? '- ' : ''}$0`);
  }

  kind(kind: string, apiVersion: string | undefined): Insertion {
    if (!apiVersion || !this.#takesSnippets || this.#cursor.style !== 'block') return this.value(kind);
    return snippet(`${this.#written(kind)}${this.#newLine}apiVersion: ${apiVersion}`);
  }

  skeleton(apiVersion: string, kind: string): Insertion | undefined {
    const lines = [`apiVersion: ${apiVersion}`, `kind: ${kind}`, 'metadata:', '  name: $0'];
    return this.#takesSnippets ? snippet(lines.join(this.#newLine)) : undefined;
  }

  #written(value: Literal): string {
    return written(value, this.#cursor.style === 'json' || this.#cursor.quote !== '');
  }
}
