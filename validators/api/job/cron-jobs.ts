import type { CronJob, CronJobSpecPatch, JobSpec, JobTemplateSpec } from 'kubeshape/input/batch/v1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { dnsSubdomain, storedName } from '../../formats/names.js';
import { scheduleFault } from './cron.js';
import { indexesAreCountable } from './jobs.js';
import { timeZone } from './time-zones.js';

/** The controller adds 11 characters to name each Job, whose name must fit in a label. */
const LONGEST_NAME = 52;

const ZONE_PREFIX = /^(?:CRON_)?TZ=([^ ]*) /;

export function cronJobNameLeavesRoom({ metadata }: CronJob, at: Report): void {
  const name = storedName(metadata);
  if (name && name.length > LONGEST_NAME && conforms(name, dnsSubdomain)) {
    const message = `must be at most ${LONGEST_NAME} characters, as it starts the name of each Job`;
    at.refuse(['metadata', 'name'], 'too-long', metadata.name ? message : `${message}; generateName adds five`);
  }
}

export function scheduleIsCron({ schedule }: CronJobSpecPatch, at: Report): void {
  if (!schedule) return;
  const [prefix = '', zone] = ZONE_PREFIX.exec(schedule) ?? [];
  if (zone && zone !== 'Local' && !conforms(zone, timeZone)) {
    at.refuse('schedule', 'format', `must follow TZ= with ${timeZone.expected}`);
  }
  const fault = scheduleFault(prefix ? schedule.slice(prefix.length).trim() : schedule);
  if (fault) at.refuse('schedule', 'format', fault);
}

/** A live CronJob may keep the zone that its schedule has, so this does not hold of a patch. */
export function scheduleHasNoZone({ schedule = '', timeZone: zone }: CronJobSpecPatch, at: Report): void {
  if (!ZONE_PREFIX.test(schedule)) return;
  const advice = at.enabled('CronJobTimeZone') ? '; set timeZone instead' : '';
  if (at.minor < 22 || at.minor >= 29 || zone !== undefined)
    at.invalid('schedule', `cannot start with TZ or CRON_TZ${advice}`);
  else at.warn('schedule', 'deprecated', `starts with a time zone, which is refused from 1.29${advice}`);
}

export function templateIndexesAreCountable({ spec }: JobTemplateSpec, at: Report): void {
  at.in('spec', spec, indexesAreCountable, spec.completions);
}

/** A Job's conditions default to "True", but before 1.34 those in a template did not. */
export function templateConditionsHaveStatus({ spec }: { spec: JobSpec }, at: Report): void {
  if (at.minor >= 34) return;
  spec.podFailurePolicy?.rules.forEach(({ onPodConditions }, i) => {
    onPodConditions?.forEach(({ status }, j) => {
      if (!status)
        at.required(['spec', 'podFailurePolicy', 'rules', i, 'onPodConditions', j, 'status'], 'in a CronJob');
    });
  });
}
