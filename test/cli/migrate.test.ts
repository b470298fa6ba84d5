import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { applyPatch } from 'diff';
import { dump } from 'js-yaml';
import { afterAll, expect, test } from 'vitest';
import { diffOf } from '../../cli/migrate/diff.js';
import { OLD } from '../support/old-objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const INGRESS = dump(OLD.ingress);
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: HUNTER2\n';
const POLICY = 'apiVersion: policy/v1beta1\nkind: PodSecurityPolicy\nmetadata: {name: strict}\n';

test('prints a diff, writes just that with --write, and then has nothing to do', () => {
  const text = `${SECRET}---\n${INGRESS}`.replaceAll('\n', '\r\n');
  const { kubeshape, link, path } = workspace({ 'real/web.yaml': text, 'deploy/values.yaml': 'a: [' });
  link('deploy/web.yaml', path('real/web.yaml'));
  chmodSync(path('real/web.yaml'), 0o640);
  const read = () => readFileSync(path('real/web.yaml'), 'utf8');

  const shown = kubeshape(['migrate', 'deploy', 'real']);
  expect([shown.status, read()]).toEqual([0, text]);
  expect(shown.stdout + shown.stderr).not.toContain('HUNTER2');

  expect(kubeshape(['migrate', 'deploy', 'real', '--write']).status).toBe(0);
  expect(read()).toContain('networking.k8s.io/v1\r\n');
  expect(read()).toBe(applyPatch(text, shown.stdout));
  expect(lstatSync(path('deploy/web.yaml')).isSymbolicLink()).toBe(true);
  expect([statSync(path('real/web.yaml')).mode & 0o777, readdirSync(path('real'))]).toEqual([0o640, ['web.yaml']]);

  expect(kubeshape(['migrate', 'deploy', 'real', '--write'])).toMatchObject({ status: 0, stdout: '' });
});

test('migrates what it can, and exits 1 for the rest', () => {
  const { kubeshape, path } = workspace({ 'all.yaml': `${POLICY}---\n${INGRESS}` });
  const { status, stderr } = kubeshape(['migrate', 'all.yaml', '--write', '--kubernetes', '1.34']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('all.yaml:1:1 error [unavailable-kind]')]);
  expect(readFileSync(path('all.yaml'), 'utf8')).toContain(`${POLICY}---\napiVersion: networking.k8s.io/v1\n`);
});

test.each([[[]], [['absent.yaml']], [['-', '--write']], [['.', '-k', '2']]])('cannot run with %j', (args) => {
  const { status, stderr } = workspace().kubeshape(['migrate', ...args], { input: INGRESS });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^kubeshape: .*\n$/)]);
});

test('a diff shows no hidden line, and no character that steers a terminal', () => {
  expect(diffOf('a', 'old\nsecret\n', 'new\nsecret\n', [[4, 10]])).not.toContain('secret');
  expect(diffOf('a', 'old secret\n', 'new secret\n', [[4, 10]])).toBeUndefined();
  expect(diffOf('a', 'old\n#\t\u001b[2J\n', 'new\n#\t\u001b[2J\n', [])).toContain(' #\t\\u001b[2J\n');
});

test('a change too long to search is shown as the whole file', () => {
  const [before, after] = ['a', 'b'].map((word) => `${word}\n`.repeat(2100) + word);
  expect(applyPatch(before, diffOf('a', before, after, []))).toBe(after);
});

test('migrate passes an object that has no later version yet', () => {
  const budget = { apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget', metadata: { name: 'a' }, spec: {} };
  const { status, stderr } = workspace({ 'a.yaml': budget }).kubeshape(['migrate', 'a.yaml', '-k', '1.20']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('1 with no later version')]);
});

test('tells of a warning, and of changes that it cannot show', () => {
  const files = {
    'a.yaml': `${INGRESS}# {kind: Secret, data: {a: HUNTER2}}\n`,
    'b.yaml': '{{ if .a }}\napiVersion: batch/v1\n{{ else }}\napiVersion: batch/v1beta1\n{{ end }}\nkind: CronJob',
  };
  const { status, stdout, stderr } = workspace(files).kubeshape(['migrate', '.']);
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(
    /a.yaml: the changes are not shown[^]*b.yaml:4:13 warning \[unchecked\]\n {2}the template has/,
  );
  expect(stderr).toContain('--write would migrate 1 object in 1 file, 1 not checked');
});

test('migrates standard input, beside a path that is missing', () => {
  const { status, stdout, stderr } = workspace().kubeshape(['migrate', '-', 'absent.yaml'], { input: INGRESS });
  expect([status, applyPatch(INGRESS, stdout)]).toEqual([2, expect.stringContaining('networking.k8s.io/v1\n')]);
  expect(stderr).toMatch(/would migrate 1 object.*\nkubeshape: absent.yaml/);
});
