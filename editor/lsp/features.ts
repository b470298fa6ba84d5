/** What the language server does for an open file, in a folder that has that file's text. */
import type { CodeAction, CompletionItem, Hover } from 'vscode-languageserver';
import type { Position, Range, TextDocument } from 'vscode-languageserver-textdocument';
import { targetOf } from '../../validators/core/target.js';
import { completionsAt } from './completion.js';
import { cursorAt } from './cursor.js';
import { type Marked, markedIn } from './diagnostics.js';
import { documentationOf } from './documentation.js';
import { fixesFor } from './fixes.js';
import type { Disk, Folder } from './folder.js';
import { Schemas } from './schemas.js';
import { type Step, tokenAt } from './syntax.js';

export interface OpenFile extends Pick<Disk, 'modelOf'> {
  text: TextDocument;
  path: string;
  folder: Folder;
}

/** A selection of a whole file should not make a menu of hundreds of fixes. */
const MOST_FIXED = 20;

export async function diagnose({ text, path, folder }: OpenFile): Promise<Marked[]> {
  return markedIn(text, await folder.verdictsOn(path));
}

export async function complete(file: OpenFile, position: Position, takesSnippets: boolean): Promise<CompletionItem[]> {
  const cursor = cursorAt(file.text, position);
  return cursor ? completionsAt(cursor, await schemasAlong(cursor.steps, file), takesSnippets) : [];
}

export async function hover(file: OpenFile, position: Position): Promise<Hover | undefined> {
  const token = tokenAt(file.text, position);
  const contents = token && documentationOf(token, await schemasAlong(token.steps, file));
  return contents && { contents, range: token.range };
}

/** The fixes of the issues on the lines of a range. */
export async function fix(file: OpenFile, { start, end }: Range): Promise<CodeAction[]> {
  const { text, path, folder } = file;
  const all = await diagnose(file);
  const near = all.filter(({ diagnostic: { range } }) => range.start.line <= end.line && range.end.line >= start.line);
  return near.slice(0, MOST_FIXED).flatMap((marked) => {
    const migrates = marked.issue.field === 'apiVersion' && !folder.isRewritten(path);
    return fixesFor(text, marked, migrates ? folder.settings.kubernetes : undefined);
  });
}

/** Reading every CRD of a folder takes a while, so that is done only where a kind is being chosen. */
async function schemasAlong(steps: Step[], { path, folder, modelOf }: OpenFile): Promise<Schemas> {
  const [top] = steps;
  const choosesKind = /^(?:kind|apiVersion)$/.test(String(steps.at(-1)?.key)) || top?.from.items.length === 1;
  const customs = new Set(choosesKind ? await folder.customKinds() : []);
  for (const { from } of steps) {
    const named = await folder.customKindOf({ apiVersion: from.get('apiVersion'), kind: from.get('kind') }, path);
    for (const custom of named) customs.add(custom);
  }
  return new Schemas(targetOf(folder.settings), modelOf(folder.settings.kubernetes), [...customs]);
}
