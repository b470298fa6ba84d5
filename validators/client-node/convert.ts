/** Converts between the wire form of an object and the client's. */

import { toIssue } from '../core/findings.js';
import type { Issue, PathKey } from '../core/issue.js';
import { definedIn, type Fields, isObject, mapMembers } from '../core/values.js';
import { closest, didYouMean } from '../core/wording.js';
import { LAYOUT } from '../generated/client-layout.js';
import { type Content, clientName } from './layout.js';
import { ExactDate, timeText } from './times.js';

export function dropped(steps: PathKey[], advice = ''): Issue {
  return toIssue({
    steps,
    code: 'unknown-field',
    message: `would be dropped by the client, which does not know it${advice}`,
  });
}

/** Adds an issue to `lost` for each field that the client does not know. */
export function asModel(value: unknown, content: Content, path: PathKey[], lost: Issue[]): unknown {
  if (content === '') return value;
  if (content.startsWith('*'))
    return mapMembers(value, (member, key) => asModel(member, content.slice(1), [...path, key], lost));
  if (content === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (content === 'time' || content === 'micro') {
    const text = value instanceof Date ? timeText(value, content === 'micro') : value;
    return typeof text === 'string' ? new ExactDate(text, content === 'micro') : text;
  }
  if (!isObject(value)) return value;
  const fields = LAYOUT.definitions[content]!;
  const model: Fields = {};
  let renamed = false;
  for (const [name, member] of definedIn(value)) {
    if (Object.hasOwn(fields, name)) model[clientName(name)] = asModel(member, fields[name]!, [...path, name], lost);
    else lost.push(dropped([...path, name], didYouMean(closest(name, Object.keys(fields)))));
    renamed ||= clientName(name) !== name;
  }
  // The client's patch methods send a body as it is, without giving its fields their wire names back.
  return renamed ? Object.defineProperty(model, 'toJSON', { value: () => asWire(model, content) }) : model;
}

/** Takes either form, since a watch hands over the wire form and a list the client's. */
export function asWire(value: unknown, content: Content): unknown {
  if (value instanceof Date) return timeText(value, content === 'micro');
  if (content.startsWith('*')) return mapMembers(value, (member) => asWire(member, content.slice(1)));
  const fields = LAYOUT.definitions[content];
  if (!fields || !isObject(value)) return value;
  const members = definedIn(value).map(([key, member]) => {
    const name = Object.hasOwn(fields, key) ? key : Object.keys(fields).find((field) => clientName(field) === key);
    return name === undefined ? [key, member] : [name, asWire(member, fields[name]!)];
  });
  return Object.fromEntries(members);
}
