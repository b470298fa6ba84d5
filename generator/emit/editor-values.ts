/** A value's published schema, with what TypeBox could not check and the `null` that a manifest may have. */
import type { Format } from '../../validators/core/format.js';
import { holds, type Limits } from '../../validators/core/limits.js';
import type { Server } from '../../validators/core/target.js';
import type { Fields } from '../../validators/core/values.js';
import { type Node, type View, viewOf } from '../../validators/model/node.js';

export const keyOf = (id: string): string => id.replace('/', '.');
export const reference = (id: string): Node => ({ $ref: `#/definitions/${keyOf(id)}` });

/** yaml-language-server shows a `patternErrorMessage` in place of the pattern. */
export const mustBe = ({ expected }: Format, part = ''): string => `Must be ${part}${expected}.`;

export const formatted = (format: Format): Node => ({
  maxLength: format.maxLength,
  pattern: format.pattern?.source,
  patternErrorMessage: format.pattern && mustBe(format),
});

/** A value that `mayBeNull` is one whose `null` the server reads as if the value were not there. */
export function valueSchema(node: Node, server: Server, mayBeNull: boolean): Fields {
  const view = viewOf(node);
  const takesNull = mayBeNull || !!view.nullable;
  if (view.discarded) return {};
  // Every definition takes `null`, so the place says where it does not.
  if (view.definition) return { ...reference(view.definition.id), type: takesNull ? undefined : 'object' };

  const limits: Limits = Object.assign({}, ...(view.limits ?? []).filter((when) => holds(when, server)));
  // An editor words a fault better for an `enum` than for a union of constants.
  if (view.enum) {
    const zero = view.zeroIsUnset && mayBeNull && view.type === 'string' ? [''] : [];
    return { enum: [...new Set([...view.enum, ...zero, ...(takesNull ? [null] : [])])] };
  }
  if (view.anyOf && !view.format) {
    const members = view.anyOf.map((member) => valueSchema(member, server, false));
    return { anyOf: takesNull ? [...members, { type: 'null' }] : members };
  }

  // The keywords of one JSON type pass over the others, so those of a string and a number can stand side by side.
  const members = (node.anyOf ?? [node]).filter(({ type }) => type !== 'null');
  const types = members.flatMap(({ type }) => type ?? []);
  return {
    ...(Object.assign({}, ...members) as Node),
    type: types.length === 0 ? undefined : takesNull ? [...types, 'null'] : types,
    ...(limits.format?.pattern && { patternErrorMessage: mustBe(limits.format) }),
    ...(limits.keys && { propertyNames: formatted(limits.keys) }),
    ...(view.items && { items: valueSchema(view.items, server, false) }),
    ...(view.values && { properties: undefined, additionalProperties: valueSchema(view.values, server, true) }),
    ...customKeywords(view),
  };
}

/** What a CRD asks, and a published schema does not. A list whose keys cannot repeat cannot repeat a whole item either. */
function customKeywords({ keywords = {} }: View): Node {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, unique } = keywords;
  return {
    ...(exclusiveMinimum && { exclusiveMinimum: minimum }),
    ...(exclusiveMaximum && { exclusiveMaximum: maximum }),
    ...(unique && { uniqueItems: true }),
  };
}
