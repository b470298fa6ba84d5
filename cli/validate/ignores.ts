/** The issues that a user has chosen not to hear of: by `--ignore-code`, or by a comment in the manifest. */

import type { LocatedIssue } from '../../validators/core/issue.js';
import { UsageError } from '../../validators/core/issue.js';
import { closest, didYouMean, show } from '../../validators/core/wording.js';
import { Source } from '../../validators/yaml/source.js';
import type { Ignored } from '../inputs/paths.js';
import { ignoredBy } from '../inputs/paths.js';
import { MEANINGS } from '../reporters/meanings.js';

export interface IgnoredCode {
  code: string;
  covers: Ignored;
}

const MARK = 'kubeshape-ignore:';
/** Any words may follow the codes after two dashes. */
const COMMENT = /(?:^|\s)#\s*kubeshape-ignore:\s*([a-z][a-z, -]*?)(?:\s+--.*)?$/;

/** Each is `CODE` or `CODE:GLOB`. */
export function ignoredCodesOf(settings: string[]): Promise<IgnoredCode[]> {
  return Promise.all(
    settings.map(async (setting) => {
      const [code = '', glob] = setting.split(/:(.*)/);
      if (!Object.hasOwn(MEANINGS, code)) {
        throw new UsageError(
          `--ignore-code: there is no code ${show(code)}${didYouMean(closest(code, Object.keys(MEANINGS)))}`,
        );
      }
      return { code, covers: glob ? await ignoredBy([glob]) : () => true };
    }),
  );
}

export function isIgnored({ code, line }: LocatedIssue, file: string, source: Source, ignored: IgnoredCode[]): boolean {
  if (ignored.some((one) => one.code === code && one.covers(file, '.'))) return true;
  return (
    source.text.includes(MARK) &&
    commentsOver(line, source).some((comment) => COMMENT.exec(comment)?.[1]!.split(/[, ]+/).includes(code))
  );
}

/** The line and those that it is nested in, the comments just above each, and the comments at the top of the document. */
function commentsOver(line: number, source: Source): string[] {
  const lines = source.text.slice(0, source.start).split('\n');
  let [indent, isAdjacent] = [Infinity, false];
  for (let at = line; at >= source.positionOf(source.start).line; at--) {
    const { text } = source.lineAt(at);
    // The dash of an item counts as half a step, since it may stand right under its key.
    const depth = text.search(/\S/) + (/^\s*- /.test(text) ? 0.5 : 0);
    if (/^\s*#/.test(text) && at !== line) {
      if (isAdjacent && depth <= indent) lines.push(text);
    } else if (text !== '') {
      isAdjacent = depth < indent;
      if (isAdjacent) lines.push(text);
      indent = Math.min(indent, depth);
    }
  }
  return lines.map((text) => text.trimEnd());
}
