/** Helm 3, which patches from the manifest of the previous release, and lets the server drop fields that it does not know. */
import type { Applier, Update, Verdict } from './applier.js';
import { HELM, marked, RELEASE_NAME, upgrade } from './helm.js';
import { manifestOwnedBy } from './inferred-manifest.js';
import { managersOf, ownersOf } from './managers.js';
import { sendPatch } from './three-way.js';

const options = { fieldManager: HELM, fieldValidation: 'Warn' } as const;

export const helm3: Applier = {
  tool: 'Helm 3',
  install: (change) => ({ ...options, verb: 'create', body: marked(change) }),
  update: (update) => upgrade(helm3, update, patchAsHelm),
};

export function patchAsHelm(update: Update): Verdict {
  const { stored, resource } = update;
  const manager = ownersOf(stored, RELEASE_NAME)[0]?.manager ?? HELM;
  const entries = managersOf(stored).filter((entry) => entry.manager === manager);
  const previous = update.previous ?? manifestOwnedBy(entries, update);
  // For a custom resource Helm compares the two manifests alone, whatever has become of the stored object.
  const base = resource.view.custom ? previous : stored;
  return sendPatch(update, { tool: 'Helm', previous, manifest: marked(update, stored), stored: base, options });
}
