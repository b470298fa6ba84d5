/** Quick fixes, which are made from the fields of an issue. */
import { type CodeAction, CodeActionKind, TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { migrateText } from '../../validators/codemod/text.js';
import type { Issue, IssueCode } from '../../validators/core/issue.js';
import { show } from '../../validators/core/wording.js';
import type { Marked } from './diagnostics.js';
import { written } from './insertions.js';
import { isJson, sectionAt, tokenAt } from './syntax.js';

interface Fix {
  title: string;
  edit: TextEdit;
}

/** The codes whose `suggestion` is for a whole key or value, and not for a word in an expression. */
const REPLACED: readonly IssueCode[] = ['unknown-field', 'unknown-kind', 'enum', 'not-found'];
/** A comment cannot stand in for text that could not be read. */
const UNIGNORABLE: readonly IssueCode[] = ['syntax', 'too-large', 'internal'];

/** `release` is the one to migrate to, if the issue is one that a migration may mend. */
export function fixesFor(file: TextDocument, marked: Marked, release: string | undefined): CodeAction[] {
  const action = ({ title, edit }: Fix, isPreferred: boolean): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [marked.diagnostic],
    isPreferred,
    edit: { changes: { [file.uri]: [edit] } },
  });
  const [mend, ignore] = [migrated(file, marked, release) ?? respelled(file, marked), ignored(file, marked)];
  return [...(mend ? [action(mend, true)] : []), ...(ignore ? [action(ignore, false)] : [])];
}

/** Puts the nearest name in the place of a key or value, or adds or removes quotes. No title shows the user's value. */
function respelled(file: TextDocument, { issue, diagnostic }: Marked): Fix | undefined {
  const token = tokenAt(file, diagnostic.range.start);
  const step = token?.steps.at(-1);
  // An issue with what an alias or a default supplies stands on the nearest thing that is written.
  if (!token || !step || step.key !== issue.path.at(-1) || token.isKey !== isAboutKey(issue)) return undefined;
  const { type, source } = token.scalar;
  const fix = (title: string, text: string): Fix => ({ title, edit: TextEdit.replace(token.range, text) });
  const { code, suggestion, expected } = issue;

  if (suggestion !== undefined && REPLACED.includes(code)) {
    const wouldRepeat = token.isKey && step.from.has(suggestion);
    return wouldRepeat ? undefined : fix(`Change to ${show(suggestion)}`, written(suggestion, type !== 'PLAIN'));
  }
  if (code !== 'type') return undefined;
  if (type === 'PLAIN') return expected === 'a string' ? fix('Quote the value', JSON.stringify(source)) : undefined;
  const fits = type?.startsWith('QUOTE') && UNQUOTED[expected ?? '']?.test(source);
  return fits ? fix('Remove the quotes', source) : undefined;
}

const isAboutKey = ({ code, inKey }: Issue): boolean => code === 'unknown-field' || !!inKey;

/** By what is expected, the strings that would be that without their quotes. */
const UNQUOTED: Record<string, RegExp> = {
  'a whole number': /^-?(?:0|[1-9]\d*)$/,
  'a number': /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/,
  'true or false': /^(?:true|false)$/,
};

function migrated(file: TextDocument, { diagnostic }: Marked, kubernetes: string | undefined): Fix | undefined {
  if (!kubernetes) return undefined;
  const { text, offset } = sectionAt(file, diagnostic.range.start);
  const migration = migrateText(text, { kubernetes });
  if (migration.text === text) return undefined;
  // A field that the new version has no place for is left out, which the user has to know beforehand.
  const lost = migration.attempts.flatMap(({ warnings }) => warnings.filter(({ code }) => code === 'data-loss'));
  const loss = lost.length > 0 ? `, leaving out ${lost.map(({ field }) => field).join(', ')}` : '';
  const range = { start: file.positionAt(offset), end: file.positionAt(offset + text.length) };
  return {
    title: `Migrate to the version for Kubernetes ${kubernetes}${loss}`,
    edit: TextEdit.replace(range, migration.text),
  };
}

function ignored(file: TextDocument, { issue: { code }, diagnostic: { range } }: Marked): Fix | undefined {
  const section = sectionAt(file, range.start);
  if (UNIGNORABLE.includes(code) || isJson(file, section)) return undefined;
  const start = { line: range.start.line, character: 0 };
  const line = file.getText({ start, end: range.start });
  const [, bom = '', indentation = ''] = /^(\uFEFF?)( *)/.exec(line)!;
  const lineEnd = section.text.includes('\r\n') ? '\r\n' : '\n';
  const comment = `${indentation}# kubeshape-ignore: ${code}${lineEnd}`;
  return { title: `Ignore "${code}" here`, edit: TextEdit.insert({ ...start, character: bom.length }, comment) };
}
