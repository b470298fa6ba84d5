import { app, containerVerdicts, helper, specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const init = (fields) => ({ initContainers: [{ ...helper, ...fields }] });
const probe = { tcpSocket: { port: 80 } };
const restartPolicyRules = [{ action: 'Restart', exitCodes: { operator: 'In', values: [42] } }];
const resizePolicy = [{ resourceName: 'cpu', restartPolicy: 'RestartContainer' }];

specVerdicts('containers', [
  ['none', { containers: [] }, 'required containers'],
  ['two names', { containers: [app, helper] }, 'ok'],
  ['one name twice', { containers: [app, app] }, 'duplicate containers[1].name'],
  ["an init container with a container's name", init(app), 'duplicate initContainers[0].name'],
  ['an ephemeral container', { ephemeralContainers: [helper] }, 'forbidden ephemeralContainers', on(23)],
  [
    'an ephemeral container before its gate',
    { ephemeralContainers: [helper] },
    'warns ignored ephemeralContainers',
    on(22),
  ],
  ['a restart to resize', { 'containers.0.resizePolicy': resizePolicy }, 'ok'],
  [
    'a restart to resize in a pod that never restarts',
    { restartPolicy: 'Never', 'containers.0.resizePolicy': resizePolicy },
    'invalid containers[0].resizePolicy[0].restartPolicy',
  ],
]);

specVerdicts('init containers', [
  ['a probe', init({ readinessProbe: probe }), 'forbidden initContainers[0].readinessProbe'],
  ['a hook', init({ lifecycle: { preStop: probe } }), 'forbidden initContainers[0].lifecycle'],
  [
    'a lifecycle that a gate empties',
    init({ lifecycle: { stopSignal: 'SIGINT' } }),
    'warns ignored initContainers[0].lifecycle.stopSignal',
  ],
  ["a sidecar's probe", init({ restartPolicy: 'Always', readinessProbe: probe }), 'ok', on(29)],
  [
    "a sidecar's probe before its gate",
    init({ restartPolicy: 'Always', readinessProbe: probe }),
    'forbidden initContainers[0].readinessProbe',
    on(28),
  ],
  ['Never, refused', init({ restartPolicy: 'Never' }), 'forbidden initContainers[0].restartPolicy', on(33)],
  ['Never, dropped', init({ restartPolicy: 'Never' }), 'warns ignored initContainers[0].restartPolicy'],
  ['Never, supported', init({ restartPolicy: 'Never' }), 'ok', on(35)],
  ['a resize policy', init({ resizePolicy }), 'ok', on(33)],
  ["a sidecar's resize policy", init({ restartPolicy: 'Always', resizePolicy }), 'ok', on(33)],
  ["a sidecar's restart rules", init({ restartPolicy: 'Always', restartPolicyRules }), 'ok', on(36)],
  [
    "a sidecar's restart rules too early",
    init({ restartPolicy: 'Always', restartPolicyRules }),
    'forbidden initContainers[0].restartPolicyRules',
    on(35),
  ],
]);

containerVerdicts('a container', [
  ['no image', { image: undefined }, 'required image'],
  ['an upper-case name', { name: 'App' }, 'format name'],
  ['a restart policy before sidecars', { restartPolicy: 'Always' }, 'forbidden restartPolicy', on(28)],
  ['a restart policy, refused', { restartPolicy: 'Always' }, 'forbidden restartPolicy', on(33)],
  ['a restart policy, dropped', { restartPolicy: 'Always' }, 'warns ignored restartPolicy'],
  ['an unknown restart policy, dropped', { restartPolicy: 'Often' }, 'warns ignored restartPolicy'],
  ['restart rules', { restartPolicy: 'Never', restartPolicyRules }, 'ok', on(35)],
  ['restart rules without a policy', { restartPolicyRules }, 'forbidden restartPolicyRules', on(35)],
  [
    'a resource resized twice',
    { resizePolicy: [...resizePolicy, ...resizePolicy] },
    'duplicate resizePolicy[1].resourceName',
  ],
  ['a resize without a policy', { resizePolicy: [{ resourceName: 'cpu' }] }, 'required resizePolicy[0].restartPolicy'],
]);
