/** js-yaml, set up to read as kubectl does. */
import type * as JsYaml from 'js-yaml';
import type { Fields } from '../core/values.js';
import { explained, templateAt } from './complaints.js';
import { mayBeRounded } from './integers.js';
import { LIMITS } from './limits.js';
import { Outline, type ParserState } from './outline.js';
import { Unreadable } from './remark.js';
import { Repaired, repairColon, repairEmptyItem, repairOf, withoutStandIns } from './repairs.js';
import { MERGE_TAG } from './scalars.js';
import { kubectlSchema } from './schema.js';
import { refuseOddEscape, refuseOddNode, refuseTabAfter } from './strictness.js';

/** Each costs another reading of the document. */
const MOST_REPAIRS = 30;
/** A dash that no value follows on its line, or that a tab does. */
const ODD_DASH = /\s- *[\t\r\n#]|^- *\t/;

export interface Reading {
  /** JSON has escapes that kubectl's YAML lacks. */
  isJson: boolean;
  /** The anchors of the List that the text is an item of. */
  anchors: Fields | undefined;
}

type Listener = (event: string, state: ParserState) => void;

export class Library {
  readonly #load: () => typeof JsYaml;
  #schema: JsYaml.Schema | undefined;

  /** The command loads js-yaml only once a document needs it. */
  constructor(load: () => typeof JsYaml) {
    this.#load = load;
  }

  /** The value of a document that has no alias, merge, repeated key, huge number or key that is not a string. */
  readRegular(text: string, reading: Reading): { value: unknown } | undefined {
    let regular = true;
    try {
      const value = this.#read(text, reading, false, (event, state) => {
        regular &&= event === 'open' || isRegular(state);
      });
      return regular ? { value } : undefined;
    } catch (error) {
      if (error instanceof Unreadable) throw error;
      // The thorough reading repairs or explains it.
      return undefined;
    }
  }

  readOutlined(written: string, reading: Reading): { value: unknown; outline: Outline } {
    for (const repaired = new Repaired(written); ; ) {
      const { text, repairs } = repaired;
      const outline = new Outline(written);
      let template: number | undefined;
      try {
        const value = this.#read(text, reading, true, (event, state) => {
          const position = repairs.length > 0 ? repaired.written(state.position) : state.position;
          if (event === 'open') {
            template ??= templateAt(state);
            return outline.open(position);
          }
          if (repairs.length > 0 && state.kind === 'scalar') state.result = withoutStandIns(state.result);
          outline.close(state.kind, state.result, position, state.tag);
        });
        return { value, outline };
      } catch (error) {
        const repair = repairOf(error, text);
        if (repair && repairs.length < MOST_REPAIRS) {
          repaired.apply(repair);
          continue;
        }
        const cause = explained(error, text, template);
        throw cause instanceof Unreadable
          ? new Unreadable(repaired.written(cause.offset), cause.code, cause.message)
          : cause;
      }
    }
  }

  #read(text: string, { isJson, anchors }: Reading, keepsLastKey: boolean, listen: Listener): unknown {
    const yaml = this.#load();
    const [hasOddDash, hasEscape] = [ODD_DASH.test(text), !isJson && text.includes('\\')];
    let [nodes, previous] = [0, 0];
    function listener(event: string, state: ParserState): void {
      if (hasOddDash && (event === 'open' || state.kind === 'sequence')) {
        const dashes = dashesIn(text, previous, state.position);
        for (const dash of dashes) refuseTabAfter(text, dash);
        repairEmptyItem(text, dashes);
      }
      if (event === 'open') {
        if (anchors) state.anchorMap = anchors;
        if (++nodes > LIMITS.nodes)
          throw new Unreadable(
            state.position,
            'too-large',
            `the document has more than ${LIMITS.nodes} keys and values`,
          );
      } else {
        refuseOddNode(state);
        if (state.kind === 'scalar') repairColon(state);
        if (state.kind === 'scalar' && hasEscape) refuseOddEscape(state, previous);
      }
      previous = state.position;
      listen(event, state);
    }
    const schema = (this.#schema ??= kubectlSchema(yaml));
    const bounds = { maxDepth: LIMITS.depth, maxTotalMergeKeys: LIMITS.aliased };
    return yaml.load(text, { schema, json: keepsLastKey, listener, ...bounds } as unknown as JsYaml.LoadOptions);
  }
}

/** Where items start in a stretch of text that holds no value. */
function dashesIn(text: string, start: number, end: number): number[] {
  const words = text.slice(start, end).matchAll(/#.*|\S+/g);
  return [...words].filter(([word]) => word === '-').map(({ index }) => start + index);
}

function isRegular({ kind, tag, result, input, position }: ParserState): boolean {
  if (kind === 'scalar' && typeof result === 'string') return tag !== MERGE_TAG;
  if (mayBeRounded(result)) return false;
  // An alias has no kind of its own.
  if (kind === null) return result === null;
  return input[position] !== ':' && !(kind === 'mapping' && '[object Object]' in (result as Fields));
}
