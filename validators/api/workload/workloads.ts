/** What the controllers of long-running pods ask of their selector and their template. */
import type { PodTemplateSpec, ReplicationControllerSpec } from 'kubeshape/input/core/v1';
import type { LabelSelector } from 'kubeshape/input/meta/v1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { ifKnown } from '../../core/unknown.js';
import { show } from '../../core/wording.js';
import { labelValue, qualifiedName } from '../../formats/names.js';
import { mountsNameKnownVolumes } from '../container/mounts.js';
import { selectsEverything, unmatchedKey } from '../meta/selectors.js';

type Labels = Readonly<Record<string, string>>;

interface WorkloadSpec {
  replicas?: number;
  selector?: LabelSelector;
  template: PodTemplateSpec;
}

export function selectorIsNotEmpty({ selector }: Partial<WorkloadSpec>, at: Report): void {
  if (!selector || !selectsEverything(selector)) return;
  const where = selector.matchLabels ? ['selector', 'matchLabels'] : 'selector';
  at.refuse(where, 'required', 'must not be empty, or it would select every pod');
}

/** Only the oldest versions get here without a selector, and they make one of the template's labels. */
export function selectorMatchesTemplate({ selector, template }: WorkloadSpec, at: Report): void {
  const labels = template.metadata?.labels;
  if (selector) templateLabelsAreSelected(selector, labels, at);
  else if (selectsEverything({ matchLabels: labels })) at.required('selector', 'when the template has no labels');
}

/** Whatever a patch leaves to the live object, the labels that it states must not fail its own selector. */
export function statedLabelsAreSelected({ selector, template }: Partial<WorkloadSpec>, at: Report): void {
  const labels = template?.metadata?.labels;
  if (!labels || !selector || unmatchedKey(selector, labels) === undefined) return;
  const isStated = (key: string): boolean => Object.hasOwn(labels, key);
  const matchLabels = Object.fromEntries(Object.entries(selector.matchLabels ?? {}).filter(([key]) => isStated(key)));
  const matchExpressions = selector.matchExpressions?.filter(({ key }) => isStated(key));
  templateLabelsAreSelected({ matchLabels, matchExpressions }, labels, at);
}

export function statedLabelsHaveSet({ selector, template }: Partial<ReplicationControllerSpec>, at: Report): void {
  statedLabelsAreSelected({ selector: { matchLabels: selector }, template }, at);
}

export function labelSetMatchesTemplate(
  { selector: matchLabels, template }: ReplicationControllerSpec,
  at: Report,
): void {
  const selector = selectsEverything({ matchLabels }) ? undefined : { matchLabels };
  selectorMatchesTemplate({ selector, template }, at);
}

/** `at` is on the spec that holds the selector and the template. */
export function templateLabelsAreSelected(selector: LabelSelector, labels: Labels | undefined, at: Report): void {
  const key = differingLabel(selector, labels) ?? (selector.matchExpressions && unmatchedKey(selector, labels));
  if (key === undefined || ifKnown(() => isReadable(selector)) === false) return;
  const wanted = selector.matchLabels?.[key];
  const isPlain = typeof wanted === 'string' && labels?.[key] !== wanted;
  const demand = isPlain ? `${show(key)}: ${show(wanted)}` : `its expression on ${show(key)} to hold`;
  at.invalid(['template', 'metadata', 'labels'], `must match the selector, which needs ${demand}`);
}

/** One label that is known to differ is a mismatch, whatever the unknown ones turn out to be. */
function differingLabel({ matchLabels }: LabelSelector, labels: Labels = {}): string | undefined {
  for (const key in matchLabels) if (ifKnown(() => labels[key] !== matchLabels[key])) return key;
  return undefined;
}

/** The server matches nothing against a selector that it cannot read. */
export function isReadable({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  const isLabel = (key: string, values: readonly string[]): boolean =>
    conforms(key, qualifiedName) && values.every((value) => conforms(value, labelValue));
  return (
    Object.entries(matchLabels).every(([key, value]) => isLabel(key, [value])) &&
    matchExpressions.every(({ key, values = [] }) => isLabel(key, values))
  );
}

/** These kinds have always refused what every selector must avoid from 1.27. */
export function selectorValuesAreLabelValues({ selector }: Partial<WorkloadSpec>, at: Report): void {
  if (at.minor >= 27) return;
  selector?.matchExpressions?.forEach(({ values }, i) => {
    values?.forEach((value, j) => at.format(['selector', 'matchExpressions', i, 'values', j], value, labelValue));
  });
}

export function templateMountsKnownVolumes({ template }: { template: PodTemplateSpec }, at: Report): void {
  at.in('template', template, specMountsKnownVolumes);
}

function specMountsKnownVolumes({ spec }: PodTemplateSpec, at: Report): void {
  at.in('spec', spec, mountsNameKnownVolumes);
}

export function replicasShareDisksReadOnly(spec: WorkloadSpec, at: Report): void {
  if ((spec.replicas ?? 1) > 1) podsShareDisksReadOnly(spec, at);
}

export function podsShareDisksReadOnly({ template }: WorkloadSpec, at: Report): void {
  template.spec.volumes?.forEach(({ gcePersistentDisk: disk }, i) => {
    if (!disk || disk.readOnly || at.enabled('SkipReadOnlyValidationGCE')) return;
    at.invalid(
      ['template', 'spec', 'volumes', i, 'gcePersistentDisk', 'readOnly'],
      'must be true when pods share the disk',
    );
  });
}
