/** What kubectl and Helm send for a changed manifest. Each applier works out the request, and the cluster judges it. */

import { LAST_APPLIED } from '../cluster/index.js';
import { type Applier, annotationOf, type Manifest } from './applier.js';
import { clientSide, lastApplied } from './client-side.js';
import { HELM, isHook, RELEASE_NAME } from './helm.js';
import { helm3 } from './helm3.js';
import { helm4 } from './helm4.js';
import { isApply, managersOf, ownersOf, sizeOf } from './managers.js';
import type { ApplyMethod } from './methods.js';
import { KUBECTL, serverSide } from './server-side.js';

export {
  type Applier,
  type Change,
  type Manifest,
  send,
  type Update,
  type Verdict,
  withIssues,
  withWarnings,
} from './applier.js';
export { lastApplied } from './client-side.js';
export { isDeletedWhenDropped, isHook, leavesObject, releaseOf } from './helm.js';
export { fullestManifest } from './inferred-manifest.js';
export { managersOf } from './managers.js';
export { asList, asObject, positionsByKey, viewOfMember, wayAroundRepeat } from './merged-lists.js';
export type { ApplyMethod } from './methods.js';

export const APPLIERS: Record<ApplyMethod, Applier> = {
  'client-side': clientSide,
  'server-side': serverSide,
  helm3,
  helm4,
};

/** The way in which an object was last applied, if its annotations and field managers show it. */
export function methodShownBy(object: Manifest): ApplyMethod | undefined {
  // Helm puts no annotation of its own on a hook.
  const helm = isHook(object)
    ? managersOf(object).filter(({ manager }) => manager === HELM)
    : ownersOf(object, RELEASE_NAME);
  if (helm.length > 0) return helm.some(isApply) ? 'helm4' : 'helm3';

  const applier = managersOf(object).find(isApply);
  const annotator = ownersOf(object, LAST_APPLIED).find((entry) => !isApply(entry));
  // kubectl takes over the fields of client-side apply whenever it applies on the server's side.
  const isLater = annotator && (applier?.manager === KUBECTL || !applier || sizeOf(annotator) >= sizeOf(applier));
  if (isLater) return 'client-side';
  if (applier) return 'server-side';
  // Without field managers nothing tells the two versions of Helm apart, and most releases were made by Helm 3.
  if (isHook(object) || annotationOf(object, RELEASE_NAME) !== undefined) return 'helm3';
  return lastApplied(object) && 'client-side';
}
