/** `kubeshape/pulumi`: objects as the resources of `@pulumi/kubernetes` take them. */
import type { IntOrStringField } from '#generated/int-or-string';
import { isObject, mapMembers } from '../checks/objects.js';
import { QUANTITIES } from '../generated/quantities.js';
import type { TypeMeta } from '../run/kind-facts.js';

type Narrowed<T> = string | number extends T ? (unknown extends T ? T : Exclude<T, number>) : WithTextQuantities<T>;

/** A type in which every quantity is a string. */
export type WithTextQuantities<T> = T extends string | number | boolean | null | undefined
  ? T
  : { [K in keyof T]: K extends IntOrStringField ? T[K] : Narrowed<T[K]> };

/** A copy of a manifest or patch in which every quantity is a string, since Pulumi takes no number for one. */
export function toPulumi<T extends TypeMeta>(object: T): WithTextQuantities<T> {
  return withText(object, `${object.apiVersion} ${object.kind}`) as WithTextQuantities<T>;
}

function withText(value: unknown, content: string): unknown {
  if (content === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (content.startsWith('*')) return mapMembers(value, (member) => withText(member, content.slice(1)));
  const fields = QUANTITIES[content];
  if (!fields || !isObject(value)) return value;
  return mapMembers(value, (member, name) => (Object.hasOwn(fields, name) ? withText(member, fields[name]!) : member));
}
