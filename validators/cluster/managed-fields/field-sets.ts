/** Sets of fields in an object, in the form in which `managedFields` has them. They are never changed once made. */
import type { Fields } from '../../core/values.js';

/**
 * By member: `f:name` for a field, `k:{"name":"web"}` or `v:"web"` for an item. A field is in the set if its own
 * set is empty or has the key `.`. The empty set of fields is `undefined`.
 */
export interface FieldSet {
  [member: string]: FieldSet;
}

export const SELF = '.';
/** A field, with nothing below it. */
export const LEAF: FieldSet = {};

export function isEmpty(object: Fields): boolean {
  for (const _ in object) return false;
  return true;
}

export const hasSelf = (set: FieldSet): boolean => SELF in set || isEmpty(set);

/** Completes a set of which the members have just been gathered. */
export function withSelf(members: FieldSet | undefined, isIn: boolean): FieldSet | undefined {
  if (members && isIn) members[SELF] = LEAF;
  return members ?? (isIn ? LEAF : undefined);
}

type Operation = (a: FieldSet | undefined, b: FieldSet | undefined) => FieldSet | undefined;

function operation(keeps: (inA: boolean, inB: boolean) => boolean): Operation {
  return function combine(a, b) {
    if (!a || !b) return keeps(!!a, !!b) ? (a ?? b) : undefined;
    let members: FieldSet | undefined;
    for (const name in a) {
      const member = name === SELF ? undefined : combine(a[name], b[name]);
      if (member) (members ??= {})[name] = member;
    }
    if (keeps(false, true)) for (const name in b) if (name !== SELF && !a[name]) (members ??= {})[name] = b[name]!;
    return withSelf(members, keeps(hasSelf(a), hasSelf(b)));
  };
}

export const union = /* @__PURE__ */ operation((inA, inB) => inA || inB);
export const intersection = /* @__PURE__ */ operation((inA, inB) => inA && inB);
export const difference = /* @__PURE__ */ operation((inA, inB) => inA && !inB);

/** The set without a field and all below it. */
export function omit(set: FieldSet | undefined, [field, ...rest]: readonly string[]): FieldSet | undefined {
  const name = `f:${field}`;
  if (!set?.[name]) return set;
  const { [name]: member, [SELF]: self, ...others } = set;
  const remainder = rest.length > 0 ? omit(member, rest) : undefined;
  if (remainder) others[name] = remainder;
  return withSelf(isEmpty(others) ? undefined : others, !!self);
}

/** The members on the way to each field in the set. */
export function pathsIn(set: FieldSet | undefined): string[][] {
  return Object.entries(set ?? {}).flatMap(([name, member]) => {
    if (name === SELF) return [];
    return [...(hasSelf(member) ? [[name]] : []), ...pathsIn(member).map((rest) => [name, ...rest])];
  });
}
