import { on, verdicts } from '../../../support/rules.js';
import { asPatch, job, named } from '../../../support/workloads.js';

const cronJob = { ...job, kind: 'CronJob', spec: { schedule: '@daily', jobTemplate: { spec: job.spec } } };
const JOB = 'spec.jobTemplate.spec';
const each = (field, values, outcome) => values.map((value) => [JSON.stringify(value), { [field]: value }, outcome]);

const SCHEDULES = [
  '* * * * *',
  '0-59/5 23 31 12 6',
  '0 0 ? JAN-dec Sun,sat',
  '5/10 * * * *',
  '*/90 * * * *',
  '0 0 31 2 *',
  ' 0\t0  * * * ',
  '+5 1,,2 , * *-x',
  '@midnight',
  '@every 1h30m',
  '@every -1.5s',
];

const NOT_SCHEDULES = [
  '* * * *',
  '* * * * * *',
  '60 * * * *',
  '* 24 * * *',
  '* * 0 * *',
  '* * * 13 *',
  '* * * * 7',
  '* * * * fri-sun',
  '* * * * monday',
  '* * L * *',
  '* * * * 1#2',
  '*/0 * * * *',
  '*/ * * * *',
  '/5 * * * *',
  '1/2/3 * * * *',
  '1-2-3 * * * *',
  '5-1 * * * *',
  '@reboot',
  '@Daily',
  '@daily ',
  '@every',
  '@every 1d',
];

verdicts('the schedule of a CronJob', cronJob, [
  ...each('spec.schedule', SCHEDULES, 'ok'),
  ...each('spec.schedule', NOT_SCHEDULES, 'format spec.schedule'),
  ['none', { 'spec.schedule': '' }, 'required spec.schedule'],
]);

const zoned = { 'spec.schedule': 'CRON_TZ=Asia/Tokyo 0 9 * * *' };

verdicts('the time zone of a CronJob', cronJob, [
  ...each('spec.timeZone', ['UTC', 'Etc/GMT+1', 'Asia/Kolkata', 'US/Pacific', 'America/Argentina/Salta', 'CET'], 'ok'),
  ...each(
    'spec.timeZone',
    ['', 'utc', 'Local', 'PST', 'UTC+1', 'Europe', 'Europe/paris', 'Mars/Base'],
    'format spec.timeZone',
  ),
  ['while it is dropped', { 'spec.timeZone': 'PST' }, 'warns ignored spec.timeZone', on(24)],
  ['in the schedule before 1.22', zoned, 'invalid spec.schedule', on(21)],
  ['in the schedule from 1.22', zoned, 'warns deprecated spec.schedule', on(22)],
  ['in the schedule until 1.28', zoned, 'warns deprecated spec.schedule', on(28)],
  ['in the schedule from 1.29', zoned, 'invalid spec.schedule', on(29)],
  ['in both places', { ...zoned, 'spec.timeZone': 'UTC' }, 'invalid spec.schedule', on(25)],
  ['unknown in the schedule', { 'spec.schedule': 'TZ=Mars/Base @daily' }, 'format spec.schedule', on(25)],
]);

const withoutStatus = { [`${JOB}.podFailurePolicy.rules`]: [{ action: 'Ignore', onPodConditions: [{ type: 'A' }] }] };

verdicts('the Jobs of a CronJob', cronJob, [
  ['a name of 52 characters', { 'metadata.name': 'a'.repeat(52) }, 'ok'],
  ['a name of 53', { 'metadata.name': 'a'.repeat(53) }, 'too-long metadata.name'],
  ['a generated name of 53', { metadata: { generateName: 'a'.repeat(48) } }, 'too-long metadata.name'],
  ['a selector', { [`${JOB}.selector`]: {} }, `forbidden ${JOB}.selector`],
  ['manualSelector false', { [`${JOB}.manualSelector`]: false }, 'ok'],
  ['manualSelector true', { [`${JOB}.manualSelector`]: true }, `forbidden ${JOB}.manualSelector`],
  [
    'no restartPolicy',
    { [`${JOB}.template.spec.restartPolicy`]: undefined },
    `required ${JOB}.template.spec.restartPolicy`,
  ],
  ['counted indexes', { [`${JOB}.completionMode`]: 'Indexed', [`${JOB}.completions`]: 1 }, 'ok'],
  ['indexes with no default count', { [`${JOB}.completionMode`]: 'Indexed' }, `required ${JOB}.completions`],
  ['a condition without status', withoutStatus, 'ok'],
  [
    'the same before 1.34',
    withoutStatus,
    `required ${JOB}.podFailurePolicy.rules[0].onPodConditions[0].status`,
    on(33),
  ],
]);

verdicts('a patch of a CronJob', named(cronJob), [
  ['that suspends it', { 'spec.suspend': true }, 'ok', asPatch],
  ['with a bad schedule', { 'spec.schedule': 'daily' }, 'format spec.schedule', asPatch],
  ['with the zone that a live schedule may have', zoned, 'ok', asPatch],
]);
