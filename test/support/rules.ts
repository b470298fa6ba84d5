import { describe, expect, test } from 'vitest';
import { loadSubject } from '../../scripts/compare/subject.js';
import { changed } from './changed.js';
import { outcome } from './outcome.js';

const { validate } = loadSubject();

export { changed, outcome };

export const on = (minor, featureGates?) => ({ kubernetes: `1.${minor}`, ...(featureGates && { featureGates }) });

/** Tests rows of `[name, changes to base, outcome, options]`. The release is 1.34 unless the options name another. */
export function verdicts(title, base, rows) {
  describe(title, () => {
    test.each(rows.map(([name, changes, expected, options = {}]) => [name, changes, expected, options]))(
      '%s',
      (_name, changes, expected, options) => {
        expect(outcome(validate(changed(base, changes), { kubernetes: '1.34', ...options }))).toBe(expected);
      },
    );
  });
}
