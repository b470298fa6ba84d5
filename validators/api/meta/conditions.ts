/** The standard conditions of a status, in the kinds whose server checks them. */

import type { Condition } from 'kubeshape/input/meta/v1';
import { byteLength, type Format } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { qualifiedName } from '../../formats/names.js';

interface Holder {
  conditions?: readonly Partial<Condition>[];
}

export const TRUTHS = ['False', 'True', 'Unknown'];

export const conditionReason: Format = {
  expected: 'a word such as "NotReady": a letter, then letters, digits, "_", and inner "," and ":"',
  maxLength: 1024,
  pattern: /^[A-Za-z](?:[\w,:]*\w)?$/,
};

export function conditionsAreWellFormed({ conditions }: Holder, at: Report): void {
  at.each('conditions', conditions, ({ type, status, reason, message = '', observedGeneration = 0 }) => {
    if (type !== undefined) at.format('type', type, qualifiedName);
    if (status !== undefined) at.oneOf('status', status, TRUTHS);
    if (reason !== undefined) at.format('reason', reason, conditionReason);
    if (byteLength(message) > 32_768) at.refuse('message', 'too-long', 'must be at most 32 KiB long');
    at.range('observedGeneration', observedGeneration, 0);
  });
}

export function conditionsAreDated({ conditions }: Holder, at: Report): void {
  at.each(
    'conditions',
    conditions,
    ({ lastTransitionTime }) => lastTransitionTime ?? at.required('lastTransitionTime'),
  );
}

export function conditionsAreTyped({ conditions }: Holder, at: Report): void {
  at.each('conditions', conditions, ({ type }) => type || at.required('type'));
}
