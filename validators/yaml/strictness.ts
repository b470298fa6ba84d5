/** What js-yaml lets pass and kubectl's parser refuses. */
import type { Node, Outline, ParserState } from './outline.js';
import { TAB_INDENT, Unreadable } from './remark.js';

const CONTROL = /(?![\t\n\r\x85])[\p{Cc}\ufffe\uffff]/u;
const ENDS_FLOW_ITEM = /[ \t]*[,\]}]/y;

/** kubectl gives a document that starts like JSON to a JSON parser, which has none of these limits. */
export function refuseOddCharacters(text: string, outline: () => Outline): void {
  if (/^\s*\{/.test(text)) return;
  const control = CONTROL.exec(text);
  if (control) {
    const code = control[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    throw new Unreadable(
      control.index,
      'syntax',
      `YAML cannot hold the control character U+${code}; remove it, or check the file's encoding`,
    );
  }
  const tabs = text.includes('\t') ? [...text.matchAll(/^ *\t/gm)] : [];
  const root = tabs.length > 0 ? outline().root : undefined;
  const spans = root ? [...spansOf(root, text)] : [];
  let next = 0;
  for (const { index, 0: indent } of tabs) {
    const tab = index + indent.length - 1;
    while (next < spans.length && spans[next]!.end <= tab) next++;
    const [previous, span] = [spans[next - 1], spans[next]];
    const isAllowed =
      span && span.start < tab
        ? !opensBlock(span, index, text)
        : previous?.isPlain && indent.length - 1 > previous.indent;
    if (!isAllowed) throw new Unreadable(tab, 'syntax', TAB_INDENT);
  }
}

/** A scalar or a flow collection, within which a tab is no indentation. */
interface Span {
  start: number;
  end: number;
  /** A plain scalar also takes in the white space after it, where that lies deeper than its collection. */
  isPlain: boolean;
  indent: number;
}

function* spansOf({ kind, start, end, children }: Node, text: string, indent = -1): Generator<Span> {
  const first = /(?:[&!]\S*\s+)*(.?)/y;
  first.lastIndex = start;
  const mark = first.exec(text)![1]!;
  if (kind === 'scalar' || mark === '[' || mark === '{')
    return yield { start, end, indent, isPlain: !'"\'|>[{'.includes(mark) };
  const column = first.lastIndex - 1 - (text.lastIndexOf('\n', first.lastIndex - 1) + 1);
  for (const child of children) yield* spansOf(child, text, column);
}

/** Whether a line is the one from which a block scalar's indentation is told. */
function opensBlock({ start }: Span, line: number, text: string): boolean {
  return line - start < 200 && /^[|>][-+]?[ \t]*(?:#.*)?[\r\n][ \r\n]*$/.test(text.slice(start, line));
}

/** To be called as the parser closes a node. */
export function refuseOddNode({ anchor, tag, result, input, position }: ParserState): void {
  if (anchor !== null && !/^[\w-]+$/.test(anchor)) {
    throw new Unreadable(
      input.lastIndexOf(`&${anchor}`, position),
      'syntax',
      'the name of an anchor can have only letters, digits, "-" and "_"',
    );
  }
  if (tag !== '?' || typeof result !== 'string' || !result.includes('?')) return;
  ENDS_FLOW_ITEM.lastIndex = position;
  if (ENDS_FLOW_ITEM.test(input))
    throw new Unreadable(
      input.lastIndexOf('?', position),
      'syntax',
      'a value with "?" must be quoted inside [ ] or { }',
    );
}
