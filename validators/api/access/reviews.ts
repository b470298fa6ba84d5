/** Access reviews, which the server answers and does not store. */

import type { LabelSelectorAttributes, LocalSubjectAccessReview } from 'kubeshape/input/authorization/v1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { choiceRule } from '../../checks/choices.js';
import type { Report } from '../../core/report.js';
import { isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { labelValue, qualifiedName } from '../../formats/names.js';
import { valuesFitOperator } from '../meta/choices.js';
import { isZero } from '../meta/go-values.js';

/** What newer servers clear from every object before they look at it. */
const SYSTEM_FIELDS = ['creationTimestamp', 'deletionGracePeriodSeconds', 'deletionTimestamp', 'selfLink', 'uid'];
const CLEARS_SYSTEM_FIELDS = 25;
const CLEARS_NAMESPACE = 24;

export function reviewHasNoMetadata({ kind, metadata }: { kind: string; metadata?: ObjectMeta }, at: Report): void {
  for (const [field, value] of Object.entries(metadata ?? {})) {
    const spared =
      field === 'managedFields' ||
      (field === 'namespace' && (at.minor >= CLEARS_NAMESPACE || kind === 'LocalSubjectAccessReview')) ||
      (SYSTEM_FIELDS.includes(field) && at.minor >= CLEARS_SYSTEM_FIELDS);
    const unset = isZero(value) || (field === 'generation' && value === 0);
    const empty = isObject(value) ? Object.keys(value).length === 0 : unset;
    if (!spared && !empty) at.forbidden(['metadata', field], 'cannot be set in a review, which is never stored');
  }
}

export function localReviewStaysInNamespace({ metadata, spec }: LocalSubjectAccessReview, at: Report): void {
  const [own, asked] = [metadata?.namespace, spec.resourceAttributes?.namespace];
  if (own && asked && own !== asked) {
    at.invalid(['spec', 'resourceAttributes', 'namespace'], `must be ${show(own)}, as in metadata.namespace`);
  }
}

/** As in any label selector, except that a review may use an operator that the server does not know. */
export function reviewedLabelsAreWellFormed({ requirements }: LabelSelectorAttributes, at: Report): void {
  at.each('requirements', requirements, (requirement, at) => {
    at.format('key', requirement.key ?? '', qualifiedName);
    requirement.values?.forEach((value, i) => at.format(['values', i], value, labelValue));
    for (const choice of valuesFitOperator) choiceRule({ ...choice, zeroIsUnset: ['values'] })({ ...requirement }, at);
  });
}
