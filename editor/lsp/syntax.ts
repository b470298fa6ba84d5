/** Finds the key or value at a place in a file, which may be half written. JSON is read as the YAML that it is. */
import type { Position, Range, TextDocument } from 'vscode-languageserver-textdocument';
import { isMap, isScalar, isSeq, parseDocument, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import type { PathKey } from '../../validators/core/issue.js';
import { type Document, documentsOf } from '../../validators/yaml/documents.js';

/** One of the documents of a file. */
export interface Section extends Document {
  /** Where it starts in the file. */
  offset: number;
}

/** One step from the top of a document toward a scalar. */
export interface Step {
  from: YAMLMap | YAMLSeq;
  key: PathKey;
}

export interface Token {
  scalar: Scalar.Parsed;
  /** To the value, or to the value of the key. */
  steps: Step[];
  isKey: boolean;
}

/** The offset of a line and column as the YAML reader counts them: from 1, and without a byte order mark. */
export function offsetIn(file: TextDocument, line: number, column: number): number {
  const bom = line === 1 && file.getText().startsWith('\uFEFF') ? 1 : 0;
  return file.offsetAt({ line: line - 1, character: column - 1 + bom });
}

export function sectionsOf(file: TextDocument): Section[] {
  return Array.from(documentsOf([file.getText()], Infinity), (document) => ({
    ...document,
    offset: offsetIn(file, document.line, document.column + 1),
  }));
}

export function sectionAt(file: TextDocument, position: Position): Section {
  const cursor = file.offsetAt(position);
  return (
    sectionsOf(file).findLast(({ offset }) => offset <= cursor) ?? { text: '', line: 1, column: 0, offset: cursor }
  );
}

/** The scalar that covers an offset in the text of one document. */
export function tokenIn(text: string, offset: number): Token | undefined {
  const covers = (node: unknown): boolean => {
    const [start = Infinity, end = 0] = (node as Partial<Scalar> | null)?.range ?? [];
    return start <= offset && offset <= end && start < end;
  };
  function search(node: unknown, steps: Step[]): Token | undefined {
    if (isScalar(node)) return { scalar: node as Scalar.Parsed, steps, isKey: false };
    if (isSeq(node)) {
      const index = node.items.findLastIndex(covers);
      return search(node.items[index], [...steps, { from: node, key: index }]);
    }
    if (!isMap(node)) return undefined;
    const pair = node.items.findLast(({ key, value }) => covers(key) || covers(value));
    if (!isScalar(pair?.key)) return undefined;
    const inner = [...steps, { from: node, key: String(pair.key.value) }];
    return covers(pair.key)
      ? { scalar: pair.key as Scalar.Parsed, steps: inner, isKey: true }
      : search(pair.value, inner);
  }
  const { contents } = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  return covers(contents) ? search(contents, []) : undefined;
}

/** The scalar at a position in a file, with its range there. */
export function tokenAt(file: TextDocument, position: Position): (Token & { range: Range }) | undefined {
  const { text, offset } = sectionAt(file, position);
  const token = tokenIn(text, file.offsetAt(position) - offset);
  if (!token) return undefined;
  const [start, end] = token.scalar.range;
  return { ...token, range: { start: file.positionAt(offset + start), end: file.positionAt(offset + end) } };
}

/** JSON has no comments, and quotes every string. */
export function isJson(file: TextDocument, { text }: Section): boolean {
  return /\.json$/i.test(file.uri) || /^(?:---)?\s*\{\s*"/.test(text);
}
