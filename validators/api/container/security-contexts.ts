import type { AppArmorProfile, PodSpec, SecurityContext } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { Surroundings } from './containers.js';

export function privilegesAgree(context: SecurityContext, at: Report): void {
  if (context.allowPrivilegeEscalation !== false) return;
  // Only this spelling is refused, not the usual SYS_ADMIN.
  if (context.privileged || context.capabilities?.add?.includes('CAP_SYS_ADMIN')) {
    at.invalid('allowPrivilegeEscalation', 'cannot be false in a container that is privileged or adds CAP_SYS_ADMIN');
  }
}

/** Of a seccomp or AppArmor profile. */
export function onlyLocalProfileIsNamed({ type, localhostProfile }: Partial<AppArmorProfile>, at: Report): void {
  if (type && type !== 'Localhost' && localhostProfile !== undefined) {
    at.forbidden('localhostProfile', 'can be set only when type is Localhost');
  }
}

export function localProfileIsNamed({ type, localhostProfile }: AppArmorProfile, at: Report): void {
  if (type === 'Localhost' && localhostProfile === undefined) at.required('localhostProfile', 'when type is Localhost');
}

const NETWORK_SYSCTL = /^net[./]/;
const IPC_SYSCTL = /^(?:kernel[./](?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$|fs([./])mqueue\1)/;

export function hostNamespacesAgree(spec: Partial<PodSpec>, at: Report): void {
  const { hostNetwork, hostIPC, hostPID } = spec;
  if (hostPID && spec.shareProcessNamespace) at.forbidden('shareProcessNamespace', 'cannot be true with hostPID');
  if (spec.hostnameOverride && (hostNetwork || spec.setHostnameAsFQDN)) {
    at.forbidden('hostnameOverride', 'cannot be set when hostNetwork or setHostnameAsFQDN is true');
  }
  if (spec.hostUsers === false) {
    for (const field of ['hostNetwork', 'hostIPC', 'hostPID'] as const) {
      if (spec[field]) at.forbidden(field, 'cannot be true when hostUsers is false');
    }
  }
  if (at.minor < 29) return;
  spec.securityContext?.sysctls?.forEach(({ name }, i) => {
    const shared =
      (hostNetwork && NETWORK_SYSCTL.test(name) && 'hostNetwork') || (hostIPC && IPC_SYSCTL.test(name) && 'hostIPC');
    if (shared) at.forbidden(['securityContext', 'sysctls', i, 'name'], `would change the host, as ${shared} is true`);
  });
}

export function procMountFitsUsers({ procMount }: SecurityContext, at: Report, { spec }: Surroundings): void {
  if (procMount === 'Unmasked' && spec.hostUsers !== false) {
    at.invalid('procMount', 'can be Unmasked only when hostUsers is false');
  }
}
