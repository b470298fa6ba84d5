/** Migrates a text of YAML or JSON, and keeps all of it that need not change. */
import * as yaml from 'js-yaml';
import type { Issue, LocatedIssue, PathKey } from '../core/issue.js';
import { maskFor } from '../core/secrets.js';
import { type Options, targetOf } from '../core/target.js';
import { canonical, isObject } from '../core/values.js';
import { isSopsFile } from '../project/index.js';
import { type Document, documentsOf } from '../yaml/documents.js';
import { Library } from '../yaml/library.js';
import { type Parsed, parse } from '../yaml/parse.js';
import { Unreadable } from '../yaml/remark.js';
import { mayHoldSecret } from '../yaml/secrets.js';
import { Source } from '../yaml/source.js';
import { rewritten } from './edit/rewrite.js';
import { reviseObjects } from './objects.js';
import { mapsIn } from './references.js';
import { draftOf, type Hold, issueAt, type Reviser, type Revision, type Status, subjectOf } from './revision.js';
import { secretPlacesIn } from './secrets.js';
import { oldVersionsIn } from './templates.js';

/** What became of an object, a patch or a document that cannot be read. */
export interface Attempt {
  status: Status;
  /** `Deployment web` */
  subject: string;
  /** As it was written. */
  before?: unknown;
  issues: LocatedIssue[];
  warnings: LocatedIssue[];
}

/** Offsets in a text. */
export type Span = [start: number, end: number];

export interface MigratedText {
  text: string;
  attempts: Attempt[];
  /** The parts of the old text that may be a Secret's. */
  secrets: Span[];
}

export interface TextSettings {
  /** By default each object is migrated by itself. */
  revise?: Reviser | undefined;
  /** Why the text must stay as it is. Whatever would have been migrated fails with this. */
  hold?: Hold | undefined;
  /** It need not be a manifest, so a document that cannot be read matters only if it names an old version. */
  isLenient?: boolean;
  /** It belongs to a Helm chart, where `{{` starts an action even within quotes. */
  isTemplate?: boolean;
  /** Its documents are known to be no Secrets, though they may have no kind. */
  isPublic?: boolean;
}

const LIBRARY = /* @__PURE__ */ new Library(() => yaml);
/** One item of a List need not hold up the others, but each try costs a reading of them all. */
const MOST_TRIES = 10;
const LONG_NUMBER = /\d{16,}/g;
const SOPS: Hold = {
  code: 'forbidden',
  message:
    'is in a file that SOPS has signed, which would no longer decrypt; decrypt it, migrate it and encrypt it again',
};

export function migrateText(text: string, options: Options, settings: TextSettings = {}): MigratedText {
  const documents = Array.from(
    documentsOf([text], Infinity),
    (document) => new MigratingDocument(document, options, settings),
  );
  // The signature covers the values of every document, encrypted or not.
  const hold = documents.some(({ isSigned }) => isSigned) ? SOPS : settings.hold;
  const migrated: MigratedText = { text: '', attempts: [], secrets: [] };
  let done = 0;
  for (const document of documents) {
    const start = text.indexOf(document.text, done);
    const result = document.migrate(hold);
    migrated.text += text.slice(done, start) + result.text;
    done = start + document.text.length;
    for (const attempt of result.attempts) migrated.attempts.push(attempt);
    for (const [first, last] of result.secrets) migrated.secrets.push([start + first, start + last]);
  }
  migrated.text += text.slice(done);
  return migrated;
}

class MigratingDocument {
  readonly text: string;
  readonly #document: Document;
  readonly #source: Source;
  readonly #options: Options;
  readonly #settings: TextSettings;
  readonly #parsed: Parsed | Unreadable;

  constructor(document: Document, options: Options, settings: TextSettings) {
    this.text = document.text;
    this.#document = document;
    this.#source = new Source(document, () => mayHoldSecret(document.text));
    this.#options = options;
    this.#settings = settings;
    this.#parsed = read(document, !!settings.isTemplate);
  }

  get isSigned(): boolean {
    const value = this.#parsed instanceof Unreadable ? undefined : this.#parsed.value;
    return isObject(value) && isSopsFile(value);
  }

  migrate(hold: Hold | undefined): MigratedText {
    const parsed = this.#parsed;
    if (parsed instanceof Unreadable) {
      return { text: this.text, attempts: this.#unread(parsed), secrets: this.#source.secret ? [this.#whole] : [] };
    }
    const { revise = (value) => reviseObjects(value, { options: this.#options }), isPublic = false } = this.#settings;
    const revisions = revise(parsed.value);
    const ready = revisions.filter(({ status }) => status === 'migrated');
    if (hold) for (const revision of ready) fail(revision, hold);
    const text = hold ? this.text : this.#edited(parsed, ready);
    // With a `---` missing, the object below overwrites the kind of the one above.
    const isJoined = parsed.losses.some(({ path }) => path?.at(-1) === 'kind') && this.#source.secret;
    const places = isJoined ? [[]] : secretPlacesIn(parsed.value, this.text, isPublic);
    // An alias can take a Secret's value into another item of a List.
    const secrets = places.length > 0 ? [...mapsIn(parsed.value)].filter(([{ kind }]) => kind === 'Secret') : [];
    const mask = maskFor(undefined, ...secrets.map(([secret]) => secret));
    const attempts = revisions.map(({ status, path, before, issues, warnings }): Attempt => {
      const located = (issue: Issue): LocatedIssue => ({
        ...issue,
        ...(secrets.length > 0 && { message: mask(issue).message }),
        ...this.#source.positionOf(parsed.outline().find([...path, ...issue.path]).key.start),
      });
      return {
        status,
        subject: subjectOf(before),
        before,
        issues: issues.map(located),
        warnings: warnings.map(located),
      };
    });
    return { text, attempts, secrets: places.map((place) => this.#spanOf(place, parsed)) };
  }

  /** A separator that stands alone is no part of it. */
  get #whole(): Span {
    return [/^---[ \t]*\r?\n/.exec(this.text)?.[0].length ?? 0, this.text.trimEnd().length];
  }

  #spanOf(place: PathKey[], parsed: Parsed): Span {
    const { key, value, exact } = parsed.outline().find(place);
    // What an alias or a merge stands for is written elsewhere.
    const isElsewhere = !exact || /(?:^|[\s[,])\*\w/.test(this.text.slice(key.start, value?.end));
    if (place.length === 0 || isElsewhere) return this.#whole;
    return [key.start, this.text.slice(0, (value ?? key).end).trimEnd().length];
  }

  #unread({ offset, code, message }: Unreadable): Attempt[] {
    const at = (where: number, issue: Issue): LocatedIssue => ({ ...issue, ...this.#source.positionOf(where) });
    const failed = (issue: LocatedIssue): Attempt => ({ status: 'failed', subject: '', issues: [issue], warnings: [] });
    const mentions = oldVersionsIn(this.text, targetOf(this.#options).minor);
    if (this.text.includes('{{') && mentions.length > 0) {
      return mentions.map(({ offset: where, apiVersion, hasSuccessor }) => {
        const advice = hasSuccessor ? 'see that it is not chosen' : 'migrate it by hand';
        const issue = at(
          where,
          issueAt([], hasSuccessor ? 'unchecked' : 'unavailable-kind', `the template has ${apiVersion}; ${advice}`),
        );
        return hasSuccessor ? { status: 'unchecked', subject: '', issues: [], warnings: [issue] } : failed(issue);
      });
    }
    const { isLenient, isTemplate } = this.#settings;
    const matters = !(isLenient || isTemplate) || this.#document.oversized || mentions.length > 0;
    return matters ? [failed(at(offset, issueAt([], code, message)))] : [];
  }

  #edited(parsed: Parsed, ready: Revision[]): string {
    let text = this.text;
    const written: Revision[] = [];
    for (const batch of ready.length > MOST_TRIES ? [ready] : ready.map((one) => [one])) {
      const edited = checkedText(this.#document, parsed.value, [...written, ...batch]);
      const message = 'cannot be edited in place without changing what the text says; migrate it by hand';
      if (edited === undefined) for (const revision of batch) fail(revision, { code: 'syntax', message });
      else written.push(...batch);
      text = edited ?? text;
    }
    return text;
  }
}

function read(document: Document, isTemplate: boolean): Parsed | Unreadable {
  if (isTemplate && document.text.includes('{{')) return new Unreadable(0, 'syntax', 'the document is a template');
  try {
    return parse(document, LIBRARY);
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

function fail(revision: Revision, { code, message }: Hold): void {
  Object.assign(revision, { status: 'failed', issues: [issueAt([], code, message)], warnings: [] });
}

/** Nothing, unless the new text reads back as exactly what was meant. */
function checkedText(document: Document, before: unknown, revisions: Revision[]): string | undefined {
  const whole = draftOf(before);
  for (const { path, draft } of revisions) whole.set(path, draft!.get());
  const byPlace = new Map(revisions.map(({ path, draft }) => [path.join(), draft!]));
  function origin(path: PathKey[]): PathKey[] | undefined {
    for (let depth = 0; depth < path.length; depth++) {
      const draft = byPlace.get(path.slice(0, depth).join());
      if (draft) return draft.origin(path.slice(depth))?.toSpliced(0, 0, ...path.slice(0, depth));
    }
    return path;
  }
  try {
    const lineEnd = /\r?\n/.exec(document.text)?.[0] ?? '\n';
    const text = rewritten(document.text, lineEnd, { before, after: whole.get(), origin });
    // An integer above 2^53 that is written anew has been rounded, and reads back the same all the same.
    const numbers = new Set(document.text.match(LONG_NUMBER));
    const isExact = (text.match(LONG_NUMBER) ?? []).every((digits) => numbers.has(digits));
    return isExact && canonical(parse({ ...document, text }, LIBRARY).value) === canonical(whole.get())
      ? text
      : undefined;
  } catch {
    // The text has a form that cannot be laid out, or the new one cannot be read.
    return undefined;
  }
}
