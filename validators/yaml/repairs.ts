/** Where js-yaml refuses or misreads what kubectl reads, the text is changed and read again. */
import type { YAMLException } from 'js-yaml';
import type { ParserState } from './outline.js';

/** Private-use characters that stand in for others while the text is parsed. */
const STAND_INS = { '-': '\uf8f0', '': '\uf8f1', ':': '\uf8f2' };

/** A change to the text. It is thrown to end a reading that has gone astray. */
export class Repair extends Error {
  readonly start: number;
  readonly end: number;
  readonly text: string;

  constructor(start: number, end: number, text: string) {
    super('the text must be read again');
    this.start = start;
    this.end = end;
    this.text = text;
  }
}

const standIn = (at: number, meant: keyof typeof STAND_INS): Repair => new Repair(at, at + 1, STAND_INS[meant]);

export function withoutStandIns(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return Object.entries(STAND_INS).reduce((text, [meant, character]) => text.replaceAll(character, meant), value);
}

/** Whether a colon was kept as part of a word just before this offset, as in `{limits:{cpu: 1}}`. */
export const followsColon = (text: string, offset: number): boolean => text[offset - 1] === STAND_INS[':'];

/** For the dash of `[apply, -f, -]`, the backslash of `"it\'s"`, the comment of `|#note` and the colon of `*app: 1`. */
export function repairOf(error: unknown, text: string): Repair | undefined {
  if (error instanceof Repair) return error;
  const { reason, mark } = error as Partial<YAMLException>;
  const at = mark?.position ?? 0;
  if (reason === 'unknown escape sequence' && text[at] === "'") return standIn(at - 1, '');
  if (reason === 'a line break is expected' && text[at] === '#') return new Repair(at, at, ' ');
  if (/^unidentified alias "[\w-]+:"$/.test(reason ?? '')) return new Repair(at - 1, at - 1, ' ');
  return reason && /^-[,\]}]/.test(text.slice(at, at + 2)) ? standIn(at, '-') : undefined;
}

/** For kubectl a colon ends a word only before white space, so `[a:]` holds a string. To be called as a node closes. */
export function repairColon({ tag, input, position }: ParserState): void {
  if (tag !== null && input[position] === ':' && /^[^\s"'\]}]:[,[\]{}]/.test(input.slice(position - 1, position + 2)))
    throw standIn(position, ':');
}

/** After an item that is only a dash, js-yaml takes the next dash for one of the same list, however far left it is. */
export function repairEmptyItem(input: string, dashes: number[]): void {
  const columns = dashes.map((dash) => dash - input.lastIndexOf('\n', dash));
  const empty = dashes.find((_, i) => columns[i + 1]! < columns[i]!);
  if (empty !== undefined) throw new Repair(empty + 1, empty + 1, ' ~');
}

/** A text with the repairs so far. */
export class Repaired {
  text: string;
  readonly repairs: Repair[] = [];

  constructor(written: string) {
    this.text = written;
  }

  apply(repair: Repair): void {
    this.text = this.text.slice(0, repair.start) + repair.text + this.text.slice(repair.end);
    this.repairs.push(repair);
  }

  /** Where an offset is in the text as it was written. */
  written(offset: number): number {
    return this.repairs.reduceRight(
      (at, { start, end, text }) => (at <= start ? at : Math.max(end, at - text.length + end - start)),
      offset,
    );
  }
}
