/** What a run adds up to. */

import { counted } from '../../validators/core/wording.js';
import type { Verdict } from '../../validators/project/index.js';
import { printable } from '../terminal.js';
import type { Settings } from './reporter.js';

const LISTED_KINDS = 6;

export class Summary {
  readonly counts = { valid: 0, invalid: 0, skipped: 0 };
  /** What was skipped, and what was passed over in the objects that were judged. */
  readonly details = {
    uncheckedObjects: 0,
    otherFiles: 0,
    charts: 0,
    kustomizations: 0,
    uncheckedPlaces: 0,
    ignoredIssues: 0,
  };
  /** By the way of applying, how many objects were judged so. */
  readonly applied = new Map<string, number>();
  /** How many objects were skipped because the user asked for that. */
  ignoredObjects = 0;
  /** By group, how many objects there are of each kind that has no schema. */
  readonly #foreign = new Map<string, Map<string, number>>();

  get judged(): number {
    return this.counts.valid + this.counts.invalid;
  }

  add({ status, skip, warnings, ignored = 0, isForeign, isIgnored, apply, apiVersion, kind }: Verdict): void {
    this.counts[status]++;
    if (skip) this.details[skip]++;
    if (isIgnored) this.ignoredObjects++;
    if (apply) this.applied.set(apply, (this.applied.get(apply) ?? 0) + 1);
    this.details.ignoredIssues += ignored;
    for (const { code } of warnings) if (code === 'unchecked') this.details.uncheckedPlaces++;
    if (!isForeign) return;
    const [group = ''] = apiVersion!.split('/');
    const kinds = this.#foreign.get(group) ?? new Map<string, number>();
    this.#foreign.set(group, kinds.set(kind!, (kinds.get(kind!) ?? 0) + 1));
  }

  /** The unknown kinds by group, and how to get their schemas. */
  foreignLines({ paths }: Settings): string[] {
    const total = (kinds: Map<string, number>): number => [...kinds.values()].reduce((sum, count) => sum + count, 0);
    const groups = [...this.#foreign].sort(([, a], [, b]) => total(b) - total(a));
    if (groups.length === 0) return [];
    const rows = groups.map(([group, kinds]) => {
      const names = [...kinds.keys()].sort();
      return printable(
        `${String(total(kinds)).padStart(6)}  ${group}: ${names.slice(0, LISTED_KINDS).join(', ')}${names.length > LISTED_KINDS ? ', …' : ''}`,
      );
    });
    const quoted = paths.map((path) => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`));
    const command = printable(`kubeshape pull ${paths.length > 5 ? '.' : quoted.join(' ')} --out schemas`);
    return [
      'Objects of kinds that have no CRD or schema, by group:',
      ...rows,
      `To check them, run "${command}", and add --crd schemas.`,
      '',
    ];
  }

  /** The last lines of a report. */
  lines({ kubernetes }: Settings): string[] {
    const { uncheckedObjects, otherFiles, charts, kustomizations, uncheckedPlaces, ignoredIssues } = this.details;
    const { valid, invalid, skipped } = this.counts;
    const details = [
      ...Array.from(this.applied, ([apply, count]) => `${counted(count, 'object')} judged as by --apply ${apply}`),
      uncheckedObjects && `${counted(uncheckedObjects, 'object')} unchecked`,
      otherFiles && counted(otherFiles, 'file that is not a manifest', 'files that are not manifests'),
      charts && `${counted(charts, 'chart')} not rendered`,
      kustomizations && `${counted(kustomizations, 'kustomization')} not built`,
      uncheckedPlaces && `${counted(uncheckedPlaces, 'place')} unchecked`,
      ignoredIssues && `${counted(ignoredIssues, 'issue')} ignored`,
    ].filter(Boolean);
    const line = `${valid} valid, ${invalid} invalid, ${skipped} skipped (Kubernetes ${kubernetes})`;
    return details.length > 0 ? [details.join(', '), line] : [line];
  }
}
