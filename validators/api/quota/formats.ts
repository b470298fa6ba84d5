/** The resources that quotas and limit ranges speak of. */
import { conforms, type Format } from '../../core/format.js';
import { qualifiedName } from '../../formats/names.js';
import { isExtendedResource } from '../../formats/resource-names.js';

const OBJECT_COUNTS = [
  'configmaps',
  'persistentvolumeclaims',
  'pods',
  'replicationcontrollers',
  'resourcequotas',
  'secrets',
  'services',
  'services.loadbalancers',
  'services.nodeports',
];
const AMOUNTS = [
  'cpu',
  'memory',
  'ephemeral-storage',
  'limits.cpu',
  'limits.memory',
  'limits.ephemeral-storage',
  'requests.cpu',
  'requests.memory',
  'requests.ephemeral-storage',
  'requests.storage',
];
const QUOTA_FORMS = /* @__PURE__ */ AMOUNTS.concat(OBJECT_COUNTS, 'hugepages-*', 'requests.hugepages-*', '*/*');

/** Whether a quota can name the resource without a domain. */
export function isStandardQuotaResource(name: string): boolean {
  return AMOUNTS.includes(name) || OBJECT_COUNTS.includes(name) || /^(?:requests\.)?hugepages-[^/]*$/.test(name);
}

/** Whether the resource comes only in whole units. */
export function isCounted(name: string): boolean {
  return OBJECT_COUNTS.includes(name) || isExtendedResource(name);
}

export const quotaResourceName: Format = {
  expected:
    'a standard quota such as pods, requests.cpu or limits.memory, or a name with a "/", such as "count/jobs.batch" or "requests.example.com/gpu"',
  forms: QUOTA_FORMS,
  test: (name) => conforms(name, qualifiedName) && (name.includes('/') || isStandardQuotaResource(name)),
};

export const resourceName: Format = {
  expected: 'a standard resource such as cpu, memory or storage, or a name with a domain, such as "example.com/gpu"',
  forms: /* @__PURE__ */ QUOTA_FORMS.concat('storage'),
  test: (name) => name === 'storage' || conforms(name, quotaResourceName),
};

export const limitType: Format = {
  expected: 'Container, Pod, PersistentVolumeClaim or a name with a domain, such as "example.com/Image"',
  forms: ['Container', 'Pod', 'PersistentVolumeClaim', '*/*'],
  test: (type) =>
    type.includes('/') ? conforms(type, qualifiedName) : /^(?:Container|PersistentVolumeClaim|Pod)$/.test(type),
};
