/** `kubeshape/pulumi`: objects as the resources of `@pulumi/kubernetes` take them. */
import type { Routes } from '#generated/pulumi-routes';
import { UsageError } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { isObject, mapMembers } from '../core/values.js';
import { ROUTES } from '../generated/pulumi.js';
import { DROPPED, NEEDED } from './differences.js';

/** What `toPulumi` makes of a type. */
export type ForPulumi<T> = T extends TypeMeta ? Converted<T, `${T['apiVersion']} ${T['kind']}`> : T;

/** Takes the same route through a type as `converted` takes through a value. */
type Converted<T, Route> = Route extends 'quantity'
  ? T extends number
    ? string
    : T
  : Route extends `*${infer Inner}`
    ? { [K in keyof T]: Converted<T[K], Inner> }
    : Route extends keyof Routes
      ? Fields<T, Route>
      : T;

type Fields<T, Id extends keyof Routes> = T extends object
  ? {
      [K in keyof T as Exclude<K, Listed<typeof DROPPED, Id>>]: K extends keyof Routes[Id]
        ? Converted<T[K], Routes[Id][K]>
        : T[K];
    } & (Id extends keyof typeof NEEDED ? Required<Pick<T, Listed<typeof NEEDED, Id> & keyof T>> : unknown)
  : T;

type Listed<Table extends Record<string, readonly string[]>, Id> = Table[Id & keyof Table][number];

/** A copy of a manifest or patch in which every quantity is a string, since Pulumi takes no number for one. */
export function toPulumi<T extends TypeMeta>(object: T): ForPulumi<T> {
  return converted(object, `${object.apiVersion} ${object.kind}`) as ForPulumi<T>;
}

const listed = (table: Record<string, readonly string[]>, id: string): readonly string[] => table[id] ?? [];

function converted(value: unknown, route: string): unknown {
  if (route === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (route.startsWith('*')) return mapMembers(value, (member) => converted(member, route.slice(1)));
  const fields = ROUTES[route];
  if (!fields || !isObject(value)) return value;
  // Filling it in would, in a patch, replace the live one.
  const missing = listed(NEEDED, route).find((name) => value[name] === undefined);
  if (missing) throw new UsageError(`Pulumi needs ${missing} in every ${route.slice(route.indexOf('.') + 1)}`);
  const kept = Object.fromEntries(Object.entries(value).filter(([name]) => !listed(DROPPED, route).includes(name)));
  return mapMembers(kept, (member, name) => (Object.hasOwn(fields, name) ? converted(member, fields[name]!) : member));
}
