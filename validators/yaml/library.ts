/** js-yaml, set up to read as kubectl does. */
import type * as JsYaml from 'js-yaml';
import type { Fields } from '../checks/objects.js';
import { LIMITS, tooDeep, tooExpansive } from './limits.js';
import { Outline, type ParserState } from './outline.js';
import { TAB_INDENT, UNRENDERED, Unreadable } from './remark.js';
import { MERGE_TAG } from './scalars.js';
import { kubectlSchema } from './schema.js';
import { refuseOddNode } from './strictness.js';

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
      if ((error as Partial<JsYaml.YAMLException>).reason === 'duplicated mapping key') return undefined;
      throw explained(error, text);
    }
  }

  readOutlined(text: string): { value: unknown; outline: Outline } {
    const outline = new Outline(text);
    try {
      return { value: this.#read(text, true, (event, state) => outline.listen(event, state)), outline };
    } catch (error) {
      throw explained(error, text);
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
    const bounds = { maxDepth: LIMITS.depth, maxTotalMergeKeys: LIMITS.expandedValues };
    return yaml.load(text, { schema, json: keepsLastKey, listener, ...bounds } as unknown as JsYaml.LoadOptions);
  }
}

function isRegular({ kind, tag, result, input, position }: ParserState): boolean {
  if (kind === 'scalar' && typeof result === 'string') return tag !== MERGE_TAG;
  // An alias has no kind of its own.
  if (kind === null) return result === null;
  return input[position] !== ':' && !(kind === 'mapping' && '[object Object]' in (result as Fields));
}

/** The parser's complaint, or the everyday cause of it where the text shows one. */
function explained(error: unknown, text: string): unknown {
  const { reason, mark } = error as Partial<JsYaml.YAMLException>;
  const offset = Math.min(mark?.position ?? 0, text.length);
  if (error instanceof RangeError || reason?.includes('maxDepth')) return tooDeep(offset);
  if (reason === undefined) return error;
  if (reason.includes('maxTotalMergeKeys')) return tooExpansive(offset);
  const upToHere = text.slice(0, (text.indexOf('\n', offset) + 1 || text.length + 1) - 1);
  const nearby = Math.max(0, upToHere.lastIndexOf('\n', Math.max(0, upToHere.lastIndexOf('\n') - 1)));
  const causes: [from: number, pattern: RegExp, message: string][] = [
    [nearby, /(?<=^ *)\t/m, TAB_INDENT],
    [nearby, /\u00a0/, 'a non-breaking space (U+00A0) stands where a plain space is needed'],
    [0, /(?<=^|[:-] )\{\{|(?<=^ +)\{\{/m, UNRENDERED],
  ];
  for (const [from, pattern, message] of causes) {
    const at = upToHere.slice(from, from + 100_000).search(pattern);
    if (at >= 0) return new Unreadable(from + at, 'syntax', message);
  }
  // The reason goes on to quote the text, which may be a password that happens to start with "*" or "!".
  return new Unreadable(offset, 'syntax', `is not valid YAML: ${reason.replace(/(?: "| !<|: ).*/s, '')}`);
}
