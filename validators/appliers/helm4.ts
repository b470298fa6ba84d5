/** Helm 4, which applies on the server's side, without force. */
import { type Applier, type Update, type Verdict, withIssues } from './applier.js';
import { HELM, marked, RELEASE_NAME, upgrade } from './helm.js';
import { patchAsHelm } from './helm3.js';
import { isApply, ownersOf } from './managers.js';
import { needsForce, sendApply } from './server-side.js';

export const helm4: Applier = {
  tool: 'Helm 4',
  install: (change) => ({ verb: 'apply', body: marked(change), fieldManager: HELM }),
  update: (update) => upgrade(helm4, update, applyAsHelm),
};

function applyAsHelm(update: Update): Verdict {
  const owners = ownersOf(update.stored, RELEASE_NAME);
  // A release that Helm 3 made goes on being patched from the client's side.
  if (owners.length > 0 && !owners.some(isApply)) return patchAsHelm(update);
  const manager = owners.find(isApply)?.manager ?? HELM;
  const [verdict, conflicts] = sendApply(update, marked(update, update.stored), manager);
  // A controller that has Helm built in, as Flux does, forces.
  return manager === HELM
    ? withIssues(
        verdict,
        conflicts.map((issue) => needsForce(issue, 'Helm')),
      )
    : verdict;
}
