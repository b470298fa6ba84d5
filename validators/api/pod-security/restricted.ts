/** The restricted level: the baseline, and what a hardened pod says of itself. */
import { addsOnly, COMMON, CONFINED, DEFAULT_CAPABILITIES, masksProc } from './baseline.js';
import { type Control, hasOwnUsers, type Inspection, ofContainerContexts, ofContexts, ofSpec } from './control.js';

const VOLUME_FIELDS = [
  'name',
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'persistentVolumeClaim',
  'projected',
  'secret',
];

/** Whether a control that came in version `since`, of what only Linux has, bears on the pod. */
const asksOfLinux = (since: number, { spec, version }: Inspection): boolean =>
  version >= since && (version < 25 || spec.os?.name !== 'windows');

const volumeTypes = ofSpec(({ volumes }, { violates }, at) => {
  volumes?.forEach((volume, i) => {
    for (const field of Object.keys(volume)) {
      if (VOLUME_FIELDS.includes(field) || (field === 'image' && at.minor >= 33)) continue;
      violates(['volumes', i, field], 'must not be used');
    }
  });
});

const escalation = ofContainerContexts(({ allowPrivilegeEscalation = true }, pod) => {
  if (allowPrivilegeEscalation && asksOfLinux(8, pod)) pod.violates('allowPrivilegeEscalation', 'must be false');
});

const capabilities = ofContainerContexts((context, pod) => {
  if (pod.version < 22) addsOnly(DEFAULT_CAPABILITIES, context, pod);
  if (!asksOfLinux(22, pod)) return;
  if (!context.capabilities?.drop?.includes('ALL')) pod.violates(['capabilities', 'drop'], 'must include "ALL"');
  addsOnly(['NET_BIND_SERVICE'], context, pod);
});

const rootIsNotAskedFor = ofContexts(({ runAsNonRoot, runAsUser }, pod, at) => {
  if (hasOwnUsers(pod, at)) return;
  if (runAsNonRoot === false) pod.violates('runAsNonRoot', 'must be true');
  if (runAsUser === 0 && pod.version >= 23) pod.violates('runAsUser', 'must not be 0');
});

/** A container says these two itself, or inherits them from the pod. */
const inherited = ofContainerContexts((context, pod, at) => {
  const { runAsNonRoot, seccompProfile } = { ...pod.spec.securityContext, ...context };
  const place = ", here or in the pod's securityContext";
  if (runAsNonRoot === undefined && !hasOwnUsers(pod, at)) pod.violates('runAsNonRoot', `must be true${place}`);
  if (!seccompProfile && asksOfLinux(19, pod)) pod.violates(['seccompProfile', 'type'], CONFINED + place);
});

export const RESTRICTED: readonly Control[] = [
  ...COMMON,
  volumeTypes,
  escalation,
  capabilities,
  masksProc(35),
  rootIsNotAskedFor,
  inherited,
];
