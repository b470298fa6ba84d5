import type { Conversion } from '../meta/conversion.js';
import type { Draft } from '../meta/draft.js';
import { CRD } from '../moves.js';
import { keepUnknownFields } from './schema-conversions.js';

export const CRDS: Conversion[] = [{ ...CRD, keeps: { spec: { scope: 'Namespaced' } }, convert: convertCrd }];

const APPROVAL = ['metadata', 'annotations', 'api-approved.kubernetes.io'];

function convertCrd(crd: Draft): void {
  const spec = crd.at('spec');
  listVersions(spec);
  shareOut(spec, 'validation', 'schema');
  shareOut(spec, 'subresources', 'subresources');
  shareOut(spec, 'additionalPrinterColumns', 'additionalPrinterColumns');
  if (spec.get('conversion.strategy') === 'Webhook') {
    spec.keep('conversion.webhook.conversionReviewVersions', ['v1beta1']);
  }
  // Without pruning a schema did not have to be structural, or to be there at all.
  if ((spec.get('preserveUnknownFields') ?? true) === true) {
    spec.remove('preserveUnknownFields');
    for (const version of spec.each('versions[]')) keepUnknownFields(version.at('schema.openAPIV3Schema'));
  }
  const group = spec.get('group');
  if (typeof group === 'string' && /(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group) && !crd.has(APPROVAL)) {
    crd.set(APPROVAL, 'unapproved');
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
  if (spec.keys(shared).length > 0) {
    if (versions.length === 0 || versions.some((version) => version.keys(own).length > 0)) return;
    for (const version of versions) version.remove(own);
    for (const i of spec.keys('versions')) spec.copy(shared, ['versions', i, own]);
  }
  if (typeof (spec.get(shared) ?? {}) === 'object') spec.remove(shared);
}
