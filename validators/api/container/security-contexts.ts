import type { PodSpec, SecurityContext } from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import type { PodContext } from './containers.js';

/** Only this spelling is refused, not the usual SYS_ADMIN. */
export function administratorCanEscalate(
  { allowPrivilegeEscalation, capabilities }: SecurityContext,
  at: Report,
): void {
  if (allowPrivilegeEscalation === false && capabilities?.add?.includes('CAP_SYS_ADMIN')) {
    at.invalid('allowPrivilegeEscalation', 'cannot be false in a container that adds CAP_SYS_ADMIN');
  }
}

const NETWORK_SYSCTL = /^net[./]/;
const IPC_SYSCTL = /^(?:kernel[./](?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$|fs([./])mqueue\1)/;

export function sysctlsSpareHost({ hostNetwork, hostIPC, securityContext }: Partial<PodSpec>, at: Report): void {
  if (at.minor < 29) return;
  securityContext?.sysctls?.forEach(({ name }, i) => {
    const shared =
      (hostNetwork && NETWORK_SYSCTL.test(name) && 'hostNetwork') || (hostIPC && IPC_SYSCTL.test(name) && 'hostIPC');
    if (shared) at.forbidden(['securityContext', 'sysctls', i, 'name'], `would change the host, as ${shared} is true`);
  });
}

export function procMountFitsUsers({ procMount }: SecurityContext, at: Report, { spec }: PodContext): void {
  if (procMount === 'Unmasked' && spec.hostUsers !== false) {
    at.invalid('procMount', 'can be Unmasked only when hostUsers is false');
  }
}
