import { app, helper, specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const linux = { os: { name: 'linux' } };
const windows = { os: { name: 'windows' } };

specVerdicts('operating systems', [
  ['an unknown one', { os: { name: 'plan9' } }, 'enum os.name', on(24)],
  ['an unknown one before the gate', { os: { name: 'plan9' } }, 'warns ignored os', on(23)],
  [
    'Windows options on Linux',
    { ...linux, 'securityContext.windowsOptions': {} },
    'forbidden securityContext.windowsOptions',
  ],
  ['Windows options on Windows', { ...windows, 'securityContext.windowsOptions': {} }, 'ok'],
  ['a user id on Windows', { ...windows, 'securityContext.runAsUser': 0 }, 'forbidden securityContext.runAsUser'],
  [
    'no groups on Windows',
    { ...windows, 'securityContext.supplementalGroups': [] },
    'forbidden securityContext.supplementalGroups',
  ],
  ['no sysctls on Windows', { ...windows, 'securityContext.sysctls': [] }, 'ok'],
  [
    'privileged: false on Windows',
    { ...windows, 'containers.0.securityContext.privileged': false },
    'forbidden containers[0].securityContext.privileged',
  ],
  [
    'procMount on Windows before its gate',
    { ...windows, 'containers.0.securityContext.procMount': 'Default' },
    'forbidden containers[0].securityContext.procMount',
    on(32),
  ],
  ['hostPID: false on Windows', { ...windows, hostPID: false }, 'ok'],
  ['hostPID on Windows', { ...windows, hostPID: true }, 'forbidden hostPID'],
  ["a pod's resources on Windows", { ...windows, resources: {} }, 'forbidden resources'],
]);

const hostProcess = (value) => ({ securityContext: { windowsOptions: { hostProcess: value } } });
const flag = 'securityContext.windowsOptions.hostProcess';

specVerdicts(
  'host processes',
  [
    ['the whole pod', hostProcess(true), 'ok', on(23)],
    ['the whole pod, too early', hostProcess(true), `forbidden ${flag}`, on(22)],
    ['none, too early', hostProcess(false), `forbidden ${flag}`, on(22)],
    ["without the host's network", { ...hostProcess(true), hostNetwork: false }, 'invalid hostNetwork'],
    ['every container', { containers: [{ ...app, ...hostProcess(true) }] }, 'ok'],
    [
      'one container of two',
      { containers: [{ ...app, ...hostProcess(true) }, helper] },
      `invalid containers[1].${flag}`,
    ],
    [
      'a container against its pod',
      { ...hostProcess(true), containers: [{ ...app, ...hostProcess(false) }] },
      `invalid containers[0].${flag}`,
    ],
  ],
  { hostNetwork: true },
);
