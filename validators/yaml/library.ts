/** js-yaml, set up to read as kubectl does. */
import type * as JsYaml from 'js-yaml';
import type { Fields } from '../core/values.js';
import { explained, mended, templateAt, unmended } from './complaints.js';
import { LIMITS } from './limits.js';
import { Outline, type ParserState } from './outline.js';
import { Unreadable } from './remark.js';
import { MERGE_TAG } from './scalars.js';
import { kubectlSchema } from './schema.js';
import { refuseOddNode } from './strictness.js';

/** Each costs another reading of the document. */
const MOST_REPAIRS = 30;

export class Library {
  readonly #load: () => typeof JsYaml;
  #schema: JsYaml.Schema | undefined;

  /** The command loads js-yaml only once a document needs it. */
  constructor(load: () => typeof JsYaml) {
    this.#load = load;
  }

  /** The value of a document that has no alias, merge, repeated key or key that is not a string. */
  readRegular(text: string): { value: unknown } | undefined {
    let regular = true;
    try {
      const value = this.#read(text, false, (event, state) => {
        regular &&= event === 'open' || isRegular(state);
      });
      return regular ? { value } : undefined;
    } catch (error) {
      if (error instanceof Unreadable) throw error;
      // The thorough reading mends or explains it.
      return undefined;
    }
  }

  readOutlined(written: string): { value: unknown; outline: Outline } {
    for (let text = written, repairs = 0; ; repairs++) {
      const outline = new Outline(written);
      let template: number | undefined;
      try {
        const value = this.#read(text, true, (event, state) => {
          if (event === 'open') template ??= templateAt(state);
          else if (repairs > 0 && state.kind === 'scalar') state.result = unmended(state.result);
          outline.listen(event, state);
        });
        return { value, outline };
      } catch (error) {
        const next = repairs < MOST_REPAIRS ? mended(text, error) : undefined;
        if (next === undefined) throw explained(error, text, template);
        text = next;
      }
    }
  }

  #read(text: string, keepsLastKey: boolean, listen: (event: string, state: ParserState) => void): unknown {
    const yaml = this.#load();
    let nodes = 0;
    function listener(event: string, state: ParserState): void {
      if (event !== 'open') refuseOddNode(state);
      else if (++nodes > LIMITS.nodes)
        throw new Unreadable(state.position, 'too-large', `the document has more than ${LIMITS.nodes} nodes`);
      listen(event, state);
    }
    const schema = (this.#schema ??= kubectlSchema(yaml));
    const bounds = { maxDepth: LIMITS.depth, maxTotalMergeKeys: LIMITS.aliased };
    return yaml.load(text, { schema, json: keepsLastKey, listener, ...bounds } as unknown as JsYaml.LoadOptions);
  }
}

function isRegular({ kind, tag, result, input, position }: ParserState): boolean {
  if (kind === 'scalar' && typeof result === 'string') return tag !== MERGE_TAG;
  // An alias has no kind of its own.
  if (kind === null) return result === null;
  return input[position] !== ':' && !(kind === 'mapping' && '[object Object]' in (result as Fields));
}
