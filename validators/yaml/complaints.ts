/** Puts js-yaml's complaints in plain words. */
import type { YAMLException } from 'js-yaml';
import { tooDeep, tooExpansive } from './limits.js';
import type { ParserState } from './outline.js';
import { TAB_INDENT, UNRENDERED, Unreadable } from './remark.js';
import { followsColon, Repair } from './repairs.js';

const TEMPLATE = / ?\{\{/y;

/** Where `{{` starts the node that the parser opens, and so is no part of a string. */
export function templateAt({ input, position }: ParserState): number | undefined {
  TEMPLATE.lastIndex = position;
  return TEMPLATE.test(input) ? TEMPLATE.lastIndex - '{{'.length : undefined;
}

/** The usual cause of a complaint, where the text shows one. `template` is the first that the parser met. */
export function explained(error: unknown, text: string, template: number | undefined): unknown {
  const { reason, mark } = error as Partial<YAMLException>;
  const offset = Math.min(mark?.position ?? 0, text.length);
  if (error instanceof RangeError || reason?.includes('maxDepth')) return tooDeep(offset);
  if (error instanceof Repair)
    return new Unreadable(error.start, 'syntax', 'too many values like this one are ambiguous; quote them');
  if (reason === undefined) return error;
  if (reason.includes('maxTotalMergeKeys')) return tooExpansive(offset);
  if (template !== undefined) return new Unreadable(template, 'syntax', UNRENDERED);
  if (followsColon(text, offset)) return new Unreadable(offset - 1, 'syntax', 'a space must follow this colon');

  const line = text.lastIndexOf('\n', offset - 1) + 1;
  const lineBefore = line < 2 ? 0 : text.lastIndexOf('\n', line - 2) + 1;
  const end = text.indexOf('\n', offset) + 1 || text.length;
  const causes: [from: number, upToCause: RegExp, message: string][] = [
    [reason.includes('tab') ? lineBefore : line, /^ *(?=\t)/m, TAB_INDENT],
    [
      lineBefore,
      /(?:^ *|^ *-|^ *[\w./-]+:)(?=\u00a0)/m,
      'a non-breaking space (U+00A0) stands where a plain space is needed',
    ],
    [lineBefore, /^ *(?=\{\{)/m, UNRENDERED],
  ];
  for (const [from, upToCause, message] of causes) {
    const match = upToCause.exec(text.slice(from, end));
    if (match) return new Unreadable(from + match.index + match[0].length, 'syntax', message);
  }
  return new Unreadable(offset, 'syntax', reworded(reason, text[offset]));
}

function reworded(reason: string, character: string | undefined): string {
  if (reason.includes('alias'))
    return 'a value that starts with "*" must be quoted, unless an anchor above has that name';
  if (reason.includes('bad indentation') && character === ':')
    return 'the indentation is wrong, or a value with ": " lacks its quotes';
  if (reason.includes('single document'))
    return 'kubectl finds a "---" only after a line feed, and would read just the first document; save the file with LF or CRLF';
  if (character === '`') return 'a value cannot start with "`"; is this a Markdown fence?';
  if (reason.startsWith('cannot resolve')) return 'the value does not fit its tag';
  // The reason goes on to quote the text, which may be a password that happens to start with "!".
  return `is not valid YAML: ${reason.replace(/(?: "| !<|: ).*/s, '')}`;
}
