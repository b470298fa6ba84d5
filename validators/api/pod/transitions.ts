/** A Pod is all but immutable. These are the few ways in which it can change. */
import type { Pod, PodSpec } from 'kubeshape/input/core/v1';
import { entry, type Report } from '../../core/report.js';
import { changedWrongly, same, unchanged, unchangedBut } from '../meta/updates.js';

const FIXED_ANNOTATION = /^container\.apparmor\.security\.beta\.kubernetes\.io\/|^kubernetes\.io\/config\.mirror$/;

export function fixedAnnotationsStay({ metadata }: Pod, old: Pod, at: Report): void {
  const [now = {}, was = {}] = [metadata.annotations, old.metadata.annotations];
  for (const key of Object.keys({ ...now, ...was }).filter((one) => FIXED_ANNOTATION.test(one))) {
    unchanged(['metadata', 'annotations', entry(key)], now[key], was[key], at);
  }
}

export function specStays({ spec }: Pod, { spec: old }: Pod, at: Report): void {
  const placing = old.schedulingGates?.length && at.minor >= 27 ? (['nodeSelector', 'affinity'] as const) : [];
  const withoutImages = (pod: PodSpec): PodSpec => ({
    ...pod,
    containers: pod.containers?.map(({ image: _, ...rest }) => rest) as PodSpec['containers'],
    initContainers: pod.initContainers?.map(({ image: _, ...rest }) => rest) as PodSpec['containers'],
  });
  const mutable = ['activeDeadlineSeconds', 'tolerations', 'schedulingGates', ...placing] as const;
  unchangedBut(mutable, 'spec', withoutImages(spec), withoutImages(old), at);
  at.in('spec', spec, onlyTightens, old);
  if (placing.length > 0) at.in('spec', spec, placementOnlyNarrows, old);
}

function onlyTightens(spec: PodSpec, at: Report, old: PodSpec): void {
  if ((spec.activeDeadlineSeconds ?? Infinity) > (old.activeDeadlineSeconds ?? Infinity)) {
    changedWrongly('activeDeadlineSeconds', 'can only be shortened', old.activeDeadlineSeconds, at);
  }
  const kept = (spec.tolerations ?? []).map((one) => ({ ...one, tolerationSeconds: 0 }));
  if (old.tolerations?.some((one) => !kept.some((other) => same(other, { ...one, tolerationSeconds: 0 })))) {
    changedWrongly('tolerations', 'can only gain items, or other `tolerationSeconds`', old.tolerations, at);
  }
  if (spec.schedulingGates?.some(({ name }) => !old.schedulingGates?.some((gate) => gate.name === name))) {
    changedWrongly('schedulingGates', 'can only lose items', old.schedulingGates, at);
  }
}

/** Until its last gate is lifted, a Pod can be given fewer nodes to choose from. */
function placementOnlyNarrows({ nodeSelector, affinity }: PodSpec, at: Report, old: PodSpec): void {
  for (const [key, value] of Object.entries(old.nodeSelector ?? {})) {
    unchanged(['nodeSelector', entry(key)], nodeSelector?.[key], value, at, 'once it is set');
  }
  unchangedBut(['nodeAffinity'], 'affinity', affinity ?? {}, old.affinity ?? {}, at);
  const [terms = [], were = []] = [affinity, old.affinity].map(
    (one) => one?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms,
  );
  const areExtended = were.every((term, i) =>
    (['matchExpressions', 'matchFields'] as const).every((list) =>
      same(terms[i]?.[list]?.slice(0, term[list]?.length ?? 0), term[list]),
    ),
  );
  if (were.length > 0 && !(terms.length === were.length && areExtended)) {
    changedWrongly(['affinity', 'nodeAffinity'], 'can only add requirements to the terms that it has', were, at);
  }
}
