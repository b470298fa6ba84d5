import { helper, specVerdicts, templateVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const volumes = [
  { name: 'cache', emptyDir: {} },
  { name: 'disk', persistentVolumeClaim: { claimName: 'disk' } },
  { name: 'bare' },
];
const cache = { name: 'cache', mountPath: '/cache' };
const disk = { name: 'disk', devicePath: '/dev/disk' };
const mount = (fields) => ({ 'containers.0.volumeMounts': [{ ...cache, ...fields }] });
const device = (fields) => ({ 'containers.0.volumeDevices': [{ ...disk, ...fields }] });
const file = (volumeName) => ({
  'containers.0.env': [{ name: 'A', valueFrom: { fileKeyRef: { key: 'A', path: 'env', volumeName } } }],
});
const mounted = 'containers[0].volumeMounts[0]';
const attached = 'containers[0].volumeDevices[0]';
const read = 'containers[0].env[0].valueFrom.fileKeyRef.volumeName';

specVerdicts(
  'mounts',
  [
    ['a known volume', mount(), 'ok'],
    ['an unknown volume', mount({ name: 'data' }), `not-found ${mounted}.name`],
    ['an unknown volume in a patch', mount({ name: 'data' }), 'ok', { as: 'patch' }],
    [
      'an unknown volume in an init container',
      { initContainers: [{ ...helper, volumeMounts: [{ ...cache, name: 'data' }] }] },
      'not-found initContainers[0].volumeMounts[0].name',
    ],
    [
      'one path twice',
      { 'containers.0.volumeMounts': [cache, { ...cache, name: 'disk' }] },
      'duplicate containers[0].volumeMounts[1].mountPath',
    ],
    ['dots in a sub-path', mount({ subPath: 'a/..b' }), 'ok'],
    ['a sub-path that climbs', mount({ subPath: 'a/../b' }), `format ${mounted}.subPath`],
    ['an absolute sub-path', mount({ subPathExpr: '/a' }), `format ${mounted}.subPathExpr`],
    ['both sub-paths', mount({ subPath: 'a', subPathExpr: 'b' }), `forbidden ${mounted}.subPathExpr`],
    ['Bidirectional', mount({ mountPropagation: 'Bidirectional' }), `forbidden ${mounted}.mountPropagation`],
    [
      'Bidirectional when privileged',
      { ...mount({ mountPropagation: 'Bidirectional' }), 'containers.0.securityContext.privileged': true },
      'ok',
    ],
    ['recursively read-only', mount({ recursiveReadOnly: 'Enabled', readOnly: true }), 'ok'],
    [
      'recursively read-only yet writable',
      mount({ recursiveReadOnly: 'Enabled' }),
      `forbidden ${mounted}.recursiveReadOnly`,
    ],
    [
      'recursively read-only with propagation',
      mount({ recursiveReadOnly: 'IfPossible', readOnly: true, mountPropagation: 'HostToContainer' }),
      `forbidden ${mounted}.recursiveReadOnly`,
    ],
    ['a device on a claim', device(), 'ok'],
    ['a device on an emptyDir', device({ name: 'cache' }), `invalid ${attached}.name`],
    ['a device on no volume', device({ name: 'data' }), `not-found ${attached}.name`],
    ['a device that is mounted too', { ...device(), ...mount({ name: 'disk' }) }, `invalid ${attached}.name`],
    [
      "a device at a mount's path",
      { ...device({ devicePath: '/cache' }), ...mount() },
      `invalid ${attached}.devicePath`,
    ],
    ['a variable from an emptyDir', file('cache'), 'ok', on(35)],
    ['a variable from a volume without a source', file('bare'), 'ok', on(35)],
    ['a variable from a claim', file('disk'), `invalid ${read}`, on(35)],
    ['a variable from no volume', file('data'), `not-found ${read}`, on(35)],
  ],
  { volumes },
);

templateVerdicts("a PodTemplate's mounts", [
  ['an unknown volume', { 'spec.containers.0.volumeMounts': [cache] }, `not-found spec.${mounted}.name`],
]);
