/** Access reviews, which the server answers and does not store. */
import type {
  FieldSelectorAttributes,
  LabelSelectorAttributes,
  LocalSubjectAccessReview,
  SelfSubjectAccessReviewSpec,
  SubjectAccessReviewSpec,
} from 'kubeshape/input/authorization/v1';
import type { LabelSelectorRequirement, ObjectMeta } from 'kubeshape/input/meta/v1';
import type { Report } from '../../core/report.js';
import { isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { labelValue, qualifiedName } from '../../formats/names.js';
import { isZero } from '../meta/go-values.js';
import { requirementHasFittingValues } from '../meta/selectors.js';
import { exactlyOneOf } from '../meta/unions.js';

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

export function reviewAsksOneQuestion(spec: SelfSubjectAccessReviewSpec, at: Report): void {
  exactlyOneOf(spec, ['resourceAttributes', 'nonResourceAttributes'], at);
}

/** In v1beta1 the list of groups is called `group`. */
export function reviewHasSubject(spec: SubjectAccessReviewSpec & { group?: string[] }, at: Report): void {
  if (!spec.user && !(spec.groups ?? spec.group)?.length) at.required('user', 'unless a group is given');
}

export function localReviewStaysInNamespace({ metadata, spec }: LocalSubjectAccessReview, at: Report): void {
  const { resourceAttributes, nonResourceAttributes } = spec;
  if (nonResourceAttributes) at.forbidden(['spec', 'nonResourceAttributes'], 'needs a SubjectAccessReview');
  if (!resourceAttributes) return;
  const where = ['spec', 'resourceAttributes', 'namespace'];
  if (!resourceAttributes.namespace) at.required(where, 'in a LocalSubjectAccessReview');
  else if (metadata?.namespace && metadata.namespace !== resourceAttributes.namespace) {
    at.invalid(where, `must be ${show(metadata.namespace)}, as in metadata.namespace`);
  }
}

export function selectorIsRawOrParsed(selector: FieldSelectorAttributes | LabelSelectorAttributes, at: Report): void {
  const { rawSelector, requirements } = selector;
  if (rawSelector && requirements?.length) at.forbidden('rawSelector', 'cannot be set together with requirements');
  if (!rawSelector && !requirements?.length) at.required('requirements', 'unless rawSelector is set');
}

/** As in any label selector, except that a review may use an operator that the server does not know. */
export function reviewedLabelsAreWellFormed({ requirements }: LabelSelectorAttributes, at: Report): void {
  at.each('requirements', requirements, (requirement, at) => {
    at.format('key', requirement.key ?? '', qualifiedName);
    requirement.values?.forEach((value, i) => at.format(['values', i], value, labelValue));
    requirementHasFittingValues(requirement as LabelSelectorRequirement, at);
  });
}
