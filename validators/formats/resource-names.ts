import { conforms, type Format } from '../core/format.js';
import { qualifiedName } from './names.js';

/** Whether Kubernetes itself defines the resource, as it does all without a domain or with one of its own. */
export function isNativeResource(name: string): boolean {
  return !name.includes('/') || name.includes('kubernetes.io/');
}

export function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}

/** A quota names it with "requests." in front, so that must be a qualified name too. */
export function isExtendedResource(name: string): boolean {
  return !isNativeResource(name) && !name.startsWith('requests.') && conforms(`requests.${name}`, qualifiedName);
}

export const containerResourceName: Format = {
  expected: 'cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain, such as "example.com/gpu"',
  forms: ['cpu', 'memory', 'ephemeral-storage', 'hugepages-*', '*/*'],
  test: (name) =>
    name === 'cpu' ||
    name === 'memory' ||
    name === 'ephemeral-storage' ||
    isExtendedResource(name) ||
    ((isHugePages(name) || name.includes('kubernetes.io/')) && conforms(name, qualifiedName)),
};

export const extendedResourceName: Format = {
  expected: 'a resource name with a domain other than kubernetes.io, such as "example.com/gpu"',
  forms: ['*/*'],
  test: isExtendedResource,
};

export const claimResourceName: Format = {
  expected: 'storage, or a name with a domain other than kubernetes.io',
  test: (name) => name === 'storage' || (!isNativeResource(name) && conforms(name, qualifiedName)),
};
