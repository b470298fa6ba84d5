/** The two ways in which a running Pod can change beyond a plain update: it can be resized, and gain ephemeral containers. */
import type { Container, EphemeralContainer, Pod as PodInput, PodSpec } from 'kubeshape/input/core/v1';
import type { PodStatus } from 'kubeshape/output/core/v1';
import { entry, type Report } from '../../core/report.js';
import { deepCopy } from '../../core/values.js';
import { compareQuantities } from '../../go/quantity.js';
import type { RequestContext, UpdateStrategy } from '../../model/strategy.js';
import { changedWrongly, same, unchanged } from '../meta/updates.js';
import { MIRROR } from './annotations.js';
import { containersOf } from './defaults.js';
import { qosClassOf } from './qos.js';

type Pod = PodInput & { status: PodStatus };

const LISTS = ['containers', 'initContainers'] as const;

function isNoMirror({ metadata }: Pod, _old: Pod, at: Report): void {
  if (metadata.annotations?.[MIRROR] !== undefined)
    at.forbidden([], 'is a mirror pod, which only its kubelet can change');
}

/** Of a container's fields, those that make it a part of the Pod's service. */
const NOT_EPHEMERAL = [
  'ports',
  'resizePolicy',
  'restartPolicy',
  'restartPolicyRules',
  'livenessProbe',
  'readinessProbe',
  'startupProbe',
  'lifecycle',
];

function ephemeralContainersFit({ spec }: Pod, old: Pod, at: Report): void {
  const { ephemeralContainers: containers = [] } = spec;
  const targets = new Set(containersOf(spec).map(({ name }) => name));
  const volumes = new Set(spec.volumes?.map(({ name }) => name));
  const names = new Set(targets);
  function fits(container: EphemeralContainer): void {
    const { name, image, targetContainerName: target, resources = {}, volumeMounts } = container;
    if (names.size === names.add(name).size) at.duplicate('name', name);
    if (!image) at.required('image');
    if (target && !targets.has(target)) at.notFound('targetContainerName', 'container', target, targets);
    const forbidden = Object.keys(container).filter((field) => NOT_EPHEMERAL.includes(field));
    if (Object.keys(resources).length > 0) forbidden.push('resources');
    for (const field of forbidden) at.forbidden(field, 'cannot be set on an ephemeral container');
    at.each('volumeMounts', volumeMounts, (mount) => {
      if (!volumes.has(mount.name)) at.notFound('name', 'volume', mount.name, volumes);
      if (mount.subPath ?? mount.subPathExpr) at.forbidden([], 'cannot have a subpath in an ephemeral container');
    });
  }
  at.in('spec', spec, () => at.each('ephemeralContainers', containers, fits));
  for (const was of old.spec.ephemeralContainers ?? []) {
    if (containers.some((container) => same(container, was))) continue;
    changedWrongly(['spec', 'ephemeralContainers'], 'can only gain items', old.spec.ephemeralContainers, at);
  }
}

export const EPHEMERAL_CONTAINERS: UpdateStrategy<Pod> = {
  since: 23,
  resetFields: ['status'],
  prepareForUpdate(pod, old) {
    Object.assign(pod, deepCopy(old), {
      spec: { ...deepCopy(old.spec), ephemeralContainers: pod.spec.ephemeralContainers },
    });
  },
  allowsOnUpdate: (path) => path.join('.') === 'spec.ephemeralContainers',
  validateUpdate: [isNoMirror, ephemeralContainersFit],
};

/** Takes the resources and the resize policies from the request, and all else from the old Pod. */
function keepAllButResources(pod: Pod, old: Pod, { enabled }: RequestContext): void {
  const spec: PodSpec = deepCopy(old.spec);
  if (enabled('InPlacePodLevelResourcesVerticalScaling')) spec.resources = pod.spec.resources;
  for (const list of LISTS) {
    const [given = [], kept = []] = [pod.spec[list], spec[list]];
    const areSame = given.length === kept.length && given.every(({ name }, i) => name === kept[i]!.name);
    if (!areSame) return;
    kept.forEach((container, i) =>
      Object.assign(container, { resources: given[i]!.resources, resizePolicy: given[i]!.resizePolicy }),
    );
  }
  Object.assign(pod, deepCopy(old), { spec });
}

function canBeResized({ spec }: Pod, old: Pod, at: Report): void {
  if (old.spec.os?.name === 'windows') at.forbidden([], 'is a Windows pod, which cannot be resized');
  if (old.spec.resources && !at.enabled('InPlacePodLevelResourcesVerticalScaling'))
    at.forbidden(['spec', 'resources'], 'keeps the Pod from being resized');
  const running = old.status.containerStatuses?.find(({ state }) => state?.running);
  if (running && !running.resources) {
    at.forbidden([], 'runs on a node that does not report resources, and so cannot resize it');
  }
  if (qosClassOf(spec) !== qosClassOf(old.spec)) at.invalid('spec', `must keep the QoS class ${qosClassOf(old.spec)}`);
  for (const list of LISTS) {
    const [now = [], were = []] = [spec[list], old.spec[list]];
    const [names, oldNames] = [now, were].map((containers) => containers.map(({ name }) => name));
    if (!same(names, oldNames)) return unchanged(['spec', list], names, oldNames, at);
    at.in('spec', spec, () =>
      at.each(list, now, (container) => {
        const was = were[now.indexOf(container)]!;
        if (
          list === 'containers' ||
          container.restartPolicy === 'Always' ||
          at.enabled('InPlacePodVerticalScalingInitContainers')
        )
          onlyComputeChanges(container, was, at);
        else unchanged('resources', container.resources, was.resources, at, 'in an init container that is no sidecar');
      }),
    );
  }
}

function onlyComputeChanges({ resources = {}, resizePolicy }: Container, was: Container, at: Report): void {
  unchanged(['resources', 'claims'], resources.claims, was.resources?.claims, at);
  for (const side of ['requests', 'limits'] as const) {
    const [now = {}, before] = [resources[side], was.resources?.[side]];
    // The server lets a container that had no such list gain any resource.
    if (!before) continue;
    for (const name in { ...now, ...before }) {
      const where = ['resources', side, entry(name)];
      if (now[name] === undefined) changedWrongly(where, 'cannot be removed', before[name], at);
      else if (name !== 'cpu' && name !== 'memory') unchanged(where, now[name], before[name], at);
    }
  }
  const restarts = resizePolicy?.some(
    (one) => one.resourceName === 'memory' && one.restartPolicy === 'RestartContainer',
  );
  const [limit, oldLimit] = [resources.limits?.['memory'], was.resources?.limits?.['memory']];
  if (
    at.minor < 34 &&
    !restarts &&
    limit !== undefined &&
    (oldLimit === undefined || compareQuantities(limit, oldLimit) < 0)
  ) {
    changedWrongly(['resources', 'limits', entry('memory')], 'cannot be lowered without a restart', oldLimit, at);
  }
}

export const RESIZE: UpdateStrategy<Pod> = {
  since: 33,
  resetFields: ['status'],
  prepareForUpdate: keepAllButResources,
  validateUpdate: [isNoMirror, canBeResized],
};
