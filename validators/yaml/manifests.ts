/** The objects of a document, each able to say where its issues stand. */
import { newPlaceOf } from '../api/moves.js';
import { toIssue } from '../core/findings.js';
import type { Issue, LocatedIssue, PathKey, Result } from '../core/issue.js';
import { maskFor, truePathOf } from '../core/secrets.js';
import { type Fields, isObject } from '../core/values.js';
import { clipped } from '../core/wording.js';
import type { Document, LongList } from './documents.js';
import type { Library } from './library.js';
import { type Parsed, parse } from './parse.js';
import { type Remark, Unreadable } from './remark.js';
import { embedsSecret, mayBeSecret, mayHoldSecret } from './secrets.js';
import { Source } from './source.js';

export interface Manifest {
  /** What kubectl would send, or `undefined` if the document cannot be read. */
  object: unknown;
  source: Source;
  /** Gives an issue of the object its place in the text. */
  locate(this: void, issue: Issue): LocatedIssue;
  /** Applies a validator to the object, and adds places and what the reader noticed. */
  judge(this: void, validate: (object: unknown) => Result<unknown>): Result<unknown, LocatedIssue>;
}

interface Member {
  object: unknown;
  /** Its path in the document. */
  prefix: PathKey[];
}

/** These reveal an issue with a key, not with its value. */
const ABOUT_KEYS = new Set(['unknown-field', 'unavailable-field', 'forbidden', 'required', 'deprecated', 'ignored']);

const ITEMLESS: Result<never> = {
  ok: false,
  issues: [toIssue({ steps: ['items'], code: 'required', message: 'is required in a List, and must be a list' })],
  warnings: [],
};

const byPlace = (a: LocatedIssue, b: LocatedIssue): number => a.line - b.line || a.column - b.column;
const issueOf = ({ code, message, path = [] }: Remark): Issue => toIssue({ steps: path, code, message });

/** A List stands for its items, and an empty document for nothing. */
export function manifestsOf(document: Document, library: Library): Manifest[] {
  let parsed: Parsed;
  let members: Member[];
  try {
    parsed = parse(document, library);
    members = [...membersIn(parsed.value, document.list && headOf(document.list, library))];
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const source = new Source(document, () => mayHoldSecret(document.text));
    const locate = (issue: Issue): LocatedIssue => ({ ...issue, ...source.positionOf(error.offset) });
    const issues = [locate(issueOf(error))];
    return [{ object: undefined, source, locate, judge: () => ({ ok: false, issues, warnings: [] }) }];
  }

  // With a `---` missing, the object below overwrites the kind of the one above.
  const isJoined = parsed.losses.some(({ path }) => path?.at(-1) === 'kind') && mayHoldSecret(document.text);
  const isSecret = ({ object }: Member): boolean => isJoined || mayBeSecret(object);
  const source = new Source(document, () => members.some(isSecret) || embedsSecret(parsed.value));
  const losses = parsed.losses.length > 0 ? lossesByMember(parsed.losses, members) : undefined;

  return members.map((member) => ({
    object: member.object,
    source,
    locate: (issue) => located(issue, member, parsed, source),
    judge(validate) {
      const { object } = member;
      const result = isObject(object) && object['kind'] === 'List' ? ITEMLESS : validate(object);
      const remarks = losses?.get(member);
      if (result.ok && result.warnings.length === 0 && !remarks) return result as Result<unknown, never>;

      const mask = isSecret(member) ? maskFor(object) : undefined;
      const shown = (issue: LocatedIssue): LocatedIssue => (mask ? { ...issue, ...mask(issue) } : issue);
      const placed = (issue: Issue): LocatedIssue => shown(located(issue, member, parsed, source));
      const lost = (loss: Remark): LocatedIssue => shown({ ...issueOf(loss), ...source.positionOf(loss.offset) });
      const warnings = [...(remarks ?? []).map(lost), ...result.warnings.map(placed)].sort(byPlace);
      return result.ok
        ? { ok: true, value: result.value, warnings }
        : { ok: false, issues: result.issues.map(placed).sort(byPlace), warnings };
    },
  }));
}

/** Each with its path from the member that it lies in. One that lies in none goes to the first. */
function lossesByMember(losses: Remark[], members: Member[]): Map<Member | undefined, Remark[]> {
  const byPrefix = new Map(members.map((member) => [member.prefix.join(), member]));
  const found = new Map<Member | undefined, Remark[]>();
  for (const loss of losses) {
    const { path = [] } = loss;
    let depth = 0;
    while (depth <= path.length && !byPrefix.has(path.slice(0, depth).join())) depth++;
    const owner = byPrefix.get(path.slice(0, depth).join());
    const remarks = found.get(owner ?? members[0]) ?? [];
    found.set(owner ?? members[0], remarks);
    remarks.push(owner ? { ...loss, path: path.slice(depth) } : loss);
  }
  return found;
}

const HEADS = /* @__PURE__ */ new WeakMap<LongList, Fields>();

/** What a long List says of itself above its items. If that cannot be read, it is reported after them. */
function headOf(list: LongList, library: Library): Fields {
  if (!HEADS.has(list)) {
    HEADS.set(list, {});
    try {
      HEADS.set(list, parse({ ...list.head, list }, library).value as Fields);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }
  return HEADS.get(list)!;
}

function membersIn(value: unknown, list: Fields | undefined): Iterable<Member> {
  if (!list) return value === null || value === undefined ? [] : membersOf(value, []);
  return Array.isArray(value) ? membersOf(asItemOf(list, value[0]), [0]) : membersOf(asItemOf(list, value), []);
}

function* membersOf(object: unknown, prefix: PathKey[]): Generator<Member> {
  const { kind, items } = isObject(object) ? object : ({} as Fields);
  const isList = typeof kind === 'string' && kind.endsWith('List') && (Array.isArray(items) || items === null);
  if (!isList) return yield { object, prefix };
  for (const [i, item] of ((items ?? []) as unknown[]).entries())
    yield* membersOf(asItemOf(object as Fields, item), [...prefix, 'items', i]);
}

/** The items of a typed list, such as a ConfigMapList, may leave out what they are. */
function asItemOf({ apiVersion, kind }: Fields, item: unknown): unknown {
  const inherits =
    typeof kind === 'string' && kind !== 'List' && isObject(item) && !item['kind'] && !item['apiVersion'];
  return inherits ? { ...item, apiVersion, kind: kind.replace(/List$/, '') } : item;
}

function located(issue: Issue, { object, prefix }: Member, parsed: Parsed, source: Source): LocatedIssue {
  const path = [...prefix, ...truePathOf(issue)];
  // An outline costs a second reading, and the start of a document is plain to see.
  if (path.length === 0 && isObject(object)) return { ...issue, ...source.positionOf(source.start) };
  const { key, value, exact } = parsed.outline().find(path);
  const atValue = exact && value?.kind === 'scalar' && !ABOUT_KEYS.has(issue.code) && !issue.inKey;
  const written = atValue ? source.text.slice(value.start, value.end).replace(/[ \t\r\n]+$/, '') : '';
  const { apiVersion, kind } = isObject(object) ? object : ({} as Fields);
  const moved = issue.code === 'unknown-field' && newPlaceOf(String(apiVersion), String(kind), issue.path);
  let { message } = issue;
  if (moved) {
    message = `is a field of an older version; ${String(apiVersion)} has it as ${moved}`;
  } else if (issue.code === 'type' && atValue && issue.expected === 'a string' && !source.secret) {
    message = `must be a string, but \`${clipped(written)}\` is read as a ${typeof value.value}; quote it`;
  } else if (
    issue.path.some((step) => typeof step === 'string' && step.includes('\u00a0')) ||
    written.includes('\u00a0')
  ) {
    message += ' (the line has a non-breaking space, U+00A0)';
  } else if (written.includes('{{')) {
    message += ' (is this an unrendered {{ }} template?)';
  }
  return { ...issue, message, ...source.positionOf((atValue ? value : key).start) };
}
