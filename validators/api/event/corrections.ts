import type { Choice } from '../../checks/choices.js';
import { dnsSubdomain, pathSegment, qualifiedName } from '../../formats/names.js';
import type { Correction } from '../../model/correction.js';
import { finalizersHaveDomain } from '../meta/metadata.js';
import * as event from './events.js';

const TYPES = ['Normal', 'Warning'];
const WORD = { required: true, maxLength: event.WORD_BYTES };

const timedEventIsReportedBy = (reporter: string): Choice => ({
  if: { eventTime: true },
  has: { [reporter]: true, reportingInstance: true, action: true, reason: true },
});

export const olderEvents: Correction = {
  reason: 'The older APIs take almost any event that has no `eventTime`.',
  evidence: 'dry-run create on 1.17, 1.21, 1.29 and 1.34',
  definitions: {
    '{core/v1,events/v1beta1}.Event': { name: pathSegment, fields: { type: { enum: TYPES, open: true } } },
    'core/v1.Event': { choices: [timedEventIsReportedBy('reportingComponent')], rules: [event.coreEventIsReported] },
    'events/v1beta1.Event': {
      choices: [timedEventIsReportedBy('reportingController')],
      rules: [event.betaEventIsReported],
    },
  },
};

export const events: Correction = {
  reason: 'An event of events.k8s.io/v1 says when it happened, who reports it, what was done and why.',
  evidence: 'dry-run create on 1.21, 1.29 and 1.34',
  definitions: {
    'events/v1.Event': {
      name: dnsSubdomain,
      fields: {
        action: WORD,
        eventTime: { required: true },
        note: { maxLength: event.NOTE_BYTES },
        reason: WORD,
        reportingController: { required: true, format: qualifiedName },
        reportingInstance: WORD,
        type: { required: true, enum: TYPES },
      },
      rules: [finalizersHaveDomain, event.eventRegardsItsNamespace, event.deprecatedFieldsAreUnset],
    },
    'events/v1.EventSeries': { fields: { count: { required: true, min: 2 }, lastObservedTime: { required: true } } },
  },
};
