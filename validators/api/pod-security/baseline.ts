/** The baseline level, which keeps a pod from the known ways into its node. */
import type { LifecycleHandler, Probe, SecurityContext } from 'kubeshape/input/core/v1';
import { entry } from '../../core/report.js';
import { either, show } from '../../core/wording.js';
import { CONTAINER_APPARMOR, CONTAINER_SECCOMP, POD_SECCOMP } from '../pod/annotations.js';
import {
  type Control,
  hasOwnUsers,
  type Inspection,
  ofContainerContexts,
  ofContainers,
  ofContexts,
  ofSpec,
} from './control.js';

/** Values, each with the first version that allows it. */
type Allowed = Readonly<Record<string, number>>;

const SELINUX_TYPES: Allowed = { container_t: 0, container_init_t: 0, container_kvm_t: 0, container_engine_t: 31 };

const SAFE_SYSCTLS: Allowed = {
  'kernel.shm_rmid_forced': 0,
  'net.ipv4.ip_local_port_range': 0,
  'net.ipv4.ip_unprivileged_port_start': 0,
  'net.ipv4.ping_group_range': 0,
  'net.ipv4.tcp_syncookies': 0,
  'net.ipv4.ip_local_reserved_ports': 27,
  'net.ipv4.tcp_fin_timeout': 29,
  'net.ipv4.tcp_keepalive_intvl': 29,
  'net.ipv4.tcp_keepalive_probes': 29,
  'net.ipv4.tcp_keepalive_time': 29,
  'net.ipv4.tcp_rmem': 32,
  'net.ipv4.tcp_wmem': 32,
  'net.ipv4.tcp_notsent_lowat': 37,
  'net.ipv4.tcp_slow_start_after_idle': 37,
};

export const DEFAULT_CAPABILITIES = [
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
];

export const CONFINED = 'must be "RuntimeDefault" or "Localhost"';

const allowedIn = (version: number, values: Allowed): string[] =>
  Object.keys(values).filter((value) => values[value]! <= version);

const hostNamespaces = ofSpec((spec, { violates }) => {
  for (const field of ['hostNetwork', 'hostPID', 'hostIPC'] as const) {
    if (spec[field]) violates(field, 'must not be true');
  }
});

const hostPaths = ofSpec(({ volumes }, { violates }) => {
  volumes?.forEach(({ hostPath }, i) => hostPath && violates(['volumes', i, 'hostPath'], 'must not be used'));
});

const hostPorts = ofContainers(({ ports }, { violates }) => {
  ports?.forEach(({ hostPort }, i) => hostPort && violates(['ports', i, 'hostPort'], 'must not be set'));
});

const handlerHosts = ofContainers((container, { version, violates }, at) => {
  if (version < 34) return;
  const staysInPod = (handler: Probe | LifecycleHandler): void => {
    for (const action of ['httpGet', 'tcpSocket'] as const) {
      if (handler[action]?.host) violates([action, 'host'], 'must not be set');
    }
  };
  for (const probe of ['livenessProbe', 'readinessProbe', 'startupProbe'] as const) {
    at.in(probe, container[probe], staysInPod);
  }
  at.in('lifecycle', container.lifecycle, ({ postStart, preStop }) => {
    at.in('postStart', postStart, staysInPod);
    at.in('preStop', preStop, staysInPod);
  });
});

const privileges = ofContainerContexts(({ privileged }, { violates }) => {
  if (privileged) violates('privileged', 'must not be true');
});

const hostProcesses = ofContexts(({ windowsOptions }, { violates }) => {
  if (windowsOptions?.hostProcess) violates(['windowsOptions', 'hostProcess'], 'must not be true');
});

export function addsOnly(allowed: readonly string[], { capabilities }: SecurityContext, pod: Inspection): void {
  capabilities?.add?.forEach((name, i) => {
    if (!allowed.includes(name)) pod.violates(['capabilities', 'add', i], `must not add ${show(name)}`);
  });
}

const addedCapabilities = ofContainerContexts((context, pod) => addsOnly(DEFAULT_CAPABILITIES, context, pod));

/** A pod with its own users may see all of /proc, until version `strictFrom`. */
export const masksProc = (strictFrom: number): Control =>
  ofContainerContexts(({ procMount = 'Default' }, pod, at) => {
    if (procMount === 'Default' || (at.minor >= 31 && pod.version < strictFrom && hasOwnUsers(pod, at))) return;
    pod.violates('procMount', 'must be "Default"');
  });

const seLinux = ofContexts(({ seLinuxOptions: options = {} }, { version, violates }) => {
  const types = allowedIn(version, SELINUX_TYPES);
  if (options.type && !types.includes(options.type)) {
    violates(['seLinuxOptions', 'type'], `must be ${either(types, show)}`);
  }
  for (const field of ['user', 'role'] as const) {
    if (options[field]) violates(['seLinuxOptions', field], 'must not be set');
  }
});

const sysctls = ofSpec(({ securityContext }, { version, violates }) => {
  const safe = allowedIn(version, SAFE_SYSCTLS);
  securityContext?.sysctls?.forEach(({ name }, i) => {
    if (!safe.includes(name)) violates(['securityContext', 'sysctls', i, 'name'], `must not set ${show(name)}`);
  });
});

const profileFields = ofContexts(({ appArmorProfile, seccompProfile }, { version, violates }) => {
  if (appArmorProfile?.type === 'Unconfined') violates(['appArmorProfile', 'type'], CONFINED);
  if (seccompProfile?.type === 'Unconfined' && version >= 19) violates(['seccompProfile', 'type'], CONFINED);
});

const profileAnnotations: Control = ({ spec, annotations, version, violates }) => {
  const containers = [spec.initContainers, spec.containers, spec.ephemeralContainers].flatMap((list) => list ?? []);
  const seccompKeys = version < 19 ? [POD_SECCOMP, ...containers.map(({ name }) => CONTAINER_SECCOMP + name)] : [];
  for (const [key, profile] of Object.entries(annotations)) {
    if (profile === 'runtime/default' || profile.startsWith('localhost/')) continue;
    if (key.startsWith(CONTAINER_APPARMOR) ? profile : seccompKeys.includes(key) && profile !== 'docker/default') {
      violates(['metadata', 'annotations', entry(key)], 'must be "runtime/default" or start with "localhost/"');
    }
  }
};

/** The controls that the restricted level has no stricter form of. */
export const COMMON: readonly Control[] = [
  hostNamespaces,
  hostPorts,
  handlerHosts,
  privileges,
  hostProcesses,
  seLinux,
  sysctls,
  profileFields,
  profileAnnotations,
];

export const BASELINE: readonly Control[] = [...COMMON, hostPaths, addedCapabilities, masksProc(Infinity)];
