/** Issues as an editor shows them. */
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { CST, Lexer } from 'yaml';
import type { LocatedIssue } from '../../validators/core/issue.js';
import type { Verdict } from '../../validators/project/index.js';
import { offsetIn, type Section, sectionsOf } from './syntax.js';

const SOURCE = 'kubeshape';

export interface Marked {
  issue: LocatedIssue;
  diagnostic: Diagnostic;
}

/** More would only slow an editor down. The rest show as these are mended. */
const MOST_DIAGNOSTICS = 1000;

export function markedIn(file: TextDocument, verdicts: Verdict[]): Marked[] {
  const all = [
    ...verdicts.flatMap(({ issues }) => issues.map((issue) => ({ issue, severity: DiagnosticSeverity.Error }))),
    ...verdicts.flatMap(({ warnings }) => warnings.map((issue) => ({ issue, severity: severityOf(issue) }))),
  ];
  const rangeAt = rangesIn(file);
  return all.slice(0, MOST_DIAGNOSTICS).map(({ issue, severity }) => {
    const { field, message, code, line, column } = issue;
    const diagnostic: Diagnostic = {
      range: rangeAt(offsetIn(file, line, column)),
      severity,
      code,
      source: SOURCE,
      message: field ? `${field}: ${message}` : message,
      ...(code === 'deprecated' && { tags: [DiagnosticTag.Deprecated] }),
    };
    return { issue, diagnostic };
  });
}

/** That a value cannot be checked, as with a variable, is nothing to mend. */
const severityOf = ({ code }: LocatedIssue): DiagnosticSeverity =>
  code === 'unchecked' ? DiagnosticSeverity.Information : DiagnosticSeverity.Warning;

/** An issue says where it starts. It covers the key or value that starts there, or else the rest of the line. */
function rangesIn(file: TextDocument): (offset: number) => Range {
  const sections: (Section & { scalars?: Map<number, number> })[] = sectionsOf(file);
  return (offset) => {
    const section = sections.findLast((one) => one.offset <= offset);
    const start = file.positionAt(offset);
    const line = file.getText({ start, end: { line: start.line + 1, character: 0 } }).trimEnd();
    const length = section && (section.scalars ??= scalarsIn(section.text)).get(offset - section.offset);
    return { start, end: file.positionAt(offset + Math.min(length ?? Infinity, line.length)) };
  };
}

/** The length of each plain or quoted scalar, by its offset. The lexer alone is ten times as quick as the parser. */
function scalarsIn(text: string): Map<number, number> {
  const lengths = new Map<number, number>();
  let [offset, isPlain] = [0, false];
  for (const token of new Lexer().lex(text)) {
    if (token !== '' && (isPlain || /^["']/.test(token))) lengths.set(offset, token.length);
    // These three announce what follows, and stand for no text.
    if (isPlain || (token !== CST.SCALAR && token !== CST.DOCUMENT && token !== CST.FLOW_END)) offset += token.length;
    isPlain = !isPlain && token === CST.SCALAR;
  }
  return lengths;
}

/** Stands at the top of a file, for what went wrong with the file as a whole. */
export function failure(outcome: string, error: unknown): Diagnostic & { message: string } {
  const message = `${outcome}: ${error instanceof Error ? error.message : String(error)}`;
  return { range: Range.create(0, 0, 1, 0), severity: DiagnosticSeverity.Error, source: SOURCE, message };
}
