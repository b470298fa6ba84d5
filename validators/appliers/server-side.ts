/** `kubectl apply --server-side`, and the controllers that apply as it does, such as those of Flux and Argo CD. */

import { LAST_APPLIED, union } from '../cluster/index.js';
import type { Issue } from '../core/issue.js';
import { show } from '../core/wording.js';
import { type Applier, type Manifest, sendOver, type Update, type Verdict, withWarnings } from './applier.js';
import { isApply, managersOf, ownersOf, withApplier, withManagers } from './managers.js';

export const KUBECTL = 'kubectl';

export const serverSide: Applier = {
  tool: 'server-side apply',
  install: ({ manifest }) => ({ verb: 'apply', body: manifest, fieldManager: KUBECTL }),
  update(update) {
    // Whoever has applied the most is the one who applies again.
    const fieldManager = managersOf(update.stored).find(isApply)?.manager ?? KUBECTL;
    const [verdict, conflicts] = sendApply(update, update.manifest, fieldManager);
    // Controllers always force. A dump does not show whether kubectl is told to.
    if (fieldManager !== KUBECTL) return verdict;
    const warnings = conflicts.map((issue) => needsForce(issue, 'kubectl'));
    return withWarnings(verdict, [...warnings, ...(verdict.ok ? afterMigration(update, verdict.value) : [])]);
  },
};

/** The verdict on a forced apply, and the conflicts that the force overcame. */
export function sendApply(update: Update, body: Manifest, fieldManager: string): [Verdict, conflicts: Issue[]] {
  const stored = withApplier(update, fieldManager);
  const verdict = sendOver(stored, update, { verb: 'apply', body, fieldManager });
  const conflicts = verdict.ok ? [] : verdict.issues.filter(({ manager }) => manager !== undefined);
  if (conflicts.length === 0) return [verdict, []];
  return [sendOver(stored, update, { verb: 'apply', body, fieldManager, force: true }), conflicts];
}

export const needsForce = (conflict: Issue, tool: string): Issue => ({
  ...conflict,
  message:
    `is owned by ${show(conflict.manager)}, which has set another value; ` +
    `leave it out, or run ${tool} with --force-conflicts`,
});

/**
 * Once its apply has passed, kubectl takes over the fields of client-side apply and applies again, to remove those
 * that the manifest has dropped. If that is refused it only warns, but every later apply is refused in the same way.
 */
function afterMigration(update: Update, applied: Manifest): Issue[] {
  const clientSide = new Set(ownersOf(applied, LAST_APPLIED).flatMap((entry) => (isApply(entry) ? [] : [entry])));
  if (clientSide.size === 0) return [];
  const inherited = Array.from(clientSide, ({ fieldsV1 }) => fieldsV1);
  const entries = applied.metadata.managedFields!.flatMap((entry) => {
    if (entry.manager !== KUBECTL || !isApply(entry) || entry.subresource) return clientSide.has(entry) ? [] : [entry];
    return [{ ...entry, fieldsV1: inherited.reduce(union, entry.fieldsV1) }];
  });
  const write = { verb: 'apply', body: update.manifest, fieldManager: KUBECTL, force: true } as const;
  const again = sendOver(withManagers(applied, entries), update, write);
  return (again.ok ? [] : again.issues).map((issue) => ({
    ...issue,
    code: 'fails-later',
    message: `${issue.message}; kubectl only warns of this as it moves from client-side apply, and the next apply fails`,
  }));
}
