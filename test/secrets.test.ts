/** A Secret's value shows in no report, result or error, whatever slip its file has. */
import { inspect } from 'node:util';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { createCluster } from 'kubeshape/cluster';
import { validate } from 'kubeshape/validators';
import { Secret, SecretPatch } from 'kubeshape/validators/core/v1';
import { validateYaml } from 'kubeshape/yaml';
import { afterAll, expect, test } from 'vitest';
import { stream } from './support/command.js';
import { removeWorkspaces, workspace } from './support/workspace.js';

afterAll(removeWorkspaces);

const VALUE = 'HUNTER2';
const MARK = new RegExp(`${VALUE}|${btoa(VALUE).slice(0, 8)}`, 'i');

const head = (name) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n`;
const BODIES = [
  `stringData:\n  password: ${VALUE}\n  other: "${VALUE} x"\n`,
  `data:\n  password: ${btoa(VALUE)}\n  other: ${VALUE}!\n`,
  `stringData: {password: ${VALUE}, other: [${VALUE}]}\n`,
  `type: kubernetes.io/dockerconfigjson\nstringData:\n  password: |\n    a\n    ${VALUE}\n  .dockerconfigjson: '{"a": ${VALUE}}'\n`,
  `type: kubernetes.io/tls\nimmutable: true\nstringData:\n  tls.crt: ${VALUE}\n  tls.key: ${VALUE}\n  password: ${VALUE}\n`,
];
const TYPED = ['', '', '', ' ', '  ', '\n', '\n  ', '\t', ':', ',', '"', "'", '{', '[', '- ', '*', '!', '&', '\n---\n'];

/** A slip deletes up to two characters, and types something in their place. It leaves the value itself whole. */
const slip = fc.record({ at: fc.nat(), deleted: fc.nat(2), typed: fc.constantFrom(...TYPED) });
const TEXTS = fc
  .sample(fc.tuple(fc.constantFrom(...BODIES), fc.array(slip, { maxLength: 2 })), { seed: 1, numRuns: 400 })
  .map(([body, slips], i) =>
    slips.reduce(
      (text, { at, deleted, typed }) => {
        const place = text.length - (at % body.length);
        return text.slice(0, place) + typed + text.slice(place + deleted);
      },
      head(`s${i}`) + body,
    ),
  )
  // Where the value has become a name or a key with a value of its own, nothing tells it from any other.
  .filter((text) => !new RegExp(`^ +\\w*(?:${MARK.source})[\\w ]*:\\s`, 'im').test(text));

const OBJECTS = TEXTS.flatMap((text) => {
  try {
    return loadAll(text).filter((object) => object?.kind === 'Secret');
  } catch {
    return [];
  }
});

const POLICY = [
  {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: 'p' },
    spec: {
      matchConstraints: {
        resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['*'], resources: ['secrets'] }],
      },
      validations: [
        { expression: 'false', messageExpression: "'has ' + object.data.password.lowerAscii()" },
        { expression: 'false', messageExpression: "'had ' + oldObject.data.password" },
        { expression: 'int(object.data.password) > 0' },
        { expression: "object.data[object.data.password] == 'a'" },
        { expression: "'a'.matches(object.data.password + '(')" },
      ],
    },
  },
  {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name: 'p' },
    spec: { policyName: 'p', validationActions: ['Deny'] },
  },
];
const stored = (name) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  immutable: true,
  stringData: { password: `${VALUE}-old` },
});

/** The lines that show the value, of all that a call says apart from the object that it hands back. */
function leaksOf(call) {
  let said;
  try {
    said = [call()].flat().map(({ value: _value, ...result }) => (result.ok === undefined ? {} : result));
  } catch (error) {
    said = error;
  }
  return leaksIn(inspect(said, { depth: null, showHidden: true }));
}
const leaksIn = (text) => text.split('\n').filter((line) => MARK.test(line));

test('the slips give many sorts of issues', () => {
  const codes = TEXTS.flatMap((text) =>
    validateYaml(text).flatMap(({ issues = [] }) => issues.map(({ code }) => code)),
  );
  expect([...new Set(codes)]).toEqual(expect.arrayContaining(['syntax', 'type', 'format', 'unknown-field']));
  expect(OBJECTS.length).toBeGreaterThan(150);
});

test('not in what the validators say', () => {
  expect(TEXTS.flatMap((text) => leaksOf(() => validateYaml(text)))).toEqual([]);
  const calls = [validate, Secret.parse, Secret.toInput, SecretPatch.parse];
  expect(OBJECTS.flatMap((object) => calls.flatMap((call) => leaksOf(() => call(object))))).toEqual([]);
});

test('not in what a cluster says, and its policies still refuse', async () => {
  const cluster = await createCluster({ objects: [stored('a'), ...POLICY] });
  const ref = stored('a');
  const patches = (object) => [
    () => cluster.patch(ref, object),
    () => cluster.patch(ref, object, { type: 'merge' }),
    () => cluster.patch(ref, { ...object, $patch: VALUE }),
    () => cluster.patch(ref, JSON.stringify(object).slice(0, -1)),
    ...['test', 'add', 'move', VALUE].map(
      (op) => () => cluster.patch(ref, [{ op, path: '/data/password', value: object }], { type: 'json' }),
    ),
  ];
  const writes = OBJECTS.slice(0, 100).flatMap((object) => {
    const same = { ...object, metadata: { name: 'a' } };
    return [() => cluster.create(object), () => cluster.replace(same), () => cluster.apply(same), ...patches(same)];
  });
  expect(writes.flatMap(leaksOf)).toEqual([]);
  expect(cluster.create(stored('b')).issues.map(({ code }) => code)).toContain('policy');
});

const project = workspace({
  ...Object.fromEntries(TEXTS.map((text, i) => [`new/${i}.yaml`, text])),
  'old.yaml': stream(...POLICY, ...TEXTS.slice(0, 100).map((_, i) => stored(`s${i}`))),
});

test.each([
  ['-o text -v'],
  ['-o json'],
  ['-o json --sources'],
  ['-o text --cluster old.yaml'],
  ['-o json --cluster old.yaml --apply client-side'],
  ['-o junit --cluster old.yaml --apply helm3'],
  ['-o sarif --cluster old.yaml'],
  ['-o github --cluster old.yaml'],
])('not in the report of validate %s', (flags) => {
  const { status, stdout, stderr } = project.kubeshape(['validate', 'new', ...flags.split(' ')]);
  expect(status).toBe(1);
  expect(leaksIn(stdout + stderr)).toEqual([]);
});

test('not in what migrate prints of the lines beside a change', () => {
  const old =
    'apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\nspec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}\n';
  const files = TEXTS.slice(0, 150).map((text, i) => [`${i}.yaml`, `${text}\n---\n${old}`]);
  const { stdout, stderr } = workspace(Object.fromEntries(files)).kubeshape(['migrate', '.']);
  expect(stdout).toContain('+apiVersion: batch/v1');
  expect(leaksIn(stdout + stderr)).toEqual([]);
});
