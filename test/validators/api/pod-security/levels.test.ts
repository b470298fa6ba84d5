import { describe, expect, test } from 'vitest';
import { changed } from '../../../support/changed.js';
import { admitted } from '../../../support/pod-security.js';
import { app, pod } from '../../../support/pods.js';

const [POD, OWN] = ['spec.securityContext', 'spec.containers.0.securityContext'];
const hardened = changed(pod, {
  [POD]: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
  [OWN]: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
});

/** Rows are `[name, changes, the paths refused, version, options]`. */
function level(enforce, rows) {
  describe(enforce, () => {
    test.each(rows.map((row) => [row[0], row]))('%s', (_name, [, changes, paths, version = 36, options]) => {
      const modes = { enforce, 'enforce-version': `v1.${version}` };
      const { issues = [] } = admitted(changed(hardened, changes), modes, { minor: 36, ...options });
      expect(issues.map(({ path }) => path.join('.'))).toEqual([paths].flat());
    });
  });
}

const refused = (path, value, ...rest) => [`${path}: ${JSON.stringify(value)}`, { [path]: value }, path, ...rest];
const allowed = (path, value, ...rest) => [`${path} may be ${JSON.stringify(value)}`, { [path]: value }, [], ...rest];
const volume = (source) => ({ 'spec.volumes': [{ name: 'v', ...source }] });
const port = (hostPort) => ({ 'spec.containers.0.ports': [{ containerPort: 80, hostPort }] });
const adding = (name) => ({ [`${OWN}.capabilities.add`]: [name] });
const sysctl = (name) => ({ [`${POD}.sysctls`]: [{ name, value: '1' }] });
const annotated = (key, value) => ({ 'metadata.annotations': { [key]: value } });
const APPARMOR = 'container.apparmor.security.beta.kubernetes.io/app';
const SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/app';
const unmasked = { 'spec.hostUsers': false, [`${OWN}.procMount`]: 'Unmasked' };
const relaxed = { minor: 34, gates: { UserNamespacesPodSecurityStandards: true } };
const debug = { 'spec.ephemeralContainers': [{ ...app, securityContext: { privileged: true } }] };

level('baseline', [
  ['no security context', { [POD]: undefined, [OWN]: undefined }, []],
  refused('spec.hostNetwork', true),
  allowed('spec.hostNetwork', false),
  ['a host path', volume({ hostPath: { path: '/' } }), 'spec.volumes.0.hostPath'],
  ['NFS', volume({ nfs: { server: 'a', path: '/' } }), []],
  ['a host port', port(80), 'spec.containers.0.ports.0.hostPort'],
  ['host port 0', port(0), []],
  refused('spec.containers.0.lifecycle.preStop.httpGet.host', 'db'),
  allowed('spec.containers.0.lifecycle.preStop.httpGet.host', ''),
  refused(`${OWN}.privileged`, true),
  ['a privileged debugger', debug, 'spec.ephemeralContainers.0.securityContext.privileged'],
  refused(`${POD}.windowsOptions.hostProcess`, true),
  ['NET_RAW', adding('NET_RAW'), `${OWN}.capabilities.add.0`],
  ['CHOWN', adding('CHOWN'), []],
  refused(`${OWN}.procMount`, 'Unmasked'),
  ['all of /proc with own users', unmasked, [], 35],
  ['the same too early', unmasked, `${OWN}.procMount`, 34],
  ['the same by the gate', unmasked, [], 34, relaxed],
  refused(`${POD}.seLinuxOptions.role`, 'r'),
  allowed(`${POD}.seLinuxOptions.level`, 's0'),
  refused(`${OWN}.seLinuxOptions.type`, 'container_engine_t', 30),
  allowed(`${OWN}.seLinuxOptions.type`, 'container_engine_t', 31),
  ['a safe sysctl', sysctl('net.ipv4.tcp_rmem'), [], 32],
  ['a sysctl that is not yet safe', sysctl('net.ipv4.tcp_rmem'), `${POD}.sysctls.0.name`, 31],
  refused(`${OWN}.appArmorProfile.type`, 'Unconfined'),
  ['no AppArmor by annotation', annotated(APPARMOR, 'unconfined'), `metadata.annotations.${APPARMOR}`],
  ['a local AppArmor profile', annotated(APPARMOR, 'localhost/a'), []],
  refused(`${POD}.seccompProfile.type`, 'Unconfined', 19),
  allowed(`${POD}.seccompProfile.type`, 'Unconfined', 18),
  ['no seccomp by annotation', annotated(SECCOMP, 'unconfined'), `metadata.annotations.${SECCOMP}`, 18],
  ['the same once it has no effect', annotated(SECCOMP, 'unconfined'), [], 19],
]);

const windows = { 'spec.os': { name: 'windows' }, [OWN]: undefined, [`${POD}.seccompProfile`]: undefined };
const linuxOnly = ['allowPrivilegeEscalation', 'capabilities.drop', 'seccompProfile.type'].map(
  (end) => `${OWN}.${end}`,
);
const root = { 'spec.hostUsers': false, [`${POD}.runAsNonRoot`]: undefined, [`${POD}.runAsUser`]: 0 };

level('restricted', [
  ['a hardened pod', {}, []],
  refused('spec.hostIPC', true),
  ['a host path, once', volume({ hostPath: { path: '/' } }), 'spec.volumes.0.hostPath'],
  ['NFS', volume({ nfs: { server: 'a', path: '/' } }), 'spec.volumes.0.nfs'],
  ['an image volume', volume({ image: {} }), [], 0, { minor: 33 }],
  ['an image volume too early', volume({ image: {} }), 'spec.volumes.0.image', 32, { minor: 32 }],
  refused(`${OWN}.allowPrivilegeEscalation`, undefined, 8),
  allowed(`${OWN}.allowPrivilegeEscalation`, true, 7),
  refused(`${OWN}.capabilities.drop`, ['all']),
  ['CHOWN', adding('CHOWN'), `${OWN}.capabilities.add.0`, 22],
  ['CHOWN earlier', adding('CHOWN'), [], 21],
  ['NET_RAW earlier', adding('NET_RAW'), `${OWN}.capabilities.add.0`, 21],
  ['NET_BIND_SERVICE', adding('NET_BIND_SERVICE'), []],
  ['all of /proc with own users', unmasked, `${OWN}.procMount`],
  refused(`${OWN}.runAsNonRoot`, false),
  ['nobody says non-root', { [`${POD}.runAsNonRoot`]: undefined }, `${OWN}.runAsNonRoot`],
  ['the container says it', { [`${POD}.runAsNonRoot`]: undefined, [`${OWN}.runAsNonRoot`]: true }, []],
  refused(`${POD}.runAsUser`, 0, 23),
  allowed(`${POD}.runAsUser`, 0, 22),
  ['root with own users', root, [], 35],
  ['the same too early', root, [`${POD}.runAsUser`, `${OWN}.runAsNonRoot`], 34],
  ['no seccomp profile', { [`${POD}.seccompProfile`]: undefined }, `${OWN}.seccompProfile.type`],
  ['Windows', windows, [], 25],
  ['Windows too early', windows, linuxOnly, 24],
]);
