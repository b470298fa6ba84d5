/** `kubeshape/pulumi`: objects as the resources of `@pulumi/kubernetes` take them. */
import type { IntOrStringField } from '#generated/int-or-string';
import { UsageError } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { isObject, mapMembers } from '../core/values.js';
import { QUANTITIES } from '../generated/quantities.js';

/** By volume source, the field that Pulumi requires and the server does not. */
const NEEDED = { projected: 'sources', scaleIO: 'secretRef' } as const;

/** What `toPulumi` makes of a type. */
export type ForPulumi<T> = T extends string | number | boolean | null | undefined
  ? T
  : { [K in keyof T]: Member<K, T[K]> };

type Member<K, T> = K extends IntOrStringField
  ? T
  : string | number extends T
    ? Exclude<T, number>
    : ForPulumi<
        K extends keyof typeof NEEDED
          ? With<T, (typeof NEEDED)[K]>
          : K extends 'volumeClaimTemplates'
            ? Anonymous<T>
            : T
      >;

type With<T, Field> = T extends object ? T & Required<Pick<T, Field & keyof T>> : T;
type Anonymous<T> = T extends (infer Claim)[] ? Omit<Claim, keyof TypeMeta | 'status'>[] : T;

/** A copy of a manifest or patch in which every quantity is a string, since Pulumi takes no number for one. */
export function toPulumi<T extends TypeMeta>(object: T): ForPulumi<T> {
  return converted(object, `${object.apiVersion} ${object.kind}`) as ForPulumi<T>;
}

function converted(value: unknown, content: string): unknown {
  if (content === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (content.startsWith('*')) return mapMembers(value, (member) => converted(member, content.slice(1)));
  const fields = QUANTITIES[content];
  if (!fields || !isObject(value)) return value;
  for (const [source, field] of Object.entries(NEEDED)) {
    // Filling it in would, in a patch, replace the live one.
    if (isObject(value[source]) && !value[source][field]) throw new UsageError(`Pulumi needs ${source}.${field}`);
  }
  // These mean nothing in a claim template, and Pulumi's types for them are narrower than the server's.
  const kept =
    content === 'core/v1.NestedPersistentVolumeClaim'
      ? { ...value, apiVersion: undefined, kind: undefined, status: undefined }
      : value;
  return mapMembers(kept, (member, name) => (Object.hasOwn(fields, name) ? converted(member, fields[name]!) : member));
}
