/** Turns what a run found into issues, so that one fault gives one issue. */
import type { Details, Issue, IssueCode, PathKey } from './issue.js';
import { keyOf, type Step } from './report.js';
import { maskFor } from './secrets.js';
import { clipped } from './wording.js';

/** Who found it: the decoder, a field's own limits, or a rule. */
export type Stage = 'decode' | 'field' | 'rule';

/** What a check says of a fault. */
export interface Particulars extends Details {
  /** The values of an enum. They may be thousands, so an issue lists only the first. */
  allowed?: readonly unknown[];
  /** Which of the rules for one place and code found it, where there are several: a CEL rule's text, a policy's name. */
  origin?: string;
  /**
   * A fuller message, made from the object in ways that cannot be traced: what a `messageExpression` gives, or the
   * error of an expression or a patch. It takes the place of the message, except for a Secret.
   */
  revealing?: string | undefined;
}

export interface Finding extends Particulars {
  steps: Step[];
  code: IssueCode;
  message: string;
  stage: Stage;
}

/** What is wrong, wherever it is and however it is worded. With its place, this is the identity of a finding. */
export function faultOf({ code, stage, origin, expected, inKey }: Finding): string {
  return JSON.stringify([code, stage, origin, expected, inKey]);
}

export function toIssue(finding: Omit<Finding, 'stage'> & { stage?: Stage }): Issue {
  const { steps, stage: _stage, origin: _origin, allowed: _allowed, revealing, ...said } = finding;
  const field = steps.reduce<string>((text, step) => {
    const key = clipped(String(keyOf(step)));
    return typeof step !== 'string' ? `${text}[${key}]` : text ? `${text}.${key}` : key;
  }, '');
  return { path: steps.map(keyOf), field, ...said, message: revealing ?? said.message };
}

/** The one way from findings to issues. Where the object is a Secret, `secrets` has it, and any other state of it. */
export function issuesOf(findings: readonly Finding[], secrets: readonly unknown[]): Issue[] {
  if (secrets.length === 0 || findings.length === 0) return findings.map(toIssue);
  return findings.map((finding) => toIssue({ ...finding, revealing: undefined })).map(maskFor(...secrets));
}

/** The places in an object at which something has been found. */
class Place {
  #children: Map<PathKey, Place> | undefined;
  /** Nothing here or below can be trusted. */
  faulty = false;
  /** One of its members could not be decoded, so it may seem to lack something. */
  incomplete = false;
  /** Its `type`, which says what else it may have, is none that we know. */
  untyped = false;
  /** What has been reported here: the stage of a fault in the field itself or its absence, the message of any other. */
  #said: string[] | undefined;

  child(step: Step): Place {
    let child = this.#children?.get(keyOf(step));
    if (!child) (this.#children ??= new Map()).set(keyOf(step), (child = new Place()));
    return child;
  }

  /** Notes that something is reported here, and says whether it is for the first time. */
  isFirstToSay(what: string): boolean {
    if (this.#said?.includes(what)) return false;
    this.#said = this.#said?.concat(what) ?? [what];
    return true;
  }

  trail(steps: Step[]): Place[] {
    const places: Place[] = [this];
    for (const step of steps) places.push(places.at(-1)!.child(step));
    return places;
  }
}

/** Rules still run around a field that is wrong in itself. What they find because of it is left out. */
export function dropCascading(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const root = new Place();
  const misspelt = new Set<Place>();
  let lostName = false;
  for (const { steps, stage, code, expected, suggestion } of findings) {
    if (stage === 'rule') continue;
    const trail = root.trail(steps);
    const parent = trail.at(-2) ?? root;
    if (code !== 'too-many') trail.at(-1)!.faulty = true;
    const key = steps.at(-1);
    const meant = code === 'unknown-field' && suggestion;
    if (stage === 'decode') parent.incomplete = true;
    if (code === 'enum' && key === 'type') parent.untyped = true;
    lostName ||= stage === 'decode' && (key === 'name' || !!meant || expected === 'a list' || expected === 'an object');
    if (meant) misspelt.add(Object.assign(parent.child(meant), { faulty: true }));
  }
  return findings.filter(({ steps, stage, code, message, revealing = message }) => {
    const trail = root.trail(steps);
    const place = trail.at(-1)!;
    if (stage !== 'rule') {
      if (code === 'required' && (misspelt.has(place) || place.incomplete)) return false;
      return place.isFirstToSay(code === 'required' ? code : stage);
    }
    if (trail.some(({ faulty }) => faulty) || trail.at(-2)?.untyped || (lostName && code === 'not-found')) return false;
    if ((code === 'required' && trail.at(-2)?.incomplete) || (place.incomplete && place !== root)) return false;
    // A user is not told the same thing twice.
    return place.isFirstToSay(revealing);
  });
}

/** Details that propose a word, if there is one to propose. */
export const suggesting = (suggestion: string | undefined): Details => (suggestion === undefined ? {} : { suggestion });
