import { afterAll, expect, test } from 'vitest';
import { configMapYaml } from '../support/objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const FORMATS = ['text', 'json', 'junit', 'sarif', 'github'];

function printed(input, flags, env = {}) {
  return workspace().kubeshape(['validate', '-', '-k', '1.34', ...flags], { input, env }).stdout;
}

const stream = `${configMapYaml('  key: no\n')}---\n${configMapYaml('  k: a\n  k: b\n', 'b')}`;

test.each(FORMATS)('the %s format', (format) => {
  expect(printed(stream, ['-o', format])).toMatchSnapshot();
});

test('--quiet prints only what fails the run', () => {
  expect(printed(stream, ['-q'])).toMatch(/^stdin:6:8 error.*\n.*\n.*\n.*\^\n\n$/);
  expect(printed(configMapYaml(), ['-q'])).toBe('');
});

test('colour is for terminals, and NO_COLOR has the last word', () => {
  const coloured = (env) => printed(stream, [], env).includes('\u001b[');
  expect([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(coloured)).toEqual([false, true, false]);
});

test.each(FORMATS)("users' text stays text in %s", (format) => {
  const hostile = 'a\u001b[2J\u009b\u202e\n::error::x ##[error]</testcase>';
  const output = printed(
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: hostile }, [hostile]: 1 }),
    ['-o', format],
  );
  for (const part of ['\u001b', '\u009b', '\u202e', '\n::error::x', '##[']) expect(output).not.toContain(part);
  expect(output).toContain('is not a known field');
});

test.each(FORMATS)("a Secret's values never appear in %s", (format) => {
  const secret = (body) => `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n${body}\n---\n`;
  const bodies = [
    'data: {a: hunter2!}',
    'stringData: {a: 271828}',
    'stringData: {a:hunter2}',
    'stringData: {a:hunter2, a:hunter2}',
    'stringData:\n  a: |\n---\npassword: hunter2',
    'stringData: hunter2',
    'stringData:\n  a: *hunter2',
    'stringData:\n  a: hunter2\n  a: "hunter2',
    'stringdata: {a: hunter2}',
    'type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}',
  ];
  const output = printed(bodies.map(secret).join(''), ['-o', format]);
  expect(output).toContain('must be base64');
  expect(output).not.toMatch(/hunter2|271828/);
});
