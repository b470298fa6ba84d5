import { Deployment } from 'kubeshape/validators/apps/v1';
import { Pod } from 'kubeshape/validators/core/v1';
import { expect, test } from 'vitest';
import { deployment } from '../../../support/objects.js';
import { containerVerdicts, specVerdicts } from '../../../support/pods.js';
import { outcome, verdicts } from '../../../support/rules.js';

const named = (kind, rest) => ({ apiVersion: 'v1', kind, metadata: { name: 'a' }, ...rest });
const files = (...paths) => ({
  volumes: [{ name: 'v', configMap: { name: 'a', items: paths.map((path) => ({ key: 'a', path })) } }],
});
const spread = { maxSkew: 1, topologyKey: 'a', whenUnsatisfiable: 'DoNotSchedule' };

containerVerdicts('a container', [
  ['thousandths of a byte', { 'resources.limits.memory': '100m' }, 'warns suspicious resources.limits[memory]'],
  ['a fraction that is whole bytes', { 'resources.limits.memory': '1.5Gi' }, 'ok'],
  ['one port for two protocols', { ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }] }, 'ok'],
  ['a host address alone', { ports: [{ containerPort: 53, hostIP: '10.0.0.1' }] }, 'warns ignored ports[0].hostIP'],
]);

specVerdicts('a pod', [
  ['a file below a file', files('a', 'a/b'), 'warns suspicious volumes[0].configMap.items[1].path'],
  ['two files in a folder', files('a/b', 'a/c'), 'ok'],
  [
    'a constraint that selects nothing',
    { topologySpreadConstraints: [spread] },
    'warns suspicious topologySpreadConstraints[0].labelSelector',
  ],
  ['one that selects all', { topologySpreadConstraints: [{ ...spread, labelSelector: {} }] }, 'ok'],
  [
    'a retired label',
    { nodeSelector: { 'beta.kubernetes.io/os': 'linux' } },
    'warns deprecated nodeSelector[beta.kubernetes.io/os]',
  ],
  ['a Secret without a name', { imagePullSecrets: [{}] }, 'warns suspicious imagePullSecrets[0].name'],
]);

verdicts('a StatefulSet', { ...deployment(), kind: 'StatefulSet' }, [
  ['the longest name that works', { 'metadata.name': 'a'.repeat(52) }, 'ok'],
  ['a longer one', { 'metadata.name': 'a'.repeat(53) }, 'warns fails-later metadata.name'],
]);

verdicts('a node port', named('Service', { spec: { type: 'NodePort', ports: [{ port: 80 }] } }), [
  ['in the usual range', { 'spec.ports.0.nodePort': 30_000 }, 'ok'],
  ['below it', { 'spec.ports.0.nodePort': 29_999 }, 'warns fails-later spec.ports[0].nodePort'],
]);

verdicts('the size of an object', deployment(), [
  ['200 KiB', { 'spec.template.spec.containers.0.args': ['a'.repeat(200 << 10)] }, 'ok'],
  ['300 KiB', { 'spec.template.spec.containers.0.args': ['a'.repeat(300 << 10)] }, 'warns fails-later'],
  ['3 MiB', { 'spec.template.spec.containers.0.args': ['a'.repeat(3 << 20)] }, 'too-large'],
]);

verdicts('a quota', named('ResourceQuota', {}), [
  ['more requests than limits', { spec: { hard: { cpu: 2, 'limits.cpu': 1 } } }, 'warns suspicious spec.hard[cpu]'],
]);

test('a status patch is refused only for what it says itself, and never loses a value in silence', () => {
  const head = { metadata: { name: 'a' } };
  const judged = (status) => outcome(Deployment.status.validate({ ...deployment(), spec: undefined, status }));
  expect([{ readyReplicas: 2 }, { readyReplicas: 2, replicas: 1 }, { replicas: -1 }].map(judged)).toEqual([
    'ok',
    'range status.readyReplicas',
    'range status.replicas',
  ]);
  expect(() => Pod.status.create({ ...head, status: { phase: 'Other' } })).toThrow(/no type can hold/);
});
