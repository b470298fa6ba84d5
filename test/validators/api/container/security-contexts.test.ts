import { containerVerdicts, specVerdicts } from '../../../support/pods.js';
import { on } from '../../../support/rules.js';

const context = (securityContext) => ({ securityContext });
const confined = (fields) => context({ allowPrivilegeEscalation: false, ...fields });
const seccomp = (type, localhostProfile?) => context({ seccompProfile: { type, localhostProfile } });
const appArmor = (localhostProfile) => context({ appArmorProfile: { type: 'Localhost', localhostProfile } });
const user = (runAsUserName) => context({ windowsOptions: { runAsUserName } });
const userName = 'format securityContext.windowsOptions.runAsUserName';

containerVerdicts("a container's security context", [
  ['the highest user', context({ runAsUser: 2 ** 31 - 1 }), 'ok'],
  ['a higher user', context({ runAsUser: 2 ** 31 }), 'range securityContext.runAsUser'],
  ['privileged without escalation', confined({ privileged: true }), 'invalid securityContext.allowPrivilegeEscalation'],
  [
    'CAP_SYS_ADMIN without escalation',
    confined({ capabilities: { add: ['CAP_SYS_ADMIN'] } }),
    'invalid securityContext.allowPrivilegeEscalation',
  ],
  ['SYS_ADMIN without escalation', confined({ capabilities: { add: ['SYS_ADMIN'] } }), 'ok'],
  ['a local profile', seccomp('Localhost', 'app.json'), 'ok'],
  ['a local profile without a name', seccomp('Localhost'), 'required securityContext.seccompProfile.localhostProfile'],
  [
    'a default profile with a name',
    seccomp('RuntimeDefault', ''),
    'forbidden securityContext.seccompProfile.localhostProfile',
  ],
  ['a padded AppArmor profile', appArmor('app '), 'format securityContext.appArmorProfile.localhostProfile'],
  ['an empty AppArmor profile', appArmor(''), 'required securityContext.appArmorProfile.localhostProfile'],
  ['a user of a NetBIOS domain', user('NT AUTHORITY\\SYSTEM'), 'ok'],
  ['a user of a DNS domain', user('accounts.example.com\\admin'), 'ok'],
  ['a user of a domain that is neither', user('accounts example com\\admin'), userName],
  ['a user with "@"', user('admin@example.com'), userName],
  ['a user of dots', user('. .'), userName],
]);

const sysctls = (...names) => context({ sysctls: names.map((name) => ({ name, value: '1' })) });
const sysctl = 'securityContext.sysctls[0].name';
const unmasked = { 'containers.0.securityContext.procMount': 'Unmasked' };
const device = {
  hostUsers: false,
  volumes: [{ name: 'disk', persistentVolumeClaim: { claimName: 'disk' } }],
  'containers.0.volumeDevices': [{ name: 'disk', devicePath: '/dev/disk' }],
};

specVerdicts("a pod's namespaces", [
  ['a sysctl twice', sysctls('vm.swappiness', 'vm.swappiness'), 'duplicate securityContext.sysctls[1].name'],
  ['a sysctl with slashes', sysctls('net/core/somaxconn'), 'ok', on(25)],
  ['a sysctl with slashes too early', sysctls('net/core/somaxconn'), `format ${sysctl}`, on(24)],
  [
    "a sysctl of the host's network",
    { hostNetwork: true, ...sysctls('net.core.somaxconn') },
    `forbidden ${sysctl}`,
    on(29),
  ],
  [
    "a sysctl of the host's network, while allowed",
    { hostNetwork: true, ...sysctls('net.core.somaxconn') },
    'ok',
    on(28),
  ],
  ["a sysctl of the host's IPC", { hostIPC: true, ...sysctls('fs/mqueue/msg_max') }, `forbidden ${sysctl}`],
  [
    "a sysctl of the host's shared memory",
    { hostIPC: true, ...sysctls('kernel.shm_rmid_forced') },
    `forbidden ${sysctl}`,
  ],
  ["another sysctl beside the host's IPC", { hostIPC: true, ...sysctls('kernel.shm_next_id') }, 'ok'],
  [
    "shared processes and the host's",
    { hostPID: true, shareProcessNamespace: true },
    'forbidden shareProcessNamespace',
  ],
  ["own users on the host's network", { hostUsers: false, hostNetwork: true }, 'forbidden hostNetwork', on(33)],
  ['own users before the gate', { hostUsers: false, hostNetwork: true }, 'warns ignored hostUsers', on(32)],
  ['own users with a device', device, 'forbidden containers[0].volumeDevices'],
  ['own users with a device, while allowed', device, 'ok', on(33)],
  ['an unmasked /proc with own users', { ...unmasked, hostUsers: false }, 'ok'],
  ["an unmasked /proc with the host's users", unmasked, 'invalid containers[0].securityContext.procMount', on(33)],
  ['an unmasked /proc before the gate', unmasked, 'warns ignored containers[0].securityContext.procMount', on(32)],
  ['a host name', { hostnameOverride: 'web.example.com' }, 'ok', on(35)],
  [
    "a host name on the host's network",
    { hostnameOverride: 'web', hostNetwork: true },
    'forbidden hostnameOverride',
    on(35),
  ],
  [
    'SELinux labels by mount option',
    context({ seLinuxChangePolicy: 'MountOption' }),
    'enum securityContext.seLinuxChangePolicy',
  ],
  [
    'an unknown policy for groups',
    context({ fsGroupChangePolicy: 'Never' }),
    'enum securityContext.fsGroupChangePolicy',
    on(20),
  ],
]);
