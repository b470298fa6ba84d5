import { dnsSubdomain } from '../../formats/names.js';
import { descendingPath } from '../../formats/paths.js';
import { dottedSysctlName, sysctlName, windowsUserName } from '../../formats/security.js';
import type { Correction } from '../../model/correction.js';
import { tagged } from '../meta/choices.js';
import { unpaddedText } from './formats.js';
import { hostProcessIsSupported } from './operating-systems.js';
import { administratorCanEscalate } from './security-contexts.js';

const evidence = 'dry-run create on 1.17 to 1.34, and the source of 1.35';

const unixId = { min: 0, max: 2 ** 31 - 1 };
const gmsa = 'WindowsGMSA';

export const securityContexts: Correction = {
  reason: 'Ids, sysctls and profiles are ones that a node can apply.',
  evidence,
  definitions: {
    'core/v1.{Pod,}SecurityContext': { fields: { runAsUser: unixId, runAsGroup: unixId } },
    'core/v1.SecurityContext': {
      fields: { procMount: { gate: 'ProcMountType' } },
      choices: [{ if: { privileged: [true] }, has: { allowPrivilegeEscalation: [true, null] } }],
      invariants: [administratorCanEscalate],
    },
    'core/v1.PodSecurityContext': {
      fields: {
        fsGroup: unixId,
        fsGroupChangePolicy: { gate: 'ConfigurableFSGroupPolicy' },
        supplementalGroups: { items: unixId },
        sysctls: { unique: 'name' },

        seLinuxChangePolicy: { enum: ['MountOption', 'Recursive'], oneOf: ['Recursive'], without: 'SELinuxMount' },
      },
    },
    'core/v1.Sysctl': {
      fields: {
        name: [{ required: true }, { format: dottedSysctlName, before: 25 }, { format: sysctlName, since: 25 }],
      },
    },
    'core/v1.{Seccomp,AppArmor}Profile': { choices: tagged('type', { Localhost: 'localhostProfile' }) },
    'core/v1.SeccompProfile': { fields: { localhostProfile: { format: descendingPath } } },
    'core/v1.AppArmorProfile': {
      fields: { localhostProfile: { nonEmpty: true, maxLength: 4095, format: unpaddedText } },
    },
    'core/v1.WindowsSecurityContextOptions': {
      fields: {
        gmsaCredentialSpecName: { format: dnsSubdomain, gate: gmsa },
        gmsaCredentialSpec: { nonEmpty: true, maxLength: 64 * 1024, gate: gmsa },
        runAsUserName: { format: windowsUserName, gate: 'WindowsRunAsUserName' },
      },
      invariants: [hostProcessIsSupported],
    },
  },
};
