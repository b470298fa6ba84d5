/** What js-yaml lets pass and kubectl's parser refuses. */
import type { Node, Outline, ParserState } from './outline.js';
import { TAB_INDENT, Unreadable } from './remark.js';

const CONTROL = /(?![\t\n\r\x85])[\p{Cc}\ufffe\uffff]/u;
const ENDS_FLOW_ITEM = /[ \t]*[,\]}]/y;

export function refuseOddStart(text: string): void {
  if (/^---[ \t]*[^\s#]/.test(text)) throw new Unreadable(0, 'syntax', 'only a comment may follow "---" on its line');
  // kubectl cuts the text at "---" first, which leaves the directive without its document.
  const directive = text.includes('%') && /^(?:\s*#.*\n){0,100}\s*(?=%(?:YAML|TAG) )/.exec(text);
  if (directive) throw new Unreadable(directive[0].length, 'syntax', 'kubectl reads no directive; remove this line');
}

export function refuseOddCharacters(text: string, outline: () => Outline): void {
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

export function refuseTabAfter(text: string, dash: number): void {
  const gap = /^- *\t/.exec(text.slice(dash, dash + 100));
  if (gap) throw new Unreadable(dash + gap[0].length - 1, 'syntax', TAB_INDENT);
}

/** To be called as the parser closes a scalar, which it opened at `start`. */
export function refuseOddEscape({ tag, input, position }: ParserState, start: number): void {
  if (tag === '?' || input[position - 1] !== '"') return;
  const text = input.slice(start, position);
  const quote = /^(?:\s|#.*\n|[&!]\S*\s)*"/.exec(text)?.[0].length ?? Infinity;
  for (const { index, 1: odd } of text.matchAll(/\\(?:(\/|(?:u|U0000)[dD][89a-fA-F])|[^])/g)) {
    if (odd === undefined || index < quote) continue;
    const advice = odd === '/' ? 'the escape "\\/"; write "/"' : 'escaped surrogates; write the character itself';
    throw new Unreadable(start + index, 'syntax', `kubectl's YAML does not know ${advice}`);
  }
}
