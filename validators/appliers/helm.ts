/** What Helm 3 and Helm 4 do alike: they mark what a release owns, touch nothing else, and recreate hooks. */
import { isCrd } from '../api/custom-resource/definitions.js';
import { toIssue } from '../core/findings.js';
import type { Issue } from '../core/issue.js';
import { equal } from '../core/values.js';
import { show } from '../core/wording.js';
import {
  type Applier,
  annotationOf,
  type Change,
  type Manifest,
  sendOver,
  type Update,
  type Verdict,
  withEntries,
  withIssues,
  withWarnings,
} from './applier.js';
import { asObject } from './merged-lists.js';

export const HELM = 'helm';
export const RELEASE_NAME = 'meta.helm.sh/release-name';
const RELEASE_NAMESPACE = 'meta.helm.sh/release-namespace';
const MANAGED_BY = 'app.kubernetes.io/managed-by';
const HOOK = 'helm.sh/hook';

export const isHook = (object: Manifest): boolean => annotationOf(object, HOOK) !== undefined;

const wordsOf = (object: Manifest, annotation: string): string[] | undefined =>
  annotationOf(object, annotation)
    ?.split(',')
    .map((word) => word.trim().toLowerCase());

const runsOn = (hook: Manifest, event: RegExp): boolean => wordsOf(hook, HOOK)!.some((word) => event.test(word));

/** Helm never deletes a CRD, since its objects would go with it. */
const isDeleted = (hook: Manifest, when: string): boolean =>
  !isCrd(hook) && (wordsOf(hook, 'helm.sh/hook-delete-policy') ?? ['before-hook-creation']).includes(when);

/** Whether a manifest of a release that went well has left an object in the cluster. */
export const leavesObject = (manifest: Manifest): boolean =>
  !isHook(manifest) || (runsOn(manifest, /-(?:install|upgrade)$/) && !isDeleted(manifest, 'hook-succeeded'));

export const releaseOf = (stored: Manifest): string =>
  `${annotationOf(stored, RELEASE_NAMESPACE)}/${annotationOf(stored, RELEASE_NAME)}`;

/** Whether Helm deletes a stored object once a release no longer has it. */
export const isDeletedWhenDropped = (stored: Manifest): boolean =>
  annotationOf(stored, RELEASE_NAME) !== undefined && annotationOf(stored, 'helm.sh/resource-policy') !== 'keep';

/** The manifest as Helm sends it. The release is the stored object's, or else has the name that `helm template` gives it. */
export function marked({ manifest, namespace }: Change, stored: Manifest = manifest): Manifest {
  if (isHook(manifest)) return manifest;
  return withEntries(withEntries(manifest, 'labels', { [MANAGED_BY]: 'Helm' }), 'annotations', {
    [RELEASE_NAME]: annotationOf(stored, RELEASE_NAME) ?? 'release-name',
    [RELEASE_NAMESPACE]:
      annotationOf(stored, RELEASE_NAMESPACE) ?? namespace ?? manifest.metadata.namespace ?? 'default',
  });
}

/** Helm's handling of an object that the cluster has. `change` is how the version at hand changes one that it owns. */
export function upgrade(applier: Applier, update: Update, change: (update: Update) => Verdict): Verdict {
  const { manifest, stored } = update;
  if (isHook(manifest)) return runHook(applier, update);
  if (isCrd(stored) && annotationOf(stored, RELEASE_NAME) === undefined) return skipCrd(applier, update);
  return withIssues(change(update), [...ownershipIssues(update), ...removedApiIssues(update)]);
}

function runHook(applier: Applier, update: Update): Verdict {
  const { manifest } = update;
  const write = applier.install(update);
  // A hook for another event is not sent by an upgrade, and is judged as it would be on its own.
  const isNew = !runsOn(manifest, /-upgrade$/) || isDeleted(manifest, 'before-hook-creation');
  if (isNew || write.verb === 'apply') return sendOver(isNew ? undefined : update.stored, update, write);
  const message =
    'is taken by an object that is still there, and Helm creates this hook without deleting it first; ' +
    'add "before-hook-creation" to the annotation helm.sh/hook-delete-policy';
  return withIssues(sendOver(undefined, update, write), [
    toIssue({ steps: ['metadata', 'name'], code: 'conflict', message }),
  ]);
}

/** A CRD that no release owns has come from a chart's `crds` folder, which Helm installs once and never upgrades. */
function skipCrd(applier: Applier, update: Update): Verdict {
  const verdict = sendOver(undefined, update, applier.install(update));
  if (!verdict.ok || equal(verdict.value['spec'], update.stored['spec'])) return verdict;
  const message =
    'differs from the stored CRD, and Helm never upgrades the CRDs in a `crds` folder; apply it with kubectl';
  return withWarnings(verdict, [toIssue({ steps: ['spec'], code: 'ignored', message })]);
}

function ownershipIssues({ stored, previous, namespace }: Update): Issue[] {
  const home = annotationOf(stored, RELEASE_NAMESPACE);
  const isOwned = home !== undefined && asObject(stored.metadata['labels'])[MANAGED_BY] === 'Helm';
  if ((previous && !isHook(previous)) || (isOwned && home === (namespace ?? home))) return [];
  const owner = isOwned ? `the release ${show(annotationOf(stored, RELEASE_NAME))} in ${show(home)}` : 'no release';
  const message = `is taken by an object that belongs to ${owner}; delete that, or run Helm with --take-ownership`;
  return [toIssue({ steps: ['metadata', 'name'], code: 'conflict', message })];
}

/** Helm asks the server about every kind in the previous manifest, before it looks at the new one. */
function removedApiIssues({ api, previous }: Update): Issue[] {
  const resource = previous && api.registry.find(previous);
  if (!resource || api.registry.isServed(resource)) return [];
  const message =
    `was ${show(previous.apiVersion)} in the previous release, which the server no longer serves, ` +
    "so Helm cannot upgrade from it; first rewrite the stored release, as Helm's mapkubeapis plugin does";
  return [toIssue({ steps: ['apiVersion'], code: 'unavailable-kind', message })];
}
