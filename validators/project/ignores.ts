/** The issues that a user has chosen not to hear of: by `--ignore-code`, or by a comment in the manifest. */

import { type LocatedIssue, UsageError } from '../core/issue.js';
import { closest, didYouMean, show } from '../core/wording.js';
import type { Source } from '../yaml/source.js';
import type { Host } from './host.js';
import { MEANINGS } from './meanings.js';
import { type Ignored, ignoredBy } from './paths.js';

export interface IgnoredCode {
  code: string;
  covers: Ignored;
}

const MARK = 'kubeshape-ignore:';
/** Any words may follow the codes after two dashes. */
const COMMENT = /(?:^|\s)#\s*kubeshape-ignore:\s*([a-z][a-z, -]*?)(?:\s+--.*)?$/;

/** Each is `CODE` or `CODE:GLOB`. */
export function ignoredCodesOf(settings: string[], host: Host): IgnoredCode[] {
  return settings.map((setting) => {
    const [code = '', glob] = setting.split(/:(.*)/);
    if (!Object.hasOwn(MEANINGS, code)) {
      throw new UsageError(
        `--ignore-code: there is no code ${show(code)}${didYouMean(closest(code, Object.keys(MEANINGS)))}`,
      );
    }
    return { code, covers: glob ? ignoredBy([glob], host) : () => true };
  });
}

/** All the items of a List have one source, which is searched once. */
const COMMENTED = new WeakMap<Source, Set<string>[]>();

/** The test for the issues of one document. */
export function ignoredIn(file: string, source: Source, ignored: IgnoredCode[]): (issue: LocatedIssue) => boolean {
  if (!COMMENTED.has(source)) COMMENTED.set(source, source.text.includes(MARK) ? codesByLine(source) : []);
  const commented = COMMENTED.get(source)!;
  return ({ code, line }) =>
    ignored.some((one) => one.code === code && one.covers(file, '.')) || !!commented[line - source.line]?.has(code);
}

const codesIn = (line: string): string[] => COMMENT.exec(line.trimEnd())?.[1]!.split(/[, ]+/) ?? [];

/** A line has the codes of its own comment, of those just above it, of the lines that it is nested in, and of the document's top. */
function codesByLine({ text, start }: Source): Set<string>[] {
  const open = [{ depth: -1, codes: new Set(text.slice(0, start).split('\n').flatMap(codesIn)) }];
  let above: string[] = [];
  return text.split(/\r\n?|\n/).map((line) => {
    // The dash of an item counts as half a step, since it may stand right under its key.
    const depth = line.search(/\S/) + (/^\s*- /.test(line) ? 0.5 : 0);
    if (/^\s*#/.test(line)) {
      above.push(line);
    } else if (depth >= 0) {
      while (open.at(-1)!.depth >= depth) open.pop();
      const own = [...above.filter((comment) => comment.search(/\S/) <= depth), line].flatMap(codesIn);
      const { codes } = open.at(-1)!;
      open.push({ depth, codes: own.length > 0 ? new Set([...codes, ...own]) : codes });
      above = [];
    }
    return open.at(-1)!.codes;
  });
}
