/** Migrates the objects of one document, and gives its new text. */

import * as yaml from 'js-yaml';
import { Draft } from '../../validators/api/meta/draft.js';
import { toIssue } from '../../validators/core/findings.js';
import type { Issue, LocatedIssue, PathKey } from '../../validators/core/issue.js';
import type { Options } from '../../validators/core/target.js';
import { canonical, type Fields } from '../../validators/core/values.js';
import { validate } from '../../validators/index.js';
import { retiring } from '../../validators/migrate/destinations.js';
import { type Migration, migrationOf, objectsIn, typeMetaOf } from '../../validators/migrate/migration.js';
import type { Document } from '../../validators/yaml/documents.js';
import { Library } from '../../validators/yaml/library.js';
import { type Parsed, parse } from '../../validators/yaml/parse.js';
import { Unreadable } from '../../validators/yaml/remark.js';
import { embedsSecret, mayBeSecret, mayHoldSecret } from '../../validators/yaml/secrets.js';
import { Source } from '../../validators/yaml/source.js';
import type { Place, Role } from '../sources/kustomize.js';
import { type Judge, judgeUnrendered } from '../sources/unrendered.js';
import { causeOf } from '../terminal.js';
import { rewritten } from './rewrite.js';

/** What became of an object of an old version, or of a document that cannot be read. */
export interface Attempt {
  status: 'migrated' | 'failed' | 'waiting';
  /** `Deployment web` */
  subject: string;
  issues: LocatedIssue[];
  warnings: LocatedIssue[];
}

interface MigratedDocument {
  text: string;
  attempts: Attempt[];
  mayHoldSecret: boolean;
}

export interface Settings extends Options {
  /** What the kustomizations around the file list it as, and the places that they fill in. */
  role?: Role | undefined;
  placesIn?: ((object: Fields) => Place[]) | undefined;
  lineEnd: string;
  /** A document that cannot be read matters only if it seems to be of an old version. */
  isLenient: boolean;
}

const LIBRARY = new Library(() => yaml);
const MOST_TRIES = 10;
const SILENT = { warn() {}, refuse() {} };
const OLD_VERSION = /apiVersion["']?\s*:\s*["']?([\w./-]+(?:alpha|beta)\d)/g;
const KIND = /kind["']?\s*:\s*["']?(\w+)/g;

export function migratedDocument(document: Document, settings: Settings): MigratedDocument {
  const source = new Source(document, () => mayHoldSecret(document.text));
  let parsed: Parsed;
  try {
    parsed = parse(document, LIBRARY);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { offset, code, message } = error;
    const issues = [{ ...toIssue({ steps: [], code, message }), ...source.positionOf(offset) }];
    const matters = !settings.isLenient || document.oversized || namesOldVersion(document.text);
    const attempts: Attempt[] = matters ? [{ status: 'failed', subject: '', issues, warnings: [] }] : [];
    return { text: document.text, attempts, mayHoldSecret: source.secret };
  }

  const objects = objectsIn(Draft.of(parsed.value, SILENT));
  const place = (path: PathKey[]): { line: number; column: number } =>
    source.positionOf(parsed.outline().find(path).key.start);
  const tried = objects
    .filter((original) => retiring(typeMetaOf(original)))
    .map((original) => tryObject(original, settings, place));
  const ready = tried.filter(({ attempt }) => attempt.status === 'migrated');

  // One item of a List need not hold up the others, but each try costs a reading of them all.
  let text = document.text;
  const written: Tried[] = [];
  const batches = ready.length > MOST_TRIES ? [ready] : ready.map((one) => [one]);
  for (const batch of batches) {
    try {
      text = checkedText(document, parsed, [...written, ...batch], settings.lineEnd);
      written.push(...batch);
    } catch (error) {
      const message = `cannot be edited in place, since ${causeOf(error)}; migrate it by hand`;
      for (const { attempt, path } of batch) {
        const issue = { ...toIssue({ steps: [], code: 'syntax', message }), ...place([...path, 'apiVersion']) };
        Object.assign(attempt, { status: 'failed', issues: [issue], warnings: [] });
      }
    }
  }
  const isSecret =
    parsed.value != null && (objects.some((one) => mayBeSecret(one.get())) || embedsSecret(parsed.value));
  return { text, attempts: tried.map(({ attempt }) => attempt), mayHoldSecret: isSecret };
}

function namesOldVersion(text: string): boolean {
  const named = (pattern: RegExp): string[] => [...new Set(Array.from(text.matchAll(pattern), ([, name]) => name!))];
  const kinds = named(KIND);
  return named(OLD_VERSION).some((apiVersion) => kinds.some((kind) => retiring({ apiVersion, kind })));
}

interface Tried {
  /** Where the object stands in its document. */
  path: PathKey[];
  draft: Migration['draft'];
  attempt: Attempt;
}

function tryObject(
  original: Draft,
  { kubernetes, role, placesIn }: Settings,
  place: (path: PathKey[]) => Omit<LocatedIssue, keyof Issue>,
): Tried {
  const path = original.origin('')!;
  const { draft, remarks, verdict } = migrationOf(
    original.get(),
    { kubernetes },
    {
      isPartial: !!role,
      judge(object) {
        const judge: Judge = (filled) => validate(filled, { kubernetes, as: role ? 'patch' : 'input' });
        const result = judgeUnrendered(object as Fields, judge, placesIn?.(object as Fields) ?? [], role);
        return { ...result, warnings: result.warnings.filter(({ code }) => code !== 'unchecked') };
      },
    },
  );
  const located = (issue: Issue, old = issue.path): LocatedIssue => ({ ...issue, ...place([...path, ...old]) });
  const traced = (issue: Issue): LocatedIssue => located(issue, draft.origin(issue.path));
  const hasChanged = draft.get() !== original.get();
  // The faults of an object that stays in a version that is still served are for `validate` to tell.
  const matters = ({ field }: Issue): boolean => hasChanged || field === 'apiVersion';
  const issues = [
    ...remarks.issues.map((issue) => located(issue)),
    ...(verdict?.ok === false ? verdict.issues.filter(matters).map(traced) : []),
  ];
  const warnings = [
    ...remarks.warnings.map((issue) => located(issue)),
    ...(verdict?.warnings.filter(matters).map(traced) ?? []),
  ];
  const name = original.get('metadata.name');
  const subject = [typeMetaOf(original).kind, typeof name === 'string' ? name : ''].join(' ').trim();
  const status = issues.length > 0 ? 'failed' : hasChanged ? 'migrated' : 'waiting';
  return { path, draft, attempt: { status, subject, issues, warnings: status === 'failed' ? [] : warnings } };
}

/** Throws unless the new text reads back as exactly what was meant. */
function checkedText(document: Document, { value: before }: Parsed, objects: Tried[], lineEnd: string): string {
  const whole = Draft.of(before, SILENT);
  for (const { path, draft } of objects) whole.set(path, draft.get());
  const byPlace = new Map(objects.map(({ path, draft }) => [path.join(), draft]));
  function origin(path: PathKey[]): PathKey[] | undefined {
    for (let depth = 0; depth < path.length; depth++) {
      const draft = byPlace.get(path.slice(0, depth).join());
      if (draft) return draft.origin(path.slice(depth))?.toSpliced(0, 0, ...path.slice(0, depth));
    }
    return path;
  }
  const text = rewritten(document.text, lineEnd, { before, after: whole.get(), origin });
  if (canonical(parse({ ...document, text }, LIBRARY).value) !== canonical(whole.get())) {
    throw new Error('the edited text would not say the same as the migrated object');
  }
  return text;
}
