/** Holds Pods to the Pod Security levels that their Namespace's labels name, and warns of workloads. */
import { meetsPodSecurity } from '../../api/pod-security/admission.js';
import { counted, show } from '../../core/wording.js';
import { NAMESPACES, PODS } from '../registry.js';
import type { Stored } from '../store.js';
import type { Write } from '../write.js';
import type { Plugin } from './plugin.js';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

function validate(write: Write): void {
  const { object, old, request, resource, namespace, storage, run } = write;
  if (request.subresource && request.subresource !== 'ephemeralcontainers') return;
  if (resource === NAMESPACES) return warnOfExistingPods(write);
  if (namespace) meetsPodSecurity(object, run, storage.get(NAMESPACES, '', namespace)?.metadata.labels, old?.object);
}

/** A new level evicts nothing. People try it with a dry run, to learn which Pods could not be created again. */
function warnOfExistingPods({ object, old, storage, run }: Write): void {
  const { name, labels } = object.metadata;
  const isChanged = (label: string): boolean => labels?.[label] !== old?.object.metadata.labels?.[label];
  if (!old || ![ENFORCE, `${ENFORCE}-version`].some(isChanged)) return;
  function violates(pod: Stored): boolean {
    const trial = run.trial();
    meetsPodSecurity(pod, trial, labels);
    return trial.faults.length > 0;
  }
  const pods = storage.list(PODS, name).filter(violates);
  if (pods.length === 0) return;
  const message = `would refuse ${counted(pods.length, 'Pod')} that the namespace holds, such as ${show(pods[0]!.metadata.name)}`;
  run.warn(['metadata', 'labels', ENFORCE], 'pod-security', message);
}

export const podSecurity: Plugin = { name: 'PodSecurity', operations: ['CREATE', 'UPDATE'], validate };
