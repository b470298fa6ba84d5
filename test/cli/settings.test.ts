import { afterAll, describe, expect, test } from 'vitest';
import { namespaceWith } from '../support/admission.js';
import { stream, validated } from '../support/command.js';
import { configMapYaml, widget, widgetCrd } from '../support/objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const bad = configMapYaml('  key: no\n');

describe('the config file', () => {
  const project = () =>
    workspace({
      'kubeshape.config.yaml': 'kubernetes: 1.30\npaths: [k8s]\nignore: a.yaml\ngitignore: True',
      'k8s/a.yaml': bad,
      'k8s/b.yaml': configMapYaml(),
    });

  test('holds flags and paths, and the command line has the last word', () => {
    const { kubeshape } = project();
    expect(kubeshape(['validate']).stdout).toBe('1 valid, 0 invalid, 0 skipped (Kubernetes 1.30)\n');
    expect(kubeshape(['validate', '-k', '1.31', '--ignore', 'b.yaml']).stdout).toBe(
      '0 valid, 0 invalid, 0 skipped (Kubernetes 1.31)\n',
    );
    expect(kubeshape(['validate', 'k8s', '--no-config']).status).toBe(1);
  });

  test.each([
    ['sorces: true', /unknown key "sorces"; did you mean "sources"/],
    ['sources: yes', /sources must be true or false/],
    ['crd: [', /config.yaml:\d/],
    ['- a', /must map/],
  ])('refuses %s', (text, message) => {
    expect(workspace({ 'kubeshape.config.yaml': text }).kubeshape(['validate', '.'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test('--gitignore follows nested files and their exceptions', () => {
  const files = {
    '.git/HEAD': '',
    '.gitignore': 'out/\n*.tmp.yaml',
    'a/.gitignore': '!keep.tmp.yaml',
    'out/a.yaml': bad,
    'a/x.tmp.yaml': bad,
    'a/keep.tmp.yaml': configMapYaml(),
  };
  expect(validated(files, ['.', '--gitignore']).lines).toEqual(['a/keep.tmp.yaml valid']);
  expect(validated(files, ['.']).lines).toHaveLength(3);
});

test('--ignore-code takes a glob, and what it ignores is counted', () => {
  expect(
    validated({ 'a/x.yaml': bad, 'b/x.yaml': bad, 'w.yaml': widget(1) }, [
      '.',
      '--ignore-code',
      'type:a',
      '--ignore-code',
      'unknown-kind',
    ]),
  ).toMatchObject({
    lines: ['a/x.yaml valid', 'b/x.yaml invalid, type data[key]', 'w.yaml skipped'],
    details: { ignoredIssues: 2, uncheckedObjects: 1 },
  });
  expect(validated({}, ['.', '--ignore-code', 'rang']).stderr).toMatch(/did you mean "range"/);
});

test.each([
  ['on the line', configMapYaml('  a: 1 # kubeshape-ignore: type -- it is quoted later\n  b: 2\n'), ['b']],
  ['above it', configMapYaml('  # kubeshape-ignore: enum, type\n  a: 1\n  b: 2\n'), ['b']],
  ['above its parent', configMapYaml('  a: 1\n  b: 2\n').replace('\ndata:', '\n# kubeshape-ignore: type\ndata:'), []],
  ['at the top', `---\r\n# kubeshape-ignore: type\r\n${configMapYaml('  a: 1\n')}`, []],
  ['of another code', configMapYaml('  a: 1 # kubeshape-ignore: enum\n'), ['a']],
  ['in a quoted string', configMapYaml('  {a: 1, b: " # kubeshape-ignore: type -- "}\n'), ['a']],
  ['in a string of several lines', configMapYaml('  {b: "x\n  # kubeshape-ignore: type\n  ", a: 1}\n'), ['a']],
  ['after a string', configMapYaml('  {a: 1, b: "# x"} # kubeshape-ignore: type\n'), []],
  ['within a value', configMapYaml('  a: |\n    # kubeshape-ignore: type\n  b: 2\n'), ['b']],
])('a comment %s', (_name, text, keys) => {
  expect(validated({ 'a.yaml': text }, ['a.yaml']).lines[0].match(/(?<=\[)\w/g) ?? []).toEqual(keys);
});

describe('an ignored issue hides no other', () => {
  const podWith = (line) =>
    `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  hostPID: true\n  containers:\n    - name: a\n${line}\n`;
  const slip = '      colour: red # kubeshape-ignore: unknown-field';
  const baseline = namespaceWith({ 'pod-security.kubernetes.io/enforce': 'baseline' });

  test('beside it', () => {
    expect(validated({ 'a.yaml': podWith(slip) }, ['.']).lines).toEqual([
      'a.yaml invalid, required spec.containers[0].image',
    ]);
  });

  test.each([
    ['an unknown field', `      image: a\n${slip}`],
    ['a wrong type', '      image: a\n      tty: 1 # kubeshape-ignore: type'],
    ['a relation', '      image: a\n      volumeMounts: [{name: b, mountPath: /b}] # kubeshape-ignore: not-found'],
  ])('in admission, after %s', (_name, lines) => {
    expect(
      validated({ 'a.yaml': podWith(lines), 'ns.yaml': baseline }, ['a.yaml', '--cluster', 'ns.yaml']).lines,
    ).toEqual(['a.yaml invalid, pod-security spec.hostPID']);
  });

  test('in the admission that the inputs declare', () => {
    const { lines } = validated({ 'a.yaml': podWith(`      image: a\n${slip}`), 'ns.yaml': baseline }, ['.']);
    expect(lines[0]).toBe('a.yaml valid, ~pod-security spec.hostPID');
  });

  test('though that one is ignored too', () => {
    const { lines, details } = validated({ 'a.yaml': podWith(slip), 'ns.yaml': baseline }, [
      '.',
      '--ignore-code',
      'required',
    ]);
    expect([lines[0], details.ignoredIssues]).toEqual(['a.yaml valid, ~pod-security spec.hostPID', 2]);
  });

  test('in the CEL rules of a CRD', () => {
    const word = { type: 'string', 'x-kubernetes-validations': [{ rule: "self == 'a'" }] };
    const crd = widgetCrd({ type: 'object', properties: { fuel: { type: 'string', enum: ['gas'] }, word } });
    const files = { 'crd.yaml': crd, 'a.yaml': widget({ fuel: 'wood', word: 'b' }) };
    expect(validated(files, ['.', '--ignore-code', 'enum']).lines[0]).toBe('a.yaml invalid, cel spec.word');
  });
});

test('unknown kinds are summed up by group, with the command to run', () => {
  const objects = Array.from({ length: 50 }, (_, i) => ({ ...widget(1), kind: i % 2 ? 'Widget' : 'Cog' }));
  const { stdout } = workspace({ 'my apps/a.yaml': stream(...objects) }).kubeshape(['validate', 'my apps']);
  expect(stdout).toMatch(/ 50 {2}example.com: Cog, Widget\n.*kubeshape pull 'my apps' --out schemas/);
  expect(stdout.match(/\[unknown-kind\]/g)).toHaveLength(3);
});
