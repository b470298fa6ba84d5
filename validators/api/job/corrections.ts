import { domainPrefixedPath } from '../../formats/hosts.js';
import { dnsSubdomain, qualifiedName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { atLeastOne, exactlyOne, unset } from '../meta/choices.js';
import { TRUTHS } from '../meta/conditions.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import { templateMountsKnownVolumes } from '../workload/workloads.js';
import * as cron from './cron-jobs.js';
import * as policies from './job-policies.js';
import * as jobs from './jobs.js';
import { timeZone } from './time-zones.js';

const evidence = 'dry-run create on 1.17, 1.18, 1.20 to 1.25 and 1.29 to 1.34';

const POD_SPEC = ['template', 'spec'];
const INDEXED = { completionMode: ['Indexed'] };

export const jobSpecs: Correction = {
  reason: "A Job's pods must be able to end, carry the labels that it selects, and be few enough to list by index.",
  evidence,
  definitions: {
    'batch/{v1,v1beta1}.{Job,CronJob}': {
      name: dnsSubdomain,
      rules: [finalizersHaveDomain],
    },
    'batch/v1.Job': {
      choices: [{ in: ['spec'], only: { manualSelector: [true] }, has: { selector: true } }],
      rules: [jobs.jobNameSuitsItsPods, jobs.jobSelectsItsOwnPods, jobs.jobIndexesAreCountable],
    },
    'batch/v1.JobSpec': {
      fields: {
        template: { required: true },
        activeDeadlineSeconds: { min: 0 },
        backoffLimit: { min: 0 },
        backoffLimitPerIndex: { min: 0 },
        completions: { min: 0 },
        managedBy: { format: domainPrefixedPath, maxLength: 63 },
        maxFailedIndexes: { min: 0 },
        parallelism: { min: 0 },
        ttlSecondsAfterFinished: { min: 0 },
      },
      choices: [
        { in: POD_SPEC, has: { restartPolicy: ['Never', 'OnFailure'] }, advice: "a Job's pods must be able to end" },
        {
          if: { podFailurePolicy: true },
          in: POD_SPEC,
          only: { restartPolicy: ['OnFailure'] },
          has: { restartPolicy: ['Never'] },
        },
        { if: { podFailurePolicy: true }, has: { podReplacementPolicy: ['Failed', null] } },
        { unless: INDEXED, has: unset('backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy') },
        { if: { ...INDEXED, maxFailedIndexes: true }, has: { backoffLimitPerIndex: true } },
        { if: { ...INDEXED, parallelism: true }, has: { completions: true } },
      ],
      alone: [jobs.loneJobSpecIsSound],
      rules: [policies.failurePolicyFitsJob, templateMountsKnownVolumes],
    },
  },
};

export const jobGates: Correction = {
  reason: 'Upstream does not tag these fields with their feature gates.',
  evidence: 'pkg/features of 1.21 to 1.35',
  definitions: {
    'batch/v1.JobSpec': {
      fields: {
        backoffLimitPerIndex: { gate: 'JobBackoffLimitPerIndex' },
        completionMode: { gate: 'IndexedJob' },
        managedBy: { gate: 'JobManagedBy' },
        maxFailedIndexes: { gate: 'JobBackoffLimitPerIndex' },
        podFailurePolicy: { gate: 'JobPodFailurePolicy' },
        podReplacementPolicy: { gate: 'JobPodReplacementPolicy' },
        successPolicy: { gate: 'JobSuccessPolicy' },
        suspend: { gate: 'SuspendJob' },
        ttlSecondsAfterFinished: { gate: 'TTLAfterFinished' },
      },
    },
    'batch/{v1,v1beta1}.CronJobSpec': { fields: { timeZone: { gate: 'CronJobTimeZone' } } },
  },
};

export const jobPolicies: Correction = {
  reason: 'Each rule of a policy has one well-formed trigger, and the lists are bounded.',
  evidence: 'dry-run create on 1.29 and 1.34',
  definitions: {
    'batch/v1.PodFailurePolicy': { fields: { rules: { maxItems: 20 } } },
    'batch/v1.PodFailurePolicyRule': {
      fields: { action: { oneOf: ['Count', 'FailJob', 'Ignore'], before: 28 }, onPodConditions: { maxItems: 20 } },
      choices: [exactlyOne('onExitCodes', 'onPodConditions')],
    },
    'batch/v1.PodFailurePolicyOnExitCodesRequirement': {
      fields: { values: { required: true, maxItems: 255, unique: true } },
      rules: [policies.exitCodesAreOrderedFailures],
    },
    'batch/v1.PodFailurePolicyOnPodConditionsPattern': {
      fields: { type: { required: true, format: qualifiedName }, status: { enum: TRUTHS } },
    },
    'batch/v1.SuccessPolicy': { fields: { rules: { required: true, maxItems: 20 } } },
    'batch/v1.SuccessPolicyRule': {
      fields: { succeededCount: { min: 0 }, succeededIndexes: { maxLength: 65_536 } },
      choices: [atLeastOne('succeededCount', 'succeededIndexes')],
    },
  },
};

export const cronJobs: Correction = {
  reason: 'A CronJob needs a schedule that the server can read, and leaves names and selectors of its Jobs to it.',
  evidence,
  definitions: {
    'batch/{v1,v1beta1}.CronJob': { rules: [cron.cronJobNameLeavesRoom] },
    'batch/{v1,v1beta1}.CronJobSpec': {
      fields: {
        schedule: { required: true },
        timeZone: { format: timeZone },
        concurrencyPolicy: { enum: ['Allow', 'Forbid', 'Replace'], default: 'Allow' },
        startingDeadlineSeconds: { min: 0 },
        successfulJobsHistoryLimit: { min: 0, default: 3 },
        failedJobsHistoryLimit: { min: 0, default: 1 },
        suspend: { default: false },
      },
      invariants: [cron.scheduleIsCron],
      rules: [cron.scheduleHasNoZone],
    },
    'batch/{v1,v1beta1}.JobTemplateSpec': {
      choices: [
        {
          in: ['spec'],
          has: { selector: false, manualSelector: [false, null] },
          code: 'forbidden',
          advice: 'each Job of a CronJob generates its own selector',
        },
        // Only a Job has a default for it.
        { in: ['spec'], only: { ...INDEXED, parallelism: false }, has: { completions: true } },
      ],
      rules: [cron.templateIndexesAreCountable, cron.templateConditionsHaveStatus],
    },
  },
};
