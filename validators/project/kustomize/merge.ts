/** Reports a fault in a base once, however many overlays inherit it. */
import type { PlacedIssue, Verdict } from '../verdict.js';

/** An overlay may move a list's items, so indexes are left out. */
const faultOf = ({ file, line, column, code, path }: PlacedIssue): string =>
  JSON.stringify([file, line, column, code, path.filter((key) => typeof key === 'string')]);

/**
 * `builds` has the verdicts of each build. The first issue of each fault names all the overlays that have it. An object
 * with no fault of its own beyond those is left out, and each other one is reported in the file of its first finding.
 */
export function mergedVerdicts(builds: Verdict[][]): Verdict[] {
  const first = new Map<string, PlacedIssue & { overlays: string[] }>();
  return builds.flatMap((verdicts) => {
    /** One line may cause several faults in one build, as in each object that a patch applies to. */
    const times = new Map<string, number>();
    const isNew =
      ({ overlay, kind }: Verdict) =>
      (issue: PlacedIssue) => {
        const fault = `${kind} ${faultOf(issue)}`;
        times.set(fault, (times.get(fault) ?? 0) + 1);
        const key = `${times.get(fault)} ${fault}`;
        const known = first.get(key);
        if (!known) first.set(key, Object.assign(issue, { overlays: [overlay!] }));
        else if (!known.overlays.includes(overlay!)) known.overlays.push(overlay!);
        return !known;
      };
    return verdicts.flatMap((verdict) => {
      const [issues, warnings] = [verdict.issues.filter(isNew(verdict)), verdict.warnings.filter(isNew(verdict))];
      if (verdict.status === 'invalid' && issues.length === 0 && warnings.length === 0) return [];
      // A new warning needs its object, and an object that is invalid needs its reason.
      const reasons =
        issues.length > 0 ? issues : verdict.issues.map((issue) => ({ ...issue, overlays: [verdict.overlay!] }));
      return { ...verdict, file: (reasons[0] ?? warnings[0])?.file ?? verdict.file, issues: reasons, warnings };
    });
  });
}
