import type { Event as CoreEvent, ObjectReference } from 'kubeshape/input/core/v1';
import type { Event } from 'kubeshape/input/events/v1';
import type * as beta from 'kubeshape/input/events/v1beta1';
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { byteLength } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { either, show } from '../../core/wording.js';
import { qualifiedName } from '../../formats/names.js';

interface Dated {
  metadata?: ObjectMeta;
  eventTime?: string;
  action?: string;
  reason?: string;
  reportingInstance?: string;
}

export const WORD_BYTES = 128;
export const NOTE_BYTES = 1024;

export function coreEventIsReported(event: CoreEvent, at: Report): void {
  eventLivesWithSubject(event, 'involvedObject', event.involvedObject, at);
  if (event.eventTime) reportIsComplete(event, 'reportingComponent', 'message', at);
}

export function betaEventIsReported(event: beta.Event, at: Report): void {
  eventLivesWithSubject(event, 'regarding', event.regarding, at);
  if (event.eventTime) reportIsComplete(event, 'reportingController', 'note', at);
}

export function eventRegardsItsNamespace(event: Event, at: Report): void {
  eventLivesWithSubject(event, 'regarding', event.regarding, at);
}

/** An event without a namespace gets that of the request, which may well be the right one. */
function eventLivesWithSubject(event: Dated, field: string, subject: ObjectReference | undefined, at: Report): void {
  const home = event.metadata?.namespace;
  if (subject?.namespace) {
    if (!home || event.eventTime || subject.namespace === home) return;
    return at.invalid([field, 'namespace'], `must be the event's own, ${show(home)}`);
  }
  // These namespaces hold the events about objects that have none.
  const homes = !event.eventTime ? ['default'] : at.minor < 22 ? ['kube-system'] : ['default', 'kube-system'];
  if (home && !homes.includes(home)) at.required([field, 'namespace'], `unless the event is in ${either(homes)}`);
}

/** An `eventTime` marks the newer style of event, of which more is asked. */
function reportIsComplete<K extends string>(
  event: Dated & Partial<Record<K, string>>,
  reporter: K,
  note: K,
  at: Report,
): void {
  const fits = (field: K | keyof Dated, text: string, most: number): void => {
    if (byteLength(text) > most) at.refuse(field, 'too-long', `must be at most ${most} bytes long`);
  };
  if (event[reporter]) at.format(reporter, event[reporter], qualifiedName);

  for (const field of ['reportingInstance', 'action', 'reason'] as const) fits(field, event[field] ?? '', WORD_BYTES);
  fits(note, event[note] ?? '', NOTE_BYTES);
}

export function deprecatedFieldsAreUnset(event: Event, at: Report): void {
  const message = 'cannot be set on a new event';
  for (const field of ['deprecatedCount', 'deprecatedFirstTimestamp', 'deprecatedLastTimestamp'] as const) {
    if (event[field]) at.forbidden(field, message);
  }
  if (event.deprecatedSource?.component || event.deprecatedSource?.host) at.forbidden('deprecatedSource', message);
}
