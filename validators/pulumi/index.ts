/** `kubeshape/pulumi`: objects as the resources of `@pulumi/kubernetes` take them. */
import type { IntOrStringField } from '#generated/int-or-string';
import { isObject, mapMembers } from '../checks/objects.js';
import { QUANTITIES } from '../generated/quantities.js';
import { UsageError } from '../run/issue.js';
import type { TypeMeta } from '../run/kind-facts.js';

/** What `toPulumi` makes of a type. */
export type ForPulumi<T> = T extends string | number | boolean | null | undefined
  ? T
  : { [K in keyof T]: Member<K, T[K]> };

type Member<K, T> = K extends IntOrStringField
  ? T
  : string | number extends T
    ? Exclude<T, number>
    : ForPulumi<K extends 'projected' ? WithSources<T> : K extends 'volumeClaimTemplates' ? Anonymous<T> : T>;

type WithSources<T> = T extends { sources?: infer Sources } ? Omit<T, 'sources'> & { sources: Sources } : T;
type Anonymous<T> = T extends (infer Claim)[] ? Omit<Claim, keyof TypeMeta>[] : T;

/** A copy of a manifest or patch in which every quantity is a string, since Pulumi takes no number for one. */
export function toPulumi<T extends TypeMeta>(object: T): ForPulumi<T> {
  return converted(object, `${object.apiVersion} ${object.kind}`) as ForPulumi<T>;
}

function converted(value: unknown, content: string): unknown {
  if (content === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (content.startsWith('*')) return mapMembers(value, (member) => converted(member, content.slice(1)));
  const fields = QUANTITIES[content];
  if (!fields || !isObject(value)) return value;
  // An empty list in its place would, in a patch, remove the live sources.
  if (content === 'core/v1.ProjectedVolumeSource' && !value['sources'])
    throw new UsageError('Pulumi needs the sources of a projected volume');
  // The server ignores what a claim template says that it is, and Pulumi takes only the literals.
  const kept =
    content === 'core/v1.NestedPersistentVolumeClaim' ? { ...value, apiVersion: undefined, kind: undefined } : value;
  return mapMembers(kept, (member, name) => (Object.hasOwn(fields, name) ? converted(member, fields[name]!) : member));
}
