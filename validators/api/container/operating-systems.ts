import type {
  Container,
  PodSecurityContext,
  PodSpec,
  SecurityContext,
  WindowsSecurityContextOptions,
} from 'kubeshape/input/core/v1';
import type { Report } from '../../core/report.js';
import { eachContainer } from './containers.js';

/** The fields of a pod's or a container's security context that each system does not have. */
const FOREIGN = {
  linux: ['windowsOptions'],
  windows: [
    'allowPrivilegeEscalation',
    'appArmorProfile',
    'capabilities',
    'fsGroup',
    'fsGroupChangePolicy',
    'privileged',
    'procMount',
    'readOnlyRootFilesystem',
    'runAsGroup',
    'runAsUser',
    'seLinuxChangePolicy',
    'seLinuxOptions',
    'seccompProfile',
    'supplementalGroups',
    'supplementalGroupsPolicy',
  ],
} as const;

type System = keyof typeof FOREIGN;
type Secured = { securityContext?: PodSecurityContext & SecurityContext };

export function fieldsFitOperatingSystem(spec: Partial<PodSpec>, at: Report): void {
  const system = spec.os?.name;
  if (system !== 'linux' && system !== 'windows') return;
  contextFitsSystem(spec, at, system);
  eachContainer(spec, at, contextFitsSystem, system);
  if (system !== 'windows') return;
  for (const field of ['hostIPC', 'hostPID'] as const) if (spec[field]) at.forbidden(field, notOn(system));
  for (const field of ['hostUsers', 'resources', 'shareProcessNamespace'] as const) {
    if (spec[field] !== undefined) at.forbidden(field, notOn(system));
  }
  if (spec.securityContext?.sysctls?.length) at.forbidden(['securityContext', 'sysctls'], notOn(system));
}

const notOn = (system: System): string => `cannot be set when os.name is ${system}`;

function contextFitsSystem({ securityContext = {} }: Secured, at: Report, system: System): void {
  for (const field of FOREIGN[system]) {
    const where = ['securityContext', field];
    // While its gate is off, the server resets procMount and does not remove it.
    if (securityContext[field] !== undefined || (field === 'procMount' && at.dropped(where))) {
      at.forbidden(where, notOn(system));
    }
  }
}

const hostProcessOf = ({ securityContext }: Secured): boolean | undefined =>
  securityContext?.windowsOptions?.hostProcess;

/** Unlike most gates, this one refuses its field. */
export function hostProcessIsSupported({ hostProcess }: WindowsSecurityContextOptions, at: Report): void {
  if (hostProcess !== undefined && !at.enabled('WindowsHostProcessContainers'))
    at.forbidden('hostProcess', 'cannot be set');
}

export function hostProcessIsAllOrNothing(spec: PodSpec, at: Report): void {
  const ofPod = hostProcessOf(spec);
  const wanted = ofPod ?? (spec.containers.some(hostProcessOf) || spec.initContainers?.some(hostProcessOf));
  if (!wanted && ofPod === undefined) return;
  eachContainer(spec, at, hostProcessAgrees, ofPod);
  if (wanted && !spec.hostNetwork) at.invalid('hostNetwork', 'must be true in a pod of host processes');
}

function hostProcessAgrees(container: Container, at: Report, ofPod: boolean | undefined): void {
  if ((hostProcessOf(container) ?? ofPod) !== (ofPod ?? true)) {
    at.invalid(
      ['securityContext', 'windowsOptions', 'hostProcess'],
      'must be the same in the pod and all its containers',
    );
  }
}
