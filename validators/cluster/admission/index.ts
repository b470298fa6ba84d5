/** The admission plugins that a server has by default. */
import { UsageError } from '../../core/issue.js';
import { closest, didYouMean, show, typeOf } from '../../core/wording.js';
import { defaultIngressClass } from './default-ingress-class.js';
import { defaultStorageClass } from './default-storage-class.js';
import { defaultTolerationSeconds } from './default-toleration-seconds.js';
import { limitRanger } from './limit-ranger.js';
import { mutatingAdmissionPolicy } from './mutating-admission-policy.js';
import { namespaceLifecycle } from './namespace-lifecycle.js';
import { persistentVolumeClaimResize } from './persistent-volume-claim-resize.js';
import type { Plugin } from './plugin.js';
import { podSecurity } from './pod-security.js';
import { priority } from './priority.js';
import { runtimeClass } from './runtime-class.js';
import { serviceAccount } from './service-account.js';
import { storageObjectInUseProtection } from './storage-object-in-use-protection.js';
import { taintNodesByCondition } from './taint-nodes-by-condition.js';
import { validatingAdmissionPolicy } from './validating-admission-policy.js';
import { mutatingAdmissionWebhook, validatingAdmissionWebhook } from './webhooks.js';

/** In the server's order. */
const PLUGINS: readonly Plugin[] = [
  namespaceLifecycle,
  limitRanger,
  serviceAccount,
  taintNodesByCondition,
  podSecurity,
  priority,
  defaultTolerationSeconds,
  defaultStorageClass,
  storageObjectInUseProtection,
  persistentVolumeClaimResize,
  runtimeClass,
  defaultIngressClass,
  mutatingAdmissionPolicy,
  mutatingAdmissionWebhook,
  validatingAdmissionPolicy,
  validatingAdmissionWebhook,
];

/** The other names that the server's flag takes. These plugins never run here, so a list made for a server works as it is. */
const ABSENT = [
  'AlwaysAdmit',
  'AlwaysDeny',
  'AlwaysPullImages',
  'CertificateApproval',
  'CertificateSigning',
  'CertificateSubjectRestriction',
  'ClusterTrustBundleAttest',
  'DenyServiceExternalIPs',
  'EventRateLimit',
  'ExtendedResourceToleration',
  'ImagePolicyWebhook',
  'LimitPodHardAntiAffinityTopology',
  'NamespaceAutoProvision',
  'NamespaceExists',
  'NodeDeclaredFeatureValidator',
  'NodeRestriction',
  'OwnerReferencesPermissionEnforcement',
  'PodNodeSelector',
  'PodTolerationRestriction',
  'PodTopologyLabels',
  'ResourceQuota',
];

export function enabledPlugins(disabled: readonly string[] = []): Plugin[] {
  if (!Array.isArray(disabled)) {
    throw new UsageError(`"disableAdmissionPlugins" must be a list of names, not ${typeOf(disabled)}`);
  }
  const known = [...PLUGINS.map(({ name }) => name), ...ABSENT];
  for (const name of disabled as unknown[]) {
    if (known.includes(name as string)) continue;
    throw new UsageError(`unknown admission plugin ${show(name)}${didYouMean(closest(String(name), known))}`);
  }
  return PLUGINS.filter(({ name }) => !disabled.includes(name));
}
