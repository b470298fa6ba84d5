import { readFileSync } from 'node:fs';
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

test.each([
  ['in a List', 'apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, data: {a: hunter2!}}'],
  ['with a tag', 'apiVersion: v1\nkind: !!str Secret\ndata: {a: hunter2!}'],
  ['with an anchor', 'apiVersion: v1\nmetadata: {name: a, labels: {k: &k Secret}}\nkind: *k\ndata: {a: hunter2!}'],
  ['with a misspelt kind', '{apiVersion: v1, kind: Sercet, stringData: {a: hunter2}}'],
  ['with no kind', '{apiVersion: v1, metadata: {name: a}, stringData: {a: hunter2}}'],
  ['read as a key', 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: x,hunter2!}'],
  ['read as an inner key', 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: {hunter2, hunter2}}'],
])("a Secret's value is not shown %s", (_name, input) => {
  for (const format of ['text', 'json']) {
    const output = printed(input, ['-o', format]);
    expect(output).toMatch(/error|"invalid","issues"/);
    expect(output).not.toContain('hunter2');
  }
});

const inShop = configMapYaml('  key: no\n').replace('name:', 'namespace: shop\n  name:');

test.each(FORMATS)('%s names the namespace, and the template that Helm rendered', (format) => {
  const output = printed(`${configMapYaml()}---\n# Source: chart/templates/a.yaml\n${inShop}`, ['-o', format]);
  expect(output).toContain('shop');
  expect(output).toMatch(/chart\/templates\/a\.yaml(?::|,line=|.*[lL]ine":)7\b/);
});

test('JUnit names no two cases alike', () => {
  const names = printed(`${inShop}---\n`.repeat(3), ['-o', 'junit']).match(/(?<=<testcase .* name=")[^"]+/g);
  expect(new Set(names).size).toBe(3);
});

test('--report writes more reports of the same run, whole though the log is quiet', () => {
  const { kubeshape, path } = workspace({ 'a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: A}\n' });
  const args = ['validate', '.', '-q', '--report', 'sarif:out/a.json', '--report', 'junit:out/a.xml'];
  kubeshape(args);
  expect(kubeshape(args)).toMatchObject({ status: 1, stdout: kubeshape(['validate', 'a.yaml', '-q']).stdout });
  for (const [file, format] of Object.entries({ 'out/a.json': 'sarif', 'out/a.xml': 'junit' }))
    expect(readFileSync(path(file), 'utf8')).toBe(kubeshape(['validate', 'a.yaml', '-o', format]).stdout);
});

test("a finding in Helm's output names its template, in a file too", () => {
  const rendered = '---\n# Source: shop/templates/a.yaml\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: A}\n';
  const { kubeshape } = workspace({ 'out.yaml': rendered });
  expect(kubeshape(['validate', '-'], { input: rendered }).stdout).toMatch(/^shop.templates.a.yaml:3:18 error/);
  expect(kubeshape(['validate', 'out.yaml']).stdout).toMatch(/^out.yaml:5:18 error.*from shop.templates.a.yaml/);
});
