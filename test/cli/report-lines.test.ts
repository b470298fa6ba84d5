/** Which verdicts each format lists, and how it counts them. */
import { expect, test } from 'vitest';
import { reportOn } from '../support/reports.js';

const IDENTITY = { apiVersion: 'v1', kind: 'Pod', namespace: null, name: 'a' };
const verdict = (fields) => ({ file: 'a.yaml', ...IDENTITY, status: 'valid', issues: [], warnings: [], ...fields });
const issue = (code, fields = {}) => ({ code, path: [], field: '', message: 'why', line: 1, column: 1, ...fields });

const VALID = verdict({});
const UNCHECKED = verdict({ warnings: [issue('unchecked')] });
const UNBUILT = verdict({ status: 'skipped', skip: 'kustomizations', reason: 'it is remote' });
const FOREIGN = verdict({ apiVersion: 'a.io/v1', status: 'invalid', issues: [issue('unknown-kind')], isForeign: true });
const INHERITED = verdict({ status: 'invalid', issues: [issue('type', { overlays: ['a', 'b', 'c', 'd'] })] });

const CASES = [
  ['a valid object', VALID, 'a.yaml valid Pod a', { verbose: true }, {}],
  ['a tree that is not built', UNBUILT, 'it is remote', {}, { quiet: true }],
  ['an unchecked place', UNCHECKED, 'why', {}, { sources: true }],
  ['one of a source', UNCHECKED, 'why', { sources: true, verbose: true }, { quiet: true }],
  ['a warning that fails the run', UNCHECKED, 'why', { quiet: true, failsOnWarnings: true }, { quiet: true }],
  ['the count of unchecked places', UNCHECKED, '1 place unchecked\n1 valid', {}, { quiet: true }],
];

test.each(['text', 'github'].flatMap((format) => CASES.map((row) => [format, ...row])))(
  '%s shows %s only where that is wanted',
  (format, _name, one, text, shown, hidden) => {
    expect(reportOn([one], format, shown)).toContain(text);
    expect(reportOn([one], format, hidden)).not.toContain(text);
  },
);

test.each([
  ['text', FOREIGN, { quiet: true }, '1  a.io: Pod\n'],
  ['github', FOREIGN, {}, '1  a.io: Pod\n'],
  ['text', INHERITED, {}, '(in a, b, c and 1 more)'],
  ['text', verdict({ apply: 'helm3' }), {}, '1 object judged as by --apply helm3'],
  ['junit', UNBUILT, {}, 'failures="0" errors="0" skipped="1"'],
  ['junit', UNCHECKED, { failsOnWarnings: true }, 'failures="1" errors="0" skipped="0"'],
  ['sarif', { ...INHERITED, file: 'my apps/a.yaml' }, {}, '"uri":"my%20apps/a.yaml"'],
  ['sarif', { ...INHERITED, file: '../a.yaml' }, {}, '"uri":"file://'],
])('%s of %j with %j has %j', (format, one, settings, text) => {
  expect(reportOn([one], format, settings)).toContain(text);
});
