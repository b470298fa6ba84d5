import { canonical } from '../../core/values.js';
import type { Conversion } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { CRD } from '../moves.js';
import { APPROVAL, needsApproval } from './crds.js';
import { SHARED } from './legacy-crds.js';
import { keepUnknownFields } from './schema-conversions.js';

export const CRDS: Conversion[] = [{ ...CRD, keeps: { spec: { scope: 'Namespaced' } }, convert: convertCrd }];

function convertCrd(crd: Draft): void {
  const spec = crd.at('spec');
  listVersions(spec);
  for (const [shared, own] of SHARED) shareOut(spec, shared, own);
  if (spec.get('conversion.strategy') === 'Webhook') {
    spec.keep('conversion.webhook.conversionReviewVersions', ['v1beta1']);
  }
  // Without pruning a schema did not have to be structural. A version that is not served needed none either way.
  const isPruned = (spec.get('preserveUnknownFields') ?? true) !== true;
  if (!isPruned) spec.remove('preserveUnknownFields');
  for (const root of spec.each('versions[]').map((version) => version.at('schema.openAPIV3Schema'))) {
    if (!isPruned || !root.has('')) keepUnknownFields(root);
  }
  const group = spec.get('group');
  const approval = ['metadata', 'annotations', APPROVAL];
  if (typeof group === 'string' && needsApproval(group) && !crd.has(approval)) {
    crd.set(approval, 'unapproved');
    spec.warn('group', 'suspicious', 'belongs to Kubernetes, so v1 asks for its approval; it is marked "unapproved"');
  }
}

function listVersions(spec: Draft): void {
  if (spec.get('version') && spec.keys('versions').length === 0) {
    spec.set(['versions', 0], { served: true, storage: true }, 'version');
    spec.move('version', ['versions', 0, 'name'], ['versions', 0, 'served']);
  } else if (!spec.get('version') || spec.get('version') === spec.get(['versions', 0, 'name'])) {
    spec.remove('version');
  }
}

/** A setting of the whole spec becomes one of each version. It stays, to be refused, if a version has its own. */
function shareOut(spec: Draft, shared: string, own: string): void {
  const versions = spec.each('versions[]');
  const isSet = (holder: Draft, field: string): boolean => holder.has(field) && canonical(holder.get(field)) !== '[]';
  if (isSet(spec, shared)) {
    if (versions.length === 0 || versions.some((version) => isSet(version, own))) return;
    for (const version of versions) version.remove(own);
    for (const i of spec.keys('versions')) spec.copy(shared, ['versions', i, own]);
  }
  spec.remove(shared);
}
