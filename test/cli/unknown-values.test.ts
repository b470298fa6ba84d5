/** With `--sources` and `--cluster`, a variable stops only the checks of a write that depend on it. */
import { afterAll, describe, expect, test } from 'vitest';
import { stream, validated } from '../support/command.js';
import { CONTAINER, deployment, widget, widgetCrd } from '../support/objects.js';
import { removeWorkspaces } from '../support/workspace.js';

afterAll(removeWorkspaces);

const named = (name, changes = {}) =>
  deployment({ 'metadata.name': name, [`${CONTAINER}.image`]: '${IMAGE}', ...changes });
const selecting = (name, labels) =>
  named(name, { 'spec.selector.matchLabels': labels, 'spec.template.metadata.labels': labels });
const job = (container) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'a' },
  spec: {
    template: {
      spec: {
        restartPolicy: 'Never',
        containers: [{ name: 'a', image: 'a:1', env: [{ name: 'A' }, { name: 'B' }], ...container }],
      },
    },
  },
});
const pod = (name, securityContext) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace: 'safe' },
  spec: { hostPID: '${HOST}', containers: [{ name: 'a', image: '${IMAGE}', securityContext }] },
});
const admission = (kind, spec) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind,
  metadata: { name: 'few' },
  spec,
});

const OLD = [
  widgetCrd({ type: 'object', properties: { size: { type: 'integer' } } }),
  widget({ size: 1 }),
  job({}),
  ...['other', 'maybe', 'fewer', '${NAME}'].map((name) => selecting(name, { app: 'a', tier: 'a' })),
  {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'safe', labels: { 'pod-security.kubernetes.io/enforce': 'baseline' } },
  },
  admission('ValidatingAdmissionPolicy', {
    matchConstraints: {
      resourceRules: [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['*'], resources: ['deployments'] }],
    },
    validations: [{ expression: 'object.spec.replicas < 5' }],
  }),
  admission('ValidatingAdmissionPolicyBinding', { policyName: 'few', validationActions: ['Deny'] }),
];

const CASES = [
  ['another selector beside a variable', selecting('other', { app: '${APP}', tier: 'b' }), 'immutable spec.selector'],
  ['a selector that may be the same', selecting('maybe', { app: '${APP}', tier: 'a' }), ''],
  ['a selector with a label less', selecting('fewer', { app: 'a' }), 'immutable spec.selector'],
  [
    'another selector under the same unknown name',
    selecting('${NAME}', { app: 'b', tier: 'a' }),
    'immutable spec.selector',
  ],
  [
    'a template whose defaults and keys depend on variables',
    job({ image: '${IMAGE}', env: [{ name: '${A}' }, { name: '${B}' }] }),
    '',
  ],
  ['a custom resource', widget({ size: '${SIZE}' }), ''],
  ['a policy that does not read the variable', named('many', { 'spec.replicas': 9 }), 'policy'],
  ['a policy that does', named('some', { 'spec.replicas': '${N}' }), ''],
  [
    'Pod Security beside a variable',
    pod('a', { privileged: true }),
    'pod-security spec.containers[0].securityContext.privileged',
  ],
  ['Pod Security of a variable', pod('b', { privileged: '${ON}' }), ''],
];

describe.each(['server-side', 'client-side'])('applied %s', (way) => {
  const files = { 'old.yaml': stream(...OLD), 'new.yaml': stream(...CASES.map(([, object]) => object)) };
  const { lines } = validated(files, [
    'new.yaml',
    '--sources',
    '--cluster',
    'old.yaml',
    '--crd',
    'old.yaml',
    '--apply',
    way,
  ]);

  test.each(CASES.map(([what, , expected], i) => [what, expected, lines[i]]))('%s', (_what, expected, line) => {
    const [, ...findings] = line.split(', ');
    expect(findings.filter((one) => !one.startsWith('~')).join()).toBe(expected);
    expect(line).toContain('~unchecked');
  });
});
