/** The types that a CRD's rules see, with the sizes that the estimate of their cost expects. */

import { byteLength } from '../core/format.js';
import { REQUEST_BYTES } from '../core/limits.js';
import { type Node, type View, viewOf } from '../model/node.js';
import { declaresIdentity, entriesOf, escaped, fieldsOf, isResource } from './fields.js';
import { STRING, type Type, typeOf } from './types.js';

const BYTES_PER_CHARACTER = 4;
const LONGEST_NAME = 253;

/** From these releases, the estimate heeds a string's `enum`, an int-or-string's `maxLength`, and the limit on names. */
const SIZED_ENUMS = 29;
const SIZED_UNIONS = 34;
const SIZED_NAMES = 37;

/** For each format that has a type of its own: the type, and the fewest and most bytes of its JSON. */
const FORMATS = new Map<string | undefined, [type: string, fewest: number, most: number]>([
  ['date', ['timestamp', 12, 12]],
  ['date-time', ['timestamp', 21, 32]],
  ['duration', ['duration', 3, 32]],
]);

const SCALARS: Readonly<Record<string, string>> = { boolean: 'bool', integer: 'int', number: 'double' };

const isUnion = ({ format }: View): boolean => format === 'int64-or-string';

/** A value has no type if its schema states none, and a list or a map has none if its members have none. */
function isTyped(node: Node): boolean {
  const view = viewOf(node);
  const members = view.items ?? entriesOf(view);
  return members ? isTyped(members) : isUnion(view) || view.type !== undefined;
}

function fewestBytes(node: Node): number {
  const view = viewOf(node);
  if (view.type === 'string') return FORMATS.get(view.keywords?.format)?.[1] ?? 2;
  if (view.type !== 'array' && view.type !== 'object') return view.type === 'boolean' ? 4 : 1;
  const required = (view.struct?.required ?? []).filter((key) => isTyped(view.fields![key]!));
  return required.reduce((sum, key) => sum + byteLength(key) + 4 + fewestBytes(view.fields![key]!), 2);
}

/** How many values of a schema fit in a request. */
export const mostOccurrences = (node: Node): number => Math.floor(REQUEST_BYTES / (fewestBytes(node) + 1));

/** `place` is where the schema stands, as in `.spec.ports[]`. */
export function typeAt(node: Node, place: string, minor: number): Type | undefined {
  if (!isTyped(node)) return undefined;
  const view = viewOf(node);
  const { keywords = {}, items } = view;
  const bounded = (type: Type, keyword: string, stated: number | undefined, otherwise: number): Type => ({
    ...type,
    size: Math.max(0, stated ?? Math.floor(otherwise)),
    bound: { keyword, place, stated: stated !== undefined },
  });
  const members = items ?? entriesOf(view);
  if (members) {
    const member = typeAt(members, `${place}[]`, minor)!;
    const fitting = (REQUEST_BYTES - 2) / (fewestBytes(members) + (items ? 1 : 6));
    if (items) return bounded(typeOf('list', member), 'maxItems', keywords.maxItems, fitting);
    return bounded(typeOf('map', STRING, member), 'maxProperties', keywords.maxProperties, fitting);
  }
  if (view.type === 'object') return objectAt(view, place, minor);
  if (view.type && view.type !== 'string') return typeOf(SCALARS[view.type]!);
  const text = (name: string, stated: number | undefined): Type =>
    bounded(typeOf(name), 'maxLength', stated, REQUEST_BYTES - 2);
  const bytes = keywords.maxLength && keywords.maxLength * BYTES_PER_CHARACTER;
  if (isUnion(view)) return minor >= SIZED_UNIONS ? text('dyn', bytes) : { ...typeOf('dyn'), size: REQUEST_BYTES - 2 };
  if (keywords.format === 'byte') return text('bytes', keywords.maxLength);
  const [name, , size] = FORMATS.get(keywords.format) ?? [];
  if (name) return { ...typeOf(name), size };
  const longest = view.enum?.reduce<number>((most, choice) => Math.max(most, byteLength(String(choice))), 0);
  return text('string', bytes ?? (minor >= SIZED_ENUMS ? longest : undefined));
}

function objectAt(view: View, place: string, minor: number): Type {
  const isImplied = (key: string): boolean => isResource(view) && !declaresIdentity(view) && key === 'metadata';
  const fields = (): [string, Type][] =>
    fieldsOf(view).flatMap(([key, node]) => {
      const type = isImplied(key) ? impliedMetadata(`${place}.${key}`, minor) : typeAt(node, `${place}.${key}`, minor);
      return type ? [[escaped(key), type]] : [];
    });
  let byName: Map<string, Type> | undefined;
  return {
    name: place || 'self',
    params: [],
    fields: () => (byName ??= new Map(fields())),
    hint(field) {
      if (escaped(field) !== field && byName!.has(escaped(field))) return `; it is written ${escaped(field)}`;
      return view.fields && Object.hasOwn(view.fields, field) ? ' that rules can see, since it has no type' : undefined;
    },
  };
}

function impliedMetadata(place: string, minor: number): Type {
  const text = (field: string, longest: number): [string, Type] => {
    if (minor >= SIZED_NAMES) return [field, { ...STRING, size: longest * BYTES_PER_CHARACTER }];
    const keyword = 'maxLength, with apiVersion, kind, name and generateName all declared,';
    return [
      field,
      { ...STRING, size: REQUEST_BYTES - 2, bound: { keyword, place: `${place}.${field}`, stated: false } },
    ];
  };
  const byName = new Map([text('name', LONGEST_NAME), text('generateName', LONGEST_NAME - 1)]);
  return { name: place, params: [], fields: () => byName, hint: () => ': rules see only its name and generateName' };
}
