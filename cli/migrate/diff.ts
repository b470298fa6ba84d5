/** Shows the changes to a file as a unified diff, which `patch -p0` can apply. */
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import type { Span } from '../../validators/codemod/index.js';
import { printable } from '../terminal.js';

/** The time that it takes to find the shortest diff grows with the square of its length. */
const LONGEST_EDIT = 4000;

/** No line that has a part of `secrets` is shown, so there is less context beside them. It is `undefined` if one of them changes. */
export function diffOf(name: string, before: string, after: string, secrets: Span[]): string | undefined {
  const starts = [0, ...Array.from(before.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = (line: number): number => starts[line - 1] ?? before.length;
  const reveals = ({ oldStart, oldLines }: StructuredPatchHunk): boolean =>
    secrets.some(([start, end]) => start < offsetOf(oldStart + oldLines) && offsetOf(oldStart) < end);
  for (const context of [3, 1, 0]) {
    const patch =
      structuredPatch(name, name, before, after, undefined, undefined, { context, maxEditLength: LONGEST_EDIT }) ??
      wholeFile(name, before, after);
    if (!patch.hunks.some(reveals))
      return formatPatch(patch, FILE_HEADERS_ONLY).replace(/[^\t\n]*?(?=\t|\r?\n)/g, printable);
  }
  return undefined;
}

function wholeFile(name: string, before: string, after: string): ReturnType<typeof structuredPatch> & object {
  const marked = (mark: string, text: string): string[] => {
    const lines = text.split('\n').map((line) => mark + line);
    return text.endsWith('\n') ? lines.slice(0, -1) : [...lines, '\\ No newline at end of file'];
  };
  const [removed, added] = [marked('-', before), marked('+', after)];
  const count = (lines: string[]): number => lines.filter((line) => !line.startsWith('\\')).length;
  const hunk = {
    oldStart: 1,
    oldLines: count(removed),
    newStart: 1,
    newLines: count(added),
    lines: [...removed, ...added],
  };
  return { oldFileName: name, newFileName: name, oldHeader: undefined, newHeader: undefined, hunks: [hunk] };
}
