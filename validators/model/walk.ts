/** The one walker: how a node leads to the members of a value. Defaults, merging, ownership and CEL all go by it. */
import { entry, type Step } from '../core/report.js';
import { isOpen, isUnknown } from '../core/unknown.js';
import { canonical, edit, type Fields, isObject, own } from '../core/values.js';
import { storedName } from '../formats/names.js';
import { type Node, type View, viewOf } from './node.js';

/** The view that describes a value. Where the node offers several types, it is that of the value's own. */
export function viewFor(value: unknown, node: Node): View {
  const view = viewOf(node);
  const type = Array.isArray(value) ? 'array' : isObject(value) && 'object';
  const member = type && (view.members ?? view.anyOf)?.find((one) => viewOf(one).type === type);
  return member ? viewOf(member) : view;
}

export function fieldOf({ fields }: View, name: string): Node | undefined {
  return fields && Object.hasOwn(fields, name) ? fields[name] : undefined;
}

/** The node of an item, a field or an entry, if the schema says anything of it. */
export function memberOf(view: View, key: string | number): Node | undefined {
  return typeof key === 'number' ? view.items : (fieldOf(view, key) ?? view.values);
}

const UNTYPED: View = {};

/** The view of an item, a field or an entry. Where the schema says nothing of it, an object is merged and a list replaced. */
export function viewOfMember(view: View, key: string, member: unknown): View {
  const node = view.items ?? memberOf(view, key);
  return node ? viewFor(member, node) : UNTYPED;
}

/** How a path names a member. */
export function stepTo(view: View, key: string | number): Step {
  return typeof key === 'string' && view.values && !fieldOf(view, key) ? entry(key) : key;
}

/** A value with each member changed that the node describes, and `undefined` ones removed. Only what changes is copied. */
export function changeMembers(
  value: unknown,
  view: View,
  change: (member: unknown, node: Node, key: string | number) => unknown,
): unknown {
  if (Array.isArray(value) && view.items) {
    const items = value.map((item: unknown, i) => change(item, view.items!, i));
    return items.every((item, i) => item === value[i]) ? value : items.filter((item) => item !== undefined);
  }
  if (!isObject(value)) return value;
  let current = value;
  for (const key in value) {
    const node = memberOf(view, key);
    const member = node && value[key] !== undefined ? change(value[key], node, key) : value[key];
    if (member !== value[key]) current = edit(value, current, key, member);
  }
  return current;
}

/** A test of whether something holds of a node or of one below it. It remembers its answers. */
export function anywhere(test: (view: View) => unknown): (node: Node) => boolean {
  const answers = new WeakMap<Node, boolean>();
  return function holds(node): boolean {
    let answer = answers.get(node);
    if (answer !== undefined) return answer;
    // A node within itself adds nothing.
    answers.set(node, false);
    const view = viewOf(node);
    const { items, values, fields = {}, members = [], definition } = view;
    answer =
      !!test(view) ||
      [items, values, definition?.identity, ...members, ...Object.values(fields)].some((one) => one && holds(one));
    answers.set(node, answer);
    return answer;
  };
}

export const hasValidations: (node: Node) => boolean = /* @__PURE__ */ anywhere((view) => view.validations);

const hasDefaults = /* @__PURE__ */ anywhere((view) => view.default !== undefined || view.definition?.kind);

/** A member of a custom resource, or the default that takes the place of an absent one and of a `null` that is not allowed. */
export function orDefault(value: unknown, view: View): unknown {
  const isAbsent = value === undefined || (value === null && (!view.nullable || view.nullIsDefault));
  return isAbsent && !view.discarded ? (view.default ?? value) : value;
}

/** A part of a custom resource as the server validates it: with the defaults that its schema states. */
export function withDefaults(given: unknown, node: Node): unknown {
  if (!hasDefaults(node)) return given;
  const value = orDefault(given, viewOf(node));
  const view = viewFor(value, node);
  const filled = changeMembers(value, view, withDefaults);
  if (!isObject(filled)) return filled;
  let current = filled;
  for (const name in view.fields) {
    const fallback = own(filled, name) === undefined ? withDefaults(undefined, view.fields[name]!) : undefined;
    if (fallback !== undefined && !isOpen(filled)) current = edit(filled, current, name, fallback);
  }
  return view.definition?.kind ? withName(current) : current;
}

/** By the time that the server validates, it has generated a name. */
export function withName(resource: Fields): Fields {
  const { metadata } = resource;
  if (!isObject(metadata) || metadata['name'] || !metadata['generateName']) return resource;
  const { generateName } = metadata;
  return {
    ...resource,
    metadata: { ...metadata, name: isUnknown(generateName) ? generateName : storedName(metadata) },
  };
}

/** What tells an item of a list with `listKeys` from the others, once it is defaulted. */
export function identityOf(given: unknown, { listKeys = [], items }: View): string {
  if (listKeys.length === 0) return canonical(withDefaults(given, items!));
  const view = viewOf(items!);
  const item = orDefault(given, view);
  const keyOf = (name: string): unknown => {
    const [field, key] = [fieldOf(view, name), isObject(item) ? own(item, name) : undefined];
    return field ? orDefault(key, viewOf(field)) : key;
  };
  return JSON.stringify(listKeys.map(keyOf));
}
