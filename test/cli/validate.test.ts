import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { configMapYaml, deployment, widget, widgetCrd } from '../support/objects.js';
import { CLI, removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const [good, bad] = [configMapYaml(), configMapYaml('  key: no\n')];

/** The exit status, then each result as `file status codes`. */
function report(files, args, options?) {
  const { status, stdout } = workspace(files).kubeshape(['validate', '-o', 'json', ...args], options);
  const { results } = JSON.parse(stdout);
  return [
    status,
    ...results.map((result) => [result.file, result.status, ...result.issues.map(({ code }) => code)].join(' ')),
  ];
}

describe('inputs', () => {
  test('files, folders and standard input', () => {
    expect(report({ 'a.txt': good, 'k8s/b/c.yml': bad }, ['a.txt', 'k8s', '-'], { input: good })).toEqual([
      1,
      'a.txt valid',
      'k8s/b/c.yml invalid type',
      'stdin valid',
    ]);
  });

  test('a folder passes over what is not a manifest, but not a manifest that lacks its kind', () => {
    const files = {
      '.git/a.yaml': bad,
      'Chart.yaml': 'apiVersion: v2\nname: shop\n',
      'README.md': bad,
      'kindless.yaml': good.replace('kind: ConfigMap\n', ''),
      'kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
      'mixed.yaml': `replicas: 1\n---\n${good}`,
      'sub/node_modules/a.yaml': bad,
      'tsconfig.json': '{ /* a comment */ "a": [1,,] }',
      'values.yaml': 'replicas: 1\n',
    };
    expect(report(files, ['.'])).toEqual([
      1,
      'Chart.yaml skipped',
      'kindless.yaml invalid required',
      'kustomization.yaml skipped',
      'mixed.yaml invalid required required',
      'mixed.yaml valid',
      'tsconfig.json skipped',
      'values.yaml skipped',
    ]);
  });

  test('a named file must be a manifest, unless told otherwise', () => {
    const files = { 'values.yaml': 'replicas: 1\n' };
    expect(report(files, ['values.yaml'])[0]).toBe(1);
    expect(report(files, ['values.yaml', '--only-manifests'])).toEqual([0, 'values.yaml skipped']);
  });

  test('a missing file is an error that does not hide the others', () => {
    const { status, stdout, stderr } = workspace({ 'a.yaml': good }).kubeshape(['validate', 'nope.yaml', 'a.yaml']);
    expect([status, stdout, stderr]).toEqual([
      2,
      '1 valid, 0 invalid, 0 skipped (Kubernetes 1.37)\n',
      'kubeshape: nope.yaml: no such file or directory\n',
    ]);
  });

  test('a link that leads back is followed once', () => {
    const project = workspace({ 'k8s/a.yaml': good });
    project.link('k8s/again', project.path('k8s'));
    expect(project.kubeshape(['validate', 'k8s']).stdout).toMatch(/^1 valid/);
  });
});

describe('flags', () => {
  const ingress =
    'apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: a}\nspec: {backend: {serviceName: a, servicePort: 80}}\n';

  test.each([
    [[], 1],
    [['--kubernetes', 'v1.21.3-eks-1'], 0],
    [['-k=1.21', '--fail-on-warnings'], 1],
    [['--ignore-unknown-kinds'], 1],
    [['--ignore-kind', 'Ingress'], 0],
    [['--ignore-kind', 'Secret,extensions/v1beta1/Ingress'], 0],
    [['--ignore-kind', 'INGRESS'], 0],
    [['--ignore', 'old', '--allow-empty'], 0],
    [['--ignore', '*.yaml'], 2],
    [['--ignore', 'new'], 1],
  ])('%j', (flags, status) => {
    expect(report({ 'k8s/old/a.yaml': ingress }, ['k8s', ...flags])[0]).toBe(status);
  });

  test('--as', () => {
    expect(report({ 'a.json': deployment({ spec: { replicas: 2 } }) }, ['a.json', '--as', 'patch'])).toEqual([
      0,
      'a.json valid',
    ]);
  });

  test('an unknown kind is never valid, and a misspelt one never skipped', () => {
    const files = { 'a.json': widget({}), 'b.json': deployment({ kind: 'Deploymnet' }) };
    expect(report(files, ['a.json'])).toEqual([1, 'a.json invalid unknown-kind']);
    expect(report(files, ['.', '--ignore-unknown-kinds'])).toEqual([
      1,
      'a.json skipped',
      'b.json invalid unknown-kind',
    ]);
  });

  test.each([
    [['validate', '--kubernetes', '2.0', '.'], 'unknown Kubernetes release "2.0"'],
    [['validate', '--ouput', 'json'], 'did you mean "--output"'],
    [['validate', '--output', 'xml', '.'], '--output must be text, json, junit, sarif or github'],
    [['validate', '--crd', '.', '.'], 'holds no CustomResourceDefinition'],
    [['validate', '--crd', '-', '-'], 'only once'],
    [['validate', '-'], 'stdin holds no object'],
    [['validate', '--feature-gates', 'HPAScaleToZro=true', '.'], 'did you mean "HPAScaleToZero"'],
    [['validate', '--feature-gates', 'HPAScaleToZero', '.'], 'Name=true'],
    [['validate', '.'], 'no object was judged'],
    [['validate', '.', '--only-manifests'], 'no object was judged'],
    [['validate', '--apply', 'helm', '.'], '--apply must be client-side, server-side, helm3 or helm4'],
    [['validate', '-n', 'My Shop', '.'], 'the name of a namespace'],
    [['validate', '--report', 'out.sarif', '.'], 'FORMAT:FILE'],
    [['validate', '--report', 'json:a.json', 'a.json'], 'would overwrite a.json'],
    [['validate', '--report', 'json:a', '--report', 'sarif:a', '.'], 'one file twice'],
    [['validate', '--as', 'output', '--apply', 'helm3', '.'], 'give one of them'],
    [['validate', '--output'], 'argument missing'],
    [[], 'no command given'],
    [['vaildate'], 'did you mean "validate"'],
    [['generate'], 'needs --out'],
  ])('%j cannot run', (args, message) => {
    const { status, stderr } = workspace().kubeshape(args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain('    at ');
  });

  test.each([
    [['-', '--allow-empty'], 'no object was judged'],
    [['values.yaml', '--only-manifests'], 'no object was judged'],
    [['a.yaml', '-k', '1.30', '-k', '1.34'], '--kubernetes is given twice; the last, "1.34", counts'],
    [['a.yaml', 'b.yaml', '-k', '1.45'], '[unchecked] 1.45 is newer'],
  ])('%j passes, with one note', (args, message) => {
    const files = { 'a.yaml': good, 'b.yaml': configMapYaml('', 'b'), 'values.yaml': 'a: 1' };
    const { status, stdout, stderr } = workspace(files).kubeshape(['validate', ...args]);
    expect([status, stderr.trimEnd().split('\n')]).toEqual([0, [expect.stringContaining(message)]]);
    expect(stdout).not.toContain('warning');
  });

  test('-v lists every object and every skip', () => {
    const { status, stdout } = workspace({ 'a.yaml': bad, 'values.yaml': 'a: 1' }).kubeshape(['validate', '.', '-v']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^a.yaml invalid ConfigMap.*^values.yaml skipped: it is not a manifest$/ms);
  });

  test('--feature-gates', () => {
    const metrics = [{ type: 'External', external: { metric: { name: 'a' }, target: { type: 'Value', value: 1 } } }];
    const spec = {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'A', name: 'a' },
      minReplicas: 0,
      maxReplicas: 1,
      metrics,
    };
    const files = {
      'a.json': { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler', metadata: { name: 'a' }, spec },
    };
    expect(report(files, ['.', '-k', '1.34'])).toEqual([1, 'a.json invalid range']);
    expect(report(files, ['.', '-k', '1.34', '--feature-gates', 'HPAScaleToZero=true'])).toEqual([0, 'a.json valid']);
  });

  test('--help and --version', () => {
    const { kubeshape } = workspace();
    expect(kubeshape(['validate', '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('examples:'),
    });
    for (const flag of ['--version', '-v']) expect(kubeshape([flag]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  });
});

describe('custom resources', () => {
  const limited = (maximum) => JSON.stringify(widgetCrd({ type: 'integer', maximum }));
  const sized = (size) => JSON.stringify(widget(size));

  test('a CRD applies wherever it stands, and first of all in its own file', () => {
    const files = { 'a.json': sized(5), 'b.json': sized(5) + limited(9), 'c.json': limited(1) };
    expect(report(files, ['.'])).toEqual([1, 'a.json invalid range', 'b.json valid', 'b.json valid', 'c.json valid']);
  });

  test('also at the end of a pipe that is longer than memory keeps', () => {
    const filler = `---\n${configMapYaml(`  key: ${'x'.repeat(500_000)}\n`)}`.repeat(40);
    const results = report({}, ['-'], { input: `${sized(5)}\n${filler}---\n${limited(1)}` });
    expect(results).toEqual([1, 'stdin invalid range', ...Array(41).fill('stdin valid')]);
  });

  test('a slip in the kind of a CRD among the inputs is not skipped', () => {
    const files = {
      'a.json': { ...widget(1), kind: 'Widgt' },
      'b.json': { ...widget(1), kind: 'Gizmo' },
      'c.json': limited(1),
    };
    expect(report(files, ['.', '--ignore-unknown-kinds'])).toEqual([
      1,
      'a.json invalid unknown-kind',
      'b.json skipped',
      'c.json valid',
    ]);
  });

  test('--crd', () => {
    expect(report({ 'crds/w.json': limited(9), 'a.json': sized(5) }, ['a.json', '--crd', 'crds'])).toEqual([
      0,
      'a.json valid',
    ]);
  });

  test('a broken CRD is named, with the place', () => {
    const files = { 'crd.json': widgetCrd({ type: 'strnig' }), 'w.json': sized(5) };
    expect(report(files, ['.'])).toEqual([1, 'crd.json invalid enum', 'w.json invalid invalid']);
    const { status, stderr } = workspace(files).kubeshape(['validate', 'w.json', '--crd', 'crd.json']);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/"widgets.example.com"\n {2}crd.json:1:\d+: spec.versions/),
    ]);
  });
});

test('a closed pipe ends quietly, with the verdict as its status', async () => {
  const { root } = workspace({ 'a.yaml': `${bad}---\n`.repeat(5000) });
  const child = spawn(process.execPath, [CLI, 'validate', 'a.yaml'], { cwd: root });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [1, null]]);
});

test('the report comes before the notes on the run', () => {
  const { run } = workspace({ 'a.yaml': good, 'values.yaml': 'a: 1' });
  const merged = (...args) => run('sh', ['-c', '"$@" 2>&1', 'sh', process.execPath, CLI, 'validate', ...args]).stdout;
  expect(merged('a.yaml', 'nope.yaml')).toMatch(/^1 valid.*\nkubeshape: nope.yaml/);
  expect(merged('values.yaml', '--only-manifests')).toMatch(/0 valid.*\nkubeshape: no object/);
});
