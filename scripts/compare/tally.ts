/** Counts agreement with the server, and groups the disagreements by cause. */

import type { Issue, Result } from '../../validators/core/issue.js';
import { valueAt } from '../../validators/core/values.js';
import { reasonIn, type Verdict } from './verdicts.js';

type Disagreement =
  | 'wrongly refused'
  | 'missed'
  | 'not warned'
  | 'other warning'
  | 'other field'
  | 'value differs'
  | 'reply refused'
  | 'rule threw';

interface Agreement {
  caught: number;
  wronglyRefused: number;
  sameField: number;
  /** Of the objects that both sides accept and the server warns of. */
  warned: number;
  /** Cleaned values that meant something else, replies that were not outputs, and rules that threw. */
  untrue: number;
}

interface Group {
  count: number;
  example: Verdict;
  detail: string;
}

export class Tally {
  #refused = 0;
  #accepted = 0;
  #undecodable = { all: 0, caught: 0 };
  #located = 0;
  #warned = 0;
  readonly #groups = new Map<Disagreement, Map<string, Group>>();
  readonly disagreements: (Verdict & { disagreement: Disagreement; detail: string })[] = [];

  add(verdict: Verdict, ours: Result<unknown>): void {
    const { accepted, message = '', fields = [], stage } = verdict;
    const issues = ours.ok ? [] : ours.issues;
    if (issues.some((issue) => issue.code === 'internal')) this.note('rule threw', verdict, describe(issues));
    if (accepted) {
      this.#accepted++;
      if (!ours.ok) this.note('wrongly refused', verdict, describe(issues));
      else if (verdict.warnings?.length) this.#compareWarnings(verdict, verdict.warnings, ours.warnings);
    } else {
      this.#refused++;
      if (stage === 'decode') this.#undecodable.all++;
      if (stage === 'decode' && !ours.ok) this.#undecodable.caught++;
      if (ours.ok) this.note('missed', verdict, reasonIn(message));
      if (ours.ok || fields.length === 0) return;
      this.#located++;
      const agrees = issues.some((issue) => fields.some((field) => isKin(issue.field, field)));
      if (!agrees) this.note('other field', verdict, `${fields[0]} ≠ ${describe(issues)}`);
    }
  }

  #compareWarnings(verdict: Verdict, theirs: string[], ours: Issue[]): void {
    this.#warned++;
    if (ours.every(({ code }) => code === 'unchecked')) return this.note('not warned', verdict, theirs[0]!);
    for (const warning of theirs) {
      const field = /^[a-z]\S*\.\S+(?=: )/.exec(warning)?.[0];
      if (field && !ours.some((one) => isKin(one.field, field))) this.note('other warning', verdict, warning);
    }
  }

  note(disagreement: Disagreement, verdict: Verdict, detail: string): void {
    const groups = this.#groups.get(disagreement) ?? new Map<string, Group>();
    const cause = causeOf(detail);
    const group = groups.get(cause) ?? { count: 0, example: verdict, detail };
    group.count++;
    this.#groups.set(disagreement, groups.set(cause, group));
    this.disagreements.push({ ...verdict, reply: undefined, disagreement, detail });
  }

  #count(disagreement: Disagreement): number {
    return [...(this.#groups.get(disagreement)?.values() ?? [])].reduce((sum, { count }) => sum + count, 0);
  }

  /** Shares, in percent. */
  agreement(): Agreement {
    const share = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);
    return {
      caught: 100 - share(this.#count('missed'), this.#refused),
      wronglyRefused: share(this.#count('wrongly refused'), this.#accepted),
      sameField: 100 - share(this.#count('other field'), this.#located),
      warned: 100 - share(this.#count('not warned'), this.#warned),
      untrue: this.#count('value differs') + this.#count('reply refused') + this.#count('rule threw'),
    };
  }

  /** The `most` commonest causes of each disagreement, then the totals. */
  print(most: number): string {
    const lines: string[] = [];
    for (const [disagreement, groups] of this.#groups) {
      lines.push(`${disagreement}: ${this.#count(disagreement)} cases, ${groups.size} causes`);
      const commonest = [...groups.values()].sort((a, b) => b.count - a.count);
      for (const { count, example, detail } of commonest.slice(0, disagreement === 'other field' ? most / 5 : most)) {
        lines.push(
          `  ${String(count).padStart(4)}  ${JSON.stringify(detail.slice(0, 260)).slice(1, -1)}`,
          `        ${changeOf(example)}`,
        );
      }
    }
    const { caught, wronglyRefused, sameField, warned, untrue } = this.agreement();
    lines.push(
      `caught           ${caught.toFixed(2)}% of ${this.#refused} refusals`,
      `  in decoding    ${this.#undecodable.caught} of ${this.#undecodable.all}`,
      `wrongly refused  ${wronglyRefused.toFixed(3)}% of ${this.#accepted} accepted`,
      `same field       ${sameField.toFixed(1)}%`,
      `warned           ${warned.toFixed(1)}% of ${this.#warned} objects that the server warns of`,
      `untrue           ${untrue}`,
    );
    return lines.join('\n');
  }
}

export const describe = ([first]: Issue[]): string => `${first?.field}: ${first?.message}`;

/** A message without its particulars. */
function causeOf(detail: string): string {
  const general = detail.replace(/"(?:[^"\\]|\\.)*"|\[[^\]\s]*\]|\{.*\}|-?\d+/g, '').replace(/^\[/, '');
  return general.replace(/^[\w.]*\.(\w+\.\w+)/, '$1').slice(0, 90);
}

/** Whether two field paths are the same, or one is within the other. */
function isKin(ours: string, theirs: string): boolean {
  // The server moves a schema that all versions of a CRD share.
  const fields = [ours, theirs].map((field) => field.replace(/^spec\.versions\[\d+\]\.schema\b/, 'spec.validation'));
  const [a = '', b = ''] = fields.map((field) => `${field.replaceAll('[', '.').replaceAll(']', '')}.`);
  return a.startsWith(b) || b.startsWith(a);
}

function changeOf({ object, at = [] }: Verdict): string {
  const value = (path: typeof at): string => JSON.stringify(valueAt(object, path)) ?? 'absent';
  const parent = value(at.slice(0, -1));
  const shown = parent.length < 200 ? `in ${parent}` : `= ${value(at).slice(0, 200)}`;
  return `${object.apiVersion} ${object.kind} ${at.join('.')} ${shown}`;
}
