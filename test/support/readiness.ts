import { describe, expect, test } from 'vitest';
import { readiness } from '../../validators/readiness/index.js';
import { changed } from './rules.js';

export const condition = (type, status, reason?) => ({ type, status, ...(reason && { reason }) });

export const live = (apiVersion, kind, fields) => ({
  apiVersion,
  kind,
  ...fields,
  metadata: { name: 'web', namespace: 'shop', uid: 'u1', generation: 2, ...fields.metadata },
});

/** As an item of a list reply. */
export const listed = ({ apiVersion: _apiVersion, kind: _kind, ...item }) => item;

/** Tests rows of `[name, changes to base, state, related]`, and that the same objects as list items fare the same. */
export function states(title, base, rows) {
  describe(title, () => {
    test.each(rows.map(([name, changes, state, related]) => [name, changes, state, related]))(
      '%s',
      (_name, changes, state, related) => {
        const object = changed(base, changes);
        const result = readiness(object, related);
        expect(result).toEqual({ ready: state === 'ready', state, reason: expect.stringMatching(/^\w/) });
        expect(readiness(listed(object), related?.map(listed))).toEqual(result);
      },
    );
  });
}
