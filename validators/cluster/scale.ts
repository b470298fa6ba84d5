/** The `scale` subresource: an object's replicas, as a `Scale`. */
import type { LabelSelector } from 'kubeshape/input/meta/v1';
import { deepCopy, edit, type Fields, isObject, own, valueAt } from '../core/values.js';
import type { ManagerEntry } from './managed-fields/managers.js';
import { builtIn } from './registry.js';
import type { Resource } from './resource.js';
import { formatLabelSelector } from './selectors.js';
import type { Stored } from './store.js';

export const SCALE = builtIn('autoscaling/v1', 'Scale');

const BUILT_IN_PATHS = {
  specReplicasPath: '.spec.replicas',
  statusReplicasPath: '.status.replicas',
  labelSelectorPath: '.spec.selector',
};

const pathsOf = ({ view }: Resource): Partial<typeof BUILT_IN_PATHS> => view.definition!.scale ?? BUILT_IN_PATHS;

const keysOf = (path: string): string[] => path.slice(1).split('.');

const at = (object: Stored, path: string | undefined): unknown => path && valueAt(object, keysOf(path));

/** As a Scale has them, which leaves out 0. */
export const replicasOf = (object: Stored, resource: Resource): number | undefined =>
  (at(object, pathsOf(resource).specReplicasPath) as number | undefined) || undefined;

/** A Scale has only the managers that own the replicas. */
export function hasScaleManager(entries: readonly ManagerEntry[], resource: Resource): boolean {
  const members = keysOf(pathsOf(resource).specReplicasPath!).map((key) => `f:${key}`);
  return entries.some(({ fieldsV1 }) => valueAt(fieldsV1, members));
}

export function scaleOf(object: Stored, resource: Resource): Stored {
  const { statusReplicasPath, labelSelectorPath } = pathsOf(resource);
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  const selector = at(object, labelSelectorPath);
  // The selector of a ReplicationController is a plain map of labels.
  const labelSelector = (
    resource.kind === 'ReplicationController' ? { matchLabels: selector } : selector
  ) as LabelSelector;
  return deepCopy({
    apiVersion: SCALE.apiVersion,
    kind: SCALE.kind,
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp } as Stored['metadata'],
    spec: { replicas: replicasOf(object, resource) },
    status: {
      replicas: at(object, statusReplicasPath) ?? 0,
      selector: (isObject(selector) ? formatLabelSelector(labelSelector) : selector) || undefined,
    },
  });
}

/** The object as the managers of its Scale see it. To scale to 0 removes the field, and then nobody owns it. */
export const withoutZeroReplicas = (object: Stored, resource: Resource): Fields =>
  withReplicas(object, replicasOf(object, resource), resource);

export function withReplicas(object: Fields, replicas: number | undefined, resource: Resource): Fields {
  const set = (holder: unknown, [key, ...rest]: string[]): unknown => {
    const fields = isObject(holder) ? holder : {};
    return key === undefined ? replicas : edit(fields, fields, key, set(own(fields, key), rest));
  };
  return set(object, keysOf(pathsOf(resource).specReplicasPath!)) as Fields;
}
