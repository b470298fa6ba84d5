import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectionOf, httpClient, namesIn } from '../support/http.js';
import { CLI, removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const node = (code) => ['--', process.execPath, '-e', code];

/** Starts the command, and waits for the first line that it or its program prints. */
async function started(project, args) {
  const child = spawn(process.execPath, [CLI, 'serve', ...args], { cwd: project.root });
  onTestFinished(() => void child.kill());
  const [line] = await once(child.stdout, 'data');
  const stop = async (signal) => (child.kill(signal), (await once(child, 'exit'))[0]);
  return { line: String(line).trim(), stop };
}

test('a command runs with KUBECONFIG set to a private file, which is gone when it has given its exit status', () => {
  const code =
    'const path = process.env.KUBECONFIG; console.log(path, fs.statSync(path).mode & 0o777); process.exit(7)';
  const project = workspace({ mine: 'mine' });
  const { status, stdout, stderr } = project.kubeshape(['serve', ...node(code)], {
    env: { KUBECONFIG: project.path('mine') },
  });
  const [path, mode] = stdout.trim().split(' ');
  expect([status, stderr, Number(mode), existsSync(path)]).toEqual([7, '', 0o600, false]);
  expect(readFileSync(project.path('mine'), 'utf8')).toBe('mine');
});

test.each([
  ['process.on("SIGTERM", () => process.exit(9));', 9],
  ['', 143],
])('a signal is passed on to %j, which ends with %i', async (handler, status) => {
  const { line, stop } = await started(
    workspace(),
    node(`${handler} console.log(process.env.KUBECONFIG); setTimeout(() => {}, 60_000)`),
  );
  expect([await stop('SIGTERM'), existsSync(line)]).toEqual([status, false]);
});

test.each(['SIGINT', 'SIGTERM'])(
  '%s to the whole process group leaves the command time to clean up',
  async (signal) => {
    const code = `process.on("${signal}", () => setTimeout(process.exit, 300, 9)); console.log(); setTimeout(() => {}, 60_000)`;
    const child = spawn(process.execPath, [CLI, 'serve', ...node(code)], { detached: true });
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');
    process.kill(-Number(child.pid), signal);
    expect(await once(child, 'exit')).toEqual([9, null]);
  },
);

test('without a command it serves the release and the objects that it is given, until it is interrupted', async () => {
  const project = workspace({
    'deploy/maps.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: shop}\n',
    'deploy/values.yaml': 'replicas: 2\n',
    config: '',
  });
  const path = project.path('config');
  const { line, stop } = await started(project, ['-k', '1.30', '--cluster', 'deploy', '--kubeconfig', 'config']);
  const api = httpClient(connectionOf({ kubeconfig: readFileSync(path, 'utf8') }));
  expect([line, statSync(path).mode & 0o777]).toEqual([`export KUBECONFIG='${path}'`, 0o600]);
  expect([(await api.get('/version')).body.minor, namesIn(await api.get('/api/v1/configmaps'))]).toEqual(['30', ['a']]);
  expect([await stop('SIGINT'), existsSync(path)]).toEqual([0, false]);
});

test('a kubeconfig that the command has added to is kept, and never overwritten', () => {
  const project = workspace();
  const args = ['serve', '--kubeconfig', 'config', ...node('fs.writeFileSync(process.env.KUBECONFIG, "mine")')];
  expect(project.kubeshape(args).status).toBe(0);
  expect(project.kubeshape(args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would overwrite config'),
  });
  expect(readFileSync(project.path('config'), 'utf8')).toBe('mine');
});

test.each([
  [['kubectl'], 'put a command after "--"'],
  [['--'], 'no command follows'],
  [['--', 'no-such-program'], 'no-such-program: no such file'],
  [['--cluster', 'missing'], 'missing: no such file'],
  [['--cluster', 'broken.yaml'], 'broken.yaml:'],
  [['--cluster', 'invalid.yaml'], 'invalid Pod "a"'],
  [['--disable-admission-plugins', 'ServiceAcount'], 'ServiceAccount'],
  [['--kubeconfig', 'missing/config'], 'no such file'],
])('%j cannot run', (args, cause) => {
  const project = workspace({
    'broken.yaml': 'kind: [',
    'invalid.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: {name: a}',
  });
  expect(project.kubeshape(['serve', ...args], { timeout: 60_000 })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
