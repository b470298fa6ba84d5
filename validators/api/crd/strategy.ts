import type * as output from 'kubeshape/output/apiextensions/v1';
import type { Report } from '../../core/report.js';
import { deepCopy } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { Editable, RequestContext, Strategies } from '../../model/strategy.js';
import { GENERATION_OF_SPEC, unchanged } from '../meta/updates.js';

type Definition = Editable<output.CustomResourceDefinition>;

function setDefaults({ spec: { names } }: Definition): void {
  if (!names.kind) return;
  names.singular ??= names.kind.toLowerCase();
  names.listKind ??= `${names.kind}List`;
}

function recordStorageVersion(crd: Definition): void {
  const stored = crd.status?.storedVersions ?? [];
  const current = crd.spec.versions?.find(({ storage }) => storage)?.name;
  const storedVersions = current === undefined || stored.includes(current) ? deepCopy(stored) : [...stored, current];
  crd.status = { ...crd.status, storedVersions };
}

function storedVersionsStay({ spec, status }: Definition, _old: Definition, at: Report): void {
  for (const version of status.storedVersions ?? []) {
    if (spec.versions?.some(({ name }) => name === version)) continue;
    const remedy = 'migrate them, and remove it from `status.storedVersions` first';
    at.refuse(
      ['spec', 'versions'],
      'immutable',
      `must keep ${show(version)}, in which objects may be stored; ${remedy}`,
    );
  }
}

/** The server establishes a CRD by itself, within moments. */
function namesStay({ spec: { names } }: Definition, old: Definition, at: Report): void {
  for (const name of ['kind', 'plural'] as const)
    unchanged(['spec', 'names', name], names[name], old.spec.names[name], at);
}

/** Holds a deleted CRD until its custom resources are gone. */
export const CLEANUP_FINALIZER = 'customresourcecleanup.apiextensions.k8s.io';

function prepareForDelete({ metadata, status }: Definition, _gracePeriod: unknown, { now }: RequestContext): void {
  if (metadata.deletionTimestamp) return;
  metadata.deletionTimestamp = now;
  metadata.finalizers = [...new Set(metadata.finalizers).add(CLEANUP_FINALIZER)];
  const pending = { reason: 'InstanceDeletionPending', message: 'its custom resources are about to be deleted' };
  (status.conditions ??= []).push({ type: 'Terminating', status: 'True', lastTransitionTime: now, ...pending });
}

export const CRDS: Strategies = {
  'apiextensions/*.CustomResourceDefinition': {
    ...GENERATION_OF_SPEC,
    allowUnconditionalUpdate: false,
    setDefaults,
    prepareForCreate: recordStorageVersion,
    prepareForUpdate: recordStorageVersion,
    validateUpdate: [namesStay, storedVersionsStay],
    prepareForDelete,
    subresources: {
      status: {
        resetFields: ['spec', 'metadata'],
        prepareForUpdate(crd: Definition) {
          if (!crd.status.storedVersions?.length) recordStorageVersion(crd);
        },
      },
    },
  },
};
