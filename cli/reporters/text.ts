/** For people: each issue with its source line, then a summary. */
import type { LocatedIssue } from '../../validators/core/issue.js';
import type { Source } from '../../validators/yaml/source.js';
import { printable } from '../terminal.js';
import {
  circumstancesOf,
  findingsOf,
  isListed,
  type Reporter,
  type Settings,
  statusLine,
  subjectOf,
} from './reporter.js';

const STYLES = { error: '1;31', warning: '1;33', valid: '1;32', strong: '1', faint: '2' };
/** How much of a long line is shown on each side of the marker. */
const REACH = 80;
/** The other objects of unknown kinds are only summed up. */
const SHOWN_FOREIGN = 3;

type Paint = (style: keyof typeof STYLES, text: string) => string;

export function textReporter(settings: Settings): Reporter {
  const { write, colour, quiet } = settings;
  const paint: Paint = (style, text) => (colour ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
  let foreign = 0;
  return {
    add(verdict) {
      if (isListed(verdict, settings)) write(`${printable(statusLine(verdict))}\n`);
      else if (verdict.isForeign && verdict.issues.length > 0 && ++foreign > SHOWN_FOREIGN) return;
      for (const [level, issue] of findingsOf(verdict, settings)) {
        const { line, column, field, message, code, file = verdict.file, source = verdict.source } = issue;
        const place = paint('strong', `${printable(file)}:${line}:${column}`);
        const heading = `${place} ${paint(level, level)} ${paint('faint', `[${code}]`)} ${printable(subjectOf(verdict) + circumstancesOf(verdict, issue)).trimStart()}`;
        const excerpt = source ? excerptOf(source, issue, paint(level, '^'), paint) : '';
        write(`${heading.trimEnd()}\n  ${printable(field ? `${field}: ${message}` : message)}\n${excerpt}\n`);
      }
    },
    end(summary) {
      if (!quiet || foreign > 0) for (const line of summary.foreignLines(settings)) write(`${line}\n`);
      for (const line of quiet ? [] : summary.lines(settings))
        write(`${paint(summary.counts.invalid > 0 ? 'error' : 'valid', line)}\n`);
    },
  };
}

function excerptOf(source: Source, { line, column }: LocatedIssue, marker: string, paint: Paint): string {
  const { text, column: start } = source.lineAt(line);
  if (text === '' || source.secret) return '';
  const [at, shown] = [column - 1 - start, (part: string): string => printable(part.replaceAll('\t', ' '))];
  const before = (at > REACH ? '…' : '') + shown(text.slice(Math.max(0, at - REACH), at));
  const after = shown(text.slice(at, at + REACH)) + (text.length > at + REACH ? '…' : '');
  const gutter = (label: string): string => paint('faint', `  ${label.padStart(String(line).length)} |`);
  return `${gutter(String(line))} ${before}${after}\n${gutter('')} ${' '.repeat(before.length)}${marker}\n`;
}
