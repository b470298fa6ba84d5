import type { Job, JobSpec, JobSpecPatch } from 'kubeshape/input/batch/v1';
import { conforms } from '../../core/format.js';
import { entry, type Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { dnsLabel, dnsSubdomain, labelValue } from '../../formats/names.js';
import { storedName } from '../meta/metadata.js';
import { unmatchedKey } from '../meta/selectors.js';
import { isReadable, templateLabelsAreSelected } from '../workload/workloads.js';
import { successPolicyCanBeMet } from './job-policies.js';

/** The status lists indexes one by one, and these bounds keep it within the size of an object. */
const MANY = 100_000;
const FEW = 10_000;

const RESTART_POLICY = ['template', 'spec', 'restartPolicy'];

export function podsCanEnd({ template, podFailurePolicy }: JobSpecPatch, at: Report): void {
  const policy = template?.spec?.restartPolicy;
  if (policy === 'Always') at.refuse(RESTART_POLICY, 'enum', 'must be "Never" or "OnFailure" in a Job, not "Always"');
  if (policy === 'OnFailure' && podFailurePolicy)
    at.invalid(RESTART_POLICY, 'must be "Never" beside a podFailurePolicy');
}

export function restartPolicyIsChosen({ template }: JobSpec, at: Report): void {
  if (!template.spec.restartPolicy) at.required(RESTART_POLICY, 'in a Job, as "Never" or "OnFailure"');
}

export function indexSettingsNeedIndexes(spec: JobSpec, at: Report): void {
  const { completionMode = 'NonIndexed', backoffLimitPerIndex, maxFailedIndexes } = spec;
  if (completionMode === 'NonIndexed') {
    for (const field of ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const) {
      if (spec[field] !== undefined) at.forbidden(field, 'needs completionMode: Indexed');
    }
  } else if (maxFailedIndexes !== undefined && backoffLimitPerIndex === undefined) {
    at.required('backoffLimitPerIndex', 'when maxFailedIndexes is set');
  }
}

/** `completions` is the spec's own or its default, which a Job has and a CronJob's template does not. */
export function indexesAreCountable(spec: JobSpec, at: Report, completions: number | undefined): void {
  const { completionMode, parallelism = 1, backoffLimitPerIndex, maxFailedIndexes, successPolicy } = spec;
  if (completionMode !== 'Indexed') return;
  if (completions === undefined) return at.required('completions', 'when completionMode is Indexed');
  if (completions < 0) return;
  const isVast = completions > MANY && backoffLimitPerIndex !== undefined;
  const most = isVast ? FEW : MANY;
  const circumstance = isVast ? `with backoffLimitPerIndex and over ${MANY} completions` : 'in an Indexed Job';
  if (parallelism > most) at.refuse('parallelism', 'range', `must be at most ${most} ${circumstance}`);
  if (maxFailedIndexes === undefined) {
    if (isVast) at.required('maxFailedIndexes', circumstance);
  } else if (maxFailedIndexes > completions) {
    at.refuse('maxFailedIndexes', 'range', `must be at most completions (${completions})`);
  } else if (maxFailedIndexes > most) {
    at.refuse('maxFailedIndexes', 'range', `must be at most ${most} ${circumstance}`);
  }
  at.in('successPolicy', successPolicy, successPolicyCanBeMet, completions);
}

export function jobIndexesAreCountable({ spec }: Job, at: Report): void {
  at.in('spec', spec, indexesAreCountable, completionsOf(spec));
}

function completionsOf({ completions, parallelism }: JobSpec): number | undefined {
  return completions ?? (parallelism === undefined ? 1 : undefined);
}

export function jobNameSuitsItsPods({ metadata, spec }: Job, at: Report): void {
  const name = storedName(metadata);
  if (!name || !conforms(name, dnsSubdomain)) return;
  const indexes = spec.completionMode === 'Indexed' ? (completionsOf(spec) ?? 0) : 0;
  if (indexes > 0 && !conforms(`${name}-${indexes - 1}`, dnsLabel)) {
    const message = `must have no "." and leave room for "-${indexes - 1}" in 63 characters, as it starts each pod's hostname`;
    at.refuse(['metadata', 'name'], 'format', message);
  } else if (!spec.manualSelector && !conforms(name, labelValue)) {
    at.refuse(['metadata', 'name'], 'too-long', 'must be at most 63 characters, as it becomes a label of the pods');
  }
}

export function jobSelectsItsOwnPods({ metadata, spec }: Job, at: Report): void {
  if (spec.manualSelector) at.in('spec', spec, manualSelectorMatchesTemplate);
  else at.in('spec', spec, generatedLabelsAreLeftAlone, metadata.name);
}

function manualSelectorMatchesTemplate({ selector, template }: JobSpec, at: Report): void {
  if (selector) templateLabelsAreSelected(selector, template.metadata?.labels, at);
  else at.required('selector', 'when manualSelector is true');
}

/** Stands for a value that the server makes up, which no manifest can name. */
const UNFORESEEN = '?';

function generatedLabelsAreLeftAlone({ selector, template }: JobSpec, at: Report, name: string | undefined): void {
  const labels = template.metadata?.labels;
  if (!labels && !selector) return;
  const legacy = { 'controller-uid': UNFORESEEN, 'job-name': name || UNFORESEEN };
  const prefixed = {
    'batch.kubernetes.io/controller-uid': UNFORESEEN,
    'batch.kubernetes.io/job-name': legacy['job-name'],
  };
  const generated = at.minor < 27 ? legacy : { ...legacy, ...prefixed };
  for (const [key, value] of Object.entries(generated)) {
    if (labels?.[key] === undefined || labels[key] === value) continue;
    const remedy = value === UNFORESEEN ? 'left out' : `left out or be the Job's name, ${show(value)},`;
    at.invalid(['template', 'metadata', 'labels', entry(key)], `must be ${remedy} unless manualSelector is true`);
  }
  if (!selector) return;
  if (unmatchedKey(selector, generated) === undefined)
    templateLabelsAreSelected(selector, { ...labels, ...generated }, at);
  else if (isReadable(selector))
    at.invalid('selector', 'is generated by the server; leave it out, or set manualSelector: true');
}
