/** What the controls of the Pod Security Standards are made of. */
import type { Container, PodSecurityContext, PodSpec, SecurityContext } from 'kubeshape/input/core/v1';
import type { Report, Where } from '../../core/report.js';

/** A pod being held to one version of a level. */
export interface Inspection {
  readonly spec: PodSpec;
  readonly annotations: Readonly<Record<string, string>>;
  /** Of the standard, as a minor release. */
  readonly version: number;
  /** Notes a violation, relative to where the `Report` stands. `demand` continues the field's name. */
  readonly violates: (where: Where, demand: string) => void;
}

/** `at` is on the Pod or the template. */
export type Control = (pod: Inspection, at: Report) => void;

type PartControl<T> = (part: T, pod: Inspection, at: Report) => void;

export function ofSpec(control: PartControl<PodSpec>): Control {
  return (pod, at) => at.in('spec', pod.spec, (spec) => control(spec, pod, at));
}

export function ofContainers(control: PartControl<Container>): Control {
  return ofSpec((spec, pod, at) => {
    for (const list of ['initContainers', 'containers', 'ephemeralContainers'] as const) {
      at.each<Container>(list, spec[list], (container) => control(container, pod, at));
    }
  });
}

/** Of each container's security context, which is empty where it has none. */
export function ofContainerContexts(control: PartControl<SecurityContext>): Control {
  return ofContainers(({ securityContext = {} }, pod, at) => {
    at.in('securityContext', securityContext, (context) => control(context, pod, at));
  });
}

/** Of the pod's security context and of each container's. */
export function ofContexts(control: PartControl<PodSecurityContext | SecurityContext>): Control {
  const ofPodContext = ofSpec(({ securityContext }, pod, at) => {
    at.in('securityContext', securityContext, (context) => control(context, pod, at));
  });
  return (pod, at) => {
    ofPodContext(pod, at);
    ofContainerContexts(control)(pod, at);
  };
}

/** Whether the pod's root is not the node's, and that counts: from version 1.35, and before that by a gate. */
export function hasOwnUsers({ spec, version }: Inspection, at: Report): boolean {
  if (spec.hostUsers !== false) return false;
  return at.minor >= 35 ? version >= 35 : at.enabled('UserNamespacesPodSecurityStandards');
}
