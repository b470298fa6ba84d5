/** The schedules of a CronJob, as the server's cron library reads them. */

import { either, show } from '../../core/wording.js';
import { parseDuration } from '../../go/durations.js';

interface CronField {
  readonly noun: string;
  readonly min: number;
  readonly max: number;
  /** Names for the values from `min` on. */
  readonly names?: readonly string[];
}

const FIELDS: readonly CronField[] = [
  { noun: 'minute', min: 0, max: 59 },
  { noun: 'hour', min: 0, max: 23 },
  { noun: 'day of the month', min: 1, max: 31 },
  {
    noun: 'month',
    min: 1,
    max: 12,
    names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
  },
  { noun: 'day of the week', min: 0, max: 6, names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] },
];

const MACROS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const EVERY = '@every ';

/** What is wrong with a schedule, in words that continue its field's name, or nothing. */
export function scheduleFault(schedule: string): string | undefined {
  if (schedule.startsWith(EVERY)) {
    const isDuration = parseDuration(schedule.slice(EVERY.length)) !== undefined;
    return isDuration ? undefined : 'must have a duration such as 1h30m after @every';
  }
  if (schedule.startsWith('@')) {
    return MACROS.includes(schedule) ? undefined : `must be five fields, ${either([...MACROS, '@every <duration>'])}`;
  }
  const parts = schedule.match(/\P{White_Space}+/gu) ?? [];
  if (parts.length !== FIELDS.length) {
    return `must have five fields (${FIELDS.map(({ noun }) => noun).join(', ')}), not ${parts.length}`;
  }
  for (const [i, field] of FIELDS.entries()) {
    const term = parts[i]!.split(',').find((one) => one !== '' && !isTerm(one, field));
    if (term === undefined) continue;
    const { noun, min, max, names } = field;
    const values = `${min} to ${max}${names ? ` or ${names[0]} to ${names.at(-1)}` : ''}`;
    return `must give the ${noun} as "*", a value (${values}) or a rising range, each with an optional "/step"; got ${show(term)}`;
  }
  return undefined;
}

function isTerm(term: string, field: CronField): boolean {
  const [range = '', step, extraStep] = term.split('/');
  if (extraStep !== undefined || (step !== undefined && !(numberOf(step) > 0))) return false;
  const [first = '', last = first, extra] = range.split('-');
  // The server does not read what follows a wildcard's dash.
  if (first === '*' || first === '?') return true;
  const [start, end] = [valueOf(first, field), valueOf(last, field)];
  return extra === undefined && field.min <= start && start <= end && end <= field.max;
}

function valueOf(text: string, { min, names }: CronField): number {
  const index = names?.indexOf(text.toLowerCase()) ?? -1;
  return index < 0 ? numberOf(text) : min + index;
}

function numberOf(text: string): number {
  return /^\+?\d+$/.test(text) && Number(text) < 2 ** 63 ? Number(text) : NaN;
}
