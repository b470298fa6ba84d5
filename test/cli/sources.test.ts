import { afterAll, expect, test } from 'vitest';
import { objectOf } from '../support/cluster.js';
import { stream, validated } from '../support/command.js';
import { CONTAINER, deployment, widget, widgetCrd } from '../support/objects.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const ENCRYPTED = 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]';
const secret = (metadata) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata,
  data: { a: ENCRYPTED },
  sops: { mac: ENCRYPTED },
});

/** `[what, files, the issues with --sources, the cause that is named without it]` */
test.each([
  ['an encrypted value', { 'a.yaml': secret({ name: 'a' }) }, [], /SOPS/],
  ['a fault beside one', { 'a.yaml': secret({ name: 'A' }) }, ['format metadata.name'], /SOPS/],
  [
    'variables of any type',
    { 'a.yaml': deployment({ 'metadata.name': '${APP}-web', 'spec.replicas': '${N:=1}' }) },
    [],
    /variable/,
  ],
  ['a variable in a key', { 'a.yaml': deployment({ 'metadata.labels': { '${TEAM}': 'a' } }) }, [], /variable/],
  [
    'a variable that is escaped',
    { 'a.yaml': deployment({ 'metadata.name': '$${APP}' }) },
    ['format metadata.name'],
    /^(?!.*--sources)/,
  ],
  [
    'CEL around a variable',
    {
      'crd.yaml': widgetCrd({
        type: 'object',
        properties: {
          size: { type: 'integer', 'x-kubernetes-validations': [{ rule: 'self > 5' }] },
          word: { type: 'string', 'x-kubernetes-validations': [{ rule: "self == 'a'" }] },
        },
      }),
      'w.yaml': widget({ size: '${SIZE}', word: 'b' }),
    },
    ['cel spec.word'],
    /variable/,
  ],
  [
    'CEL around a variable for an enum',
    {
      'crd.yaml': widgetCrd({
        type: 'object',
        properties: {
          fuel: { type: 'string', enum: ['gas', 'wood'] },
          word: { type: 'string', 'x-kubernetes-validations': [{ rule: "self == 'a'" }] },
        },
      }),
      'w.yaml': widget({ fuel: '${FUEL}', word: 'b' }),
    },
    ['cel spec.word'],
    /variable/,
  ],
  [
    "a chart's templates",
    { 'Chart.yaml': 'name: a', 'templates/a.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: {{ .A }}' },
    [],
    /chart's template/,
  ],
])('%s', (_name, files, issues, cause) => {
  const faults = validated(files, ['.', '--sources']).lines.flatMap((line) =>
    line
      .split(', ')
      .slice(1)
      .filter((one) => !one.startsWith('~')),
  );
  expect(faults).toEqual(issues);
  expect(validated(files, ['.']).messages.join()).toMatch(cause);
});

test('what is not known is counted, and a chart is skipped once', () => {
  const files = {
    'a.yaml': secret({ name: 'a' }),
    'c/Chart.yaml': 'name: a',
    'c/templates/a.yaml': '{{',
    'c/templates/b.yaml': '{{',
  };
  expect(validated(files, ['.', '--sources'])).toMatchObject({
    lines: ['a.yaml valid, ~unchecked data[a]', 'c/Chart.yaml skipped', 'c/templates skipped'],
    details: { uncheckedPlaces: 1, charts: 1, otherFiles: 1 },
  });
});

const service = (spec) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec });
const mounting = (name) =>
  deployment({
    [`${CONTAINER}.volumeMounts`]: [{ name: 'data', mountPath: '/a' }],
    'spec.template.spec.volumes': [{ name, emptyDir: {} }],
    'spec.replicas': '${N}',
  });

test.each([
  ['a type', service({ type: '${TYPE}', ports: [{ port: 80, nodePort: 30080 }] }), 'valid'],
  ['a selector', deployment({ 'spec.selector.matchLabels.app': '${APP}' }), 'valid'],
  ['a volume', mounting('${VOLUME}'), 'valid'],
  ['nothing that could mend it', mounting('other'), 'invalid'],
])('a relation with a variable for %s', (_what, object, status) => {
  expect(validated({ 'a.yaml': object }, ['a.yaml', '--sources']).lines[0]).toMatch(`a.yaml ${status}`);
});

test('objects whose names are different variables are different objects', () => {
  const files = {
    'a.yaml': deployment({ 'metadata.name': '${A}' }),
    'b.yaml': deployment({ 'metadata.name': '${B}' }),
  };
  expect(validated(files, ['.', '--sources']).lines.join()).not.toContain('data-loss');
});

test('a variable hides no fault beside it', () => {
  const labels = { app: 'wbe', team: '${TEAM}' };
  expect(
    validated({ 'a.yaml': deployment({ 'spec.template.metadata.labels': labels }) }, ['.', '--sources']).lines,
  ).toEqual(['a.yaml invalid, invalid spec.template.metadata.labels, ~unchecked spec.template.metadata.labels[team]']);
});

test('without kustomize its files are not judged, and the others are', () => {
  const files = { 'a.yaml': deployment(), 'b/a.yaml': deployment(), 'b/kustomization.yaml': 'resources: [a.yaml]' };
  const { status, stdout, stderr } = workspace(files).kubeshape(['validate', '.', '--sources'], {
    env: { PATH: '/nowhere' },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/neither kustomize nor kubectl.*install/)]);
  expect(stdout).toMatch(/^b.kustomization.yaml skipped.*not installed\n1 kustomization not built\n1 valid/);
});

test('a patch is named as the cause of its issues', () => {
  const files = { 'kustomization.yaml': 'patches: [{path: p.yaml}]', 'p.yaml': deployment({ spec: { replicas: 2 } }) };
  expect(validated(files, ['.']).messages[0]).toMatch(/kustomize patch; add --sources/);
});

test('a run that judged nothing passes only if the user has ignored every object', () => {
  const ignored = objectOf('ConfigMap', 'a');
  const statusOf = (...objects) =>
    validated({ 'a.yaml': stream(...objects) }, ['a.yaml', '--sources', '--ignore-kind', 'ConfigMap']).status;
  expect([statusOf(ignored), statusOf(ignored, { ...ignored, kind: '${KIND}' })]).toEqual([0, 2]);
});
