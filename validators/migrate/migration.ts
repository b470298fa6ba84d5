/** Converts an object to the best version that a release serves, and judges what comes of it. */
import { convertDraft } from '../api/conversions.js';
import { Draft, memberOf, type Unfinished } from '../api/meta/draft.js';
import { toIssue } from '../core/findings.js';
import type { Issue, Result } from '../core/issue.js';
import { isReadable } from '../core/judge.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { Run } from '../core/run.js';
import { NEWEST, type Options, targetOf } from '../core/target.js';
import { validate } from '../index.js';
import { destinationOf, REPLACEMENTS, retiring } from './destinations.js';

export interface Migration {
  /** The converted object, before a validator has cleaned it. */
  draft: Draft;
  /** What the conversion had to say, at places of the original. */
  remarks: { issues: Issue[]; warnings: Issue[] };
  /** The verdict on the converted object, unless there was none to judge. */
  verdict: Result<unknown> | undefined;
}

export function typeMetaOf(object: Draft): TypeMeta {
  const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => memberOf(object.get(), field));
  return { apiVersion: typeof apiVersion === 'string' ? apiVersion : '', kind: typeof kind === 'string' ? kind : '' };
}

/** The items of a list, or else the object itself. A list of an old version is converted as a whole. */
export function objectsIn(object: Draft): Draft[] {
  const type = typeMetaOf(object);
  const isList = type.kind.endsWith('List') && Array.isArray(object.get('items')) && !retiring(type);
  return isList ? object.each('items[]').flatMap(objectsIn) : [object];
}

interface Source extends Unfinished {
  judge(this: void, object: unknown): Result<unknown>;
}

/** `source` is given for an object that is not yet what a server would be sent. */
export function migrationOf(value: unknown, options: Options | undefined, source?: Source): Migration {
  const run = new Run(targetOf(options));
  const draft = Draft.of(value, run, source);
  try {
    if (isReadable(value)) for (const object of objectsIn(draft)) advance(object, run.minor);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    run.refuse([], 'too-large', 'is nested too deeply, or contains itself');
  }
  const remarks = { issues: run.faults.map(toIssue), warnings: run.warnings.map(toIssue) };
  const { kubernetes, featureGates } = options ?? {};
  const judge = source?.judge ?? ((object: unknown) => validate(object, { kubernetes, featureGates }));
  return { draft, remarks, verdict: run.faults.length > 0 ? undefined : judge(draft.get() ?? value) };
}

function advance(object: Draft, minor: number): void {
  const type = typeMetaOf(object);
  const facts = retiring(type);
  if (!facts) return;
  const { apiVersion, kind, removed = Infinity } = facts;
  const destination = destinationOf(facts, minor);
  if (destination) {
    // The old validator bounds the size of what the conversion is to walk.
    const before = validate(object.get(), { kubernetes: `1.${Math.min(removed - 1, NEWEST)}` });
    const excess = before.ok ? undefined : before.issues.find(({ code }) => code === 'too-large');
    if (excess) object.refuse(excess.path, excess.code, excess.message);
    else convertDraft(object, type, destination);
  } else if (minor >= removed && Object.hasOwn(REPLACEMENTS, kind)) {
    const message = `${apiVersion} ${kind} was removed in 1.${removed} and has no successor; it is replaced by ${REPLACEMENTS[kind]}`;
    object.refuse('apiVersion', 'unavailable-kind', message);
  }
}
