/** The objects of a document, each able to say where its issues stand. */

import { toIssue } from '../core/findings.js';
import type { Issue, LocatedIssue, PathKey, Result } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';
import { clipped } from '../core/wording.js';
import type { Document } from './documents.js';
import type { Library } from './library.js';
import type { Outline } from './outline.js';
import { type Parsed, parse } from './parse.js';
import { type Remark, Unreadable } from './remark.js';
import { Source } from './source.js';

export interface Manifest {
  /** What kubectl would send, or `undefined` if the document cannot be read. */
  object: unknown;
  source: Source;
  /** The template that Helm made it from, as its `# Source:` comment names it. */
  origin?: string | undefined;
  /** Applies a validator to the object, and adds places and what the reader noticed. */
  judge(validate: (object: unknown) => Result<unknown>): Result<unknown, LocatedIssue>;
}

/** These reveal an issue with a key, not with its value. */
const ABOUT_KEYS = new Set(['unknown-field', 'unavailable-field', 'forbidden', 'required', 'deprecated', 'ignored']);

const ITEMLESS: Result<never> = {
  ok: false,
  issues: [toIssue({ steps: ['items'], code: 'required', message: 'is required in a List, and must be a list' })],
  warnings: [],
};

/** Helm writes it on the line after `---`. */
const HELM_SOURCE = /^(?:---.*\r?\n)?# Source: (.*\S)/;

const byPlace = (a: LocatedIssue, b: LocatedIssue): number => a.line - b.line || a.column - b.column;

/** A List stands for its items, and an empty document for nothing. */
export function manifestsOf(document: Document, library: Library): Manifest[] {
  const source = new Source(document);
  const origin = HELM_SOURCE.exec(document.text)?.[1];
  const located = ({ offset, code, message, path = [] }: Remark): LocatedIssue => ({
    ...shown(toIssue({ steps: path, code, message }), source),
    ...source.positionOf(offset),
  });
  let parsed: Parsed;
  try {
    parsed = parse(document, library);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [
      { object: undefined, source, origin, judge: () => ({ ok: false, issues: [located(error)], warnings: [] }) },
    ];
  }
  if (parsed.value === null || parsed.value === undefined) return [];

  const members = [...membersOf(parsed.value, [])];
  const owns = (prefix: PathKey[], { path = [] }: Remark): boolean => prefix.every((key, i) => path[i] === key);
  return members.map(({ object, prefix }, i) => ({
    object,
    source,
    origin,
    judge(validate) {
      const result = isObject(object) && object['kind'] === 'List' ? ITEMLESS : validate(object);
      const place = (issue: Issue): LocatedIssue => locate(issue, prefix, parsed.outline(), source);
      const isOurs = (loss: Remark): boolean => owns(prefix, loss) || (i === 0 && loss.path?.[0] !== 'items');
      const losses = parsed.losses
        .filter(isOurs)
        .map((loss) => located({ ...loss, path: loss.path?.slice(owns(prefix, loss) ? prefix.length : 0) ?? [] }));
      const warnings = [...losses, ...result.warnings.map(place)].sort(byPlace);
      return result.ok
        ? { ok: true, value: result.value, warnings }
        : { ok: false, issues: result.issues.map(place).sort(byPlace), warnings };
    },
  }));
}

function* membersOf(object: unknown, prefix: PathKey[]): Generator<{ object: unknown; prefix: PathKey[] }> {
  const { apiVersion, kind, items } = isObject(object) ? object : ({} as Fields);
  const isList = typeof kind === 'string' && kind.endsWith('List') && (Array.isArray(items) || items === null);
  if (!isList) return yield { object, prefix };
  for (const [i, item] of ((items ?? []) as unknown[]).entries()) {
    // The items of a typed list, such as a ConfigMapList, may leave out what they are.
    const inherits = kind !== 'List' && isObject(item) && !item['kind'] && !item['apiVersion'];
    yield* membersOf(inherits ? { ...item, apiVersion, kind: kind.slice(0, -'List'.length) } : item, [
      ...prefix,
      'items',
      i,
    ]);
  }
}

function locate(issue: Issue, prefix: PathKey[], outline: Outline, source: Source): LocatedIssue {
  const { key, value, exact } = outline.find([...prefix, ...issue.path]);
  const atValue = exact && value?.kind === 'scalar' && !ABOUT_KEYS.has(issue.code) && !issue.inKey;
  const written = atValue ? source.text.slice(value.start, value.end) : '';
  let { message } = issue;
  if (issue.code === 'type' && atValue && issue.expected === 'a string' && !source.secret) {
    message = `must be a string, but \`${clipped(written)}\` is read as a ${typeof value.value}; quote it`;
  } else if (
    issue.path.some((step) => typeof step === 'string' && step.includes('\u00a0')) ||
    written.includes('\u00a0')
  ) {
    message += ' (the line has a non-breaking space, U+00A0)';
  } else if (written.includes('{{')) {
    message += ' (is this an unrendered {{ }} template?)';
  }
  return { ...shown(issue, source), message, ...source.positionOf((atValue ? value : key).start) };
}

/** With a space missing, as in `{password:hunter2}`, a Secret's value becomes part of its key. */
function shown(issue: Issue, source: Source): Issue {
  const last = issue.path.at(-1);
  const end = typeof last === 'string' ? last.trimStart().search(/[:= ]/) : -1;
  if (typeof last !== 'string' || end < 0 || !source.secret) return issue;
  const masked = `${last.trimStart().slice(0, end + 1)}…`;
  return {
    ...issue,
    path: issue.path.with(-1, masked),
    field: issue.field.replace(clipped(last), () => clipped(masked)),
  };
}
