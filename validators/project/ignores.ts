/** The issues that a user has chosen not to hear of: by `--ignore-code`, or by a comment in the manifest. */
import { type Issue, type IssueCode, type LocatedIssue, type PathKey, type Result, UsageError } from '../core/issue.js';
import { truePathOf } from '../core/secrets.js';
import { UnknownValue } from '../core/unknown.js';
import { deepCopy, type Fields, isObject, valueAt } from '../core/values.js';
import { closest, didYouMean, show } from '../core/wording.js';
import type { Source } from '../yaml/source.js';
import type { Host } from './host.js';
import { MEANINGS } from './meanings.js';
import { type Ignored, ignoredBy } from './paths.js';
import { remembered } from './remembered.js';
import { issuesIn, type Judge, newIn, resultOf } from './results.js';

export interface IgnoredCode {
  code: string;
  covers: Ignored;
}

/** After one of these nothing else is checked, so ignoring it does not make an object valid. */
export const STOPPERS: readonly IssueCode[] = [
  'syntax',
  'build',
  'too-large',
  'unknown-kind',
  'unavailable-kind',
  'internal',
];

const MARK = 'kubeshape-ignore:';
/** Any words may follow the codes after two dashes. */
const COMMENT = /#\s*kubeshape-ignore:\s*([a-z][a-z, -]*?)(?:\s+--.*)?$/;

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

export function isIgnored(
  { code, line, file, source }: LocatedIssue & { file: string; source: Source },
  codes: IgnoredCode[],
  host: Host,
): boolean {
  if (codes.some((one) => one.code === code && one.covers(file, '.'))) return true;
  const commented = remembered(COMMENTED, source, () => (source.text.includes(MARK) ? codesByLine(source, host) : []));
  return !!commented[line - source.line]?.has(code);
}

/** By line, the codes of its comment. Only a lexer can tell a comment from the same text in a string. */
function commentsIn(source: Source, host: Host): Map<number, string[]> {
  const { Lexer, CST } = host.load('yaml');
  const comments = new Map<number, string[]>();
  let [offset, previous] = [0, ''];
  for (const token of new Lexer().lex(source.text)) {
    const codes = token.startsWith('#') && previous !== CST.SCALAR && COMMENT.exec(token.trimEnd())?.[1];
    if (codes) comments.set(source.positionOf(offset).line, codes.split(/[, ]+/));
    // These three mark what follows, and are not in the text.
    if (token !== CST.SCALAR && token !== CST.DOCUMENT && token !== CST.FLOW_END) offset += token.length;
    previous = token;
  }
  return comments;
}

/** A line has the codes of its own comment, of those just above it, of the lines that it is nested in, and of the document's top. */
function codesByLine(source: Source, host: Host): Set<string>[] {
  const comments = commentsIn(source, host);
  const firstLine = source.positionOf(source.start).line;
  const atTop = [...comments].flatMap(([line, codes]) => (line < firstLine ? codes : []));
  const open = [{ depth: -1, codes: new Set(atTop) }];
  let above: { depth: number; codes: string[] }[] = [];
  return source.text.split(/\r\n?|\n/).map((text, i) => {
    // The dash of an item counts as half a step, since it may stand right under its key.
    const depth = text.search(/\S/) + (/^\s*- /.test(text) ? 0.5 : 0);
    above.push({ depth, codes: comments.get(source.line + i) ?? [] });
    if (depth >= 0 && !/^\s*#/.test(text)) {
      while (open.at(-1)!.depth >= depth) open.pop();
      const own = above.flatMap((comment) => (comment.depth <= depth ? comment.codes : []));
      const { codes } = open.at(-1)!;
      open.push({ depth, codes: own.length > 0 ? new Set([...codes, ...own]) : codes });
      above = [];
    }
    return open.at(-1)!.codes;
  });
}

/** What is wrong with these is that they are there at all. */
const OF_A_KEY: readonly IssueCode[] = ['unknown-field', 'unavailable-field'];

/**
 * A refusal, and what its ignored issues hid. The checks around a faulty field keep quiet, since they may only echo it,
 * so the object is judged again with each such field taken as unknown.
 */
export function withHiddenIssues(
  refusal: Result<unknown>,
  object: unknown,
  judge: Judge,
  ignores: (issue: Issue) => boolean,
): Result<unknown> {
  const mayHide = (issue: Issue): boolean => issue.path.length > 0 && !STOPPERS.includes(issue.code) && ignores(issue);
  let [issues, warnings, mended] = [issuesIn(refusal), refusal.warnings, object];
  for (let hiding = issues.filter(mayHide); hiding.length > 0; ) {
    mended = deepCopy(mended);
    for (const issue of hiding)
      put(
        mended,
        truePathOf(issue),
        OF_A_KEY.includes(issue.code) ? undefined : new UnknownValue('is ignored', issue.inKey),
      );
    const more = judge(mended);
    const found = newIn(issuesIn(more), issues);
    issues = [...issues, ...found];
    warnings = [...warnings, ...newIn(more.warnings, warnings).filter(({ code }) => code !== 'unchecked')];
    hiding = found.filter(mayHide);
  }
  return resultOf(object, issues, warnings);
}

function put(root: unknown, path: PathKey[], value: unknown): void {
  const holder = valueAt(root, path.slice(0, -1));
  if (!isObject(holder) && !Array.isArray(holder)) return;
  if (value === undefined) delete (holder as Fields)[path.at(-1)!];
  else (holder as Fields)[path.at(-1)!] = value;
}
