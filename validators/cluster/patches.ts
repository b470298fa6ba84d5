/** The patches that need no field manager to be understood. Each gives a whole object, to replace the live one with. */

import { applyPatch, type Operation, Pointer } from 'rfc6902';
import { REQUEST_BYTES } from '../core/limits.js';
import type { Report } from '../core/report.js';
import { deepCopy, definedIn, type Fields, isObject, own } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import type { View } from '../model/node.js';
import { strategicMerge } from './strategic-merge.js';

type Patcher = (live: Fields, body: unknown, view: View, at: Report) => unknown;

export const PATCHERS = {
  strategic: (live, body, view, at) => isPatchObject(body, at) && strategicMerge(live, body, view, at),
  merge: (live, body, _view, at) => isPatchObject(body, at) && mergePatch(live, body),
  json: jsonPatch,
} satisfies Record<string, Patcher>;

/** The server's JSON merge patch departs from the standard: it drops the null fields of the objects inside a list too. */
function mergePatch(live: unknown, patch: unknown): unknown {
  if (Array.isArray(patch)) return patch.map((item) => mergePatch(undefined, item));
  if (!isObject(patch)) return patch;
  const fields = new Map(isObject(live) ? definedIn(live) : []);
  for (const [key, value] of definedIn(patch)) {
    if (value === null) fields.delete(key);
    else fields.set(key, mergePatch(fields.get(key), value));
  }
  return Object.fromEntries(fields);
}

function isPatchObject(body: unknown, at: Report): body is Fields {
  if (!isObject(body)) at.refuse([], 'type', `a merge patch must be an object, not ${typeOf(body)}`);
  return isObject(body);
}

const MISSING = { name: 'MissingError' };
const MOST_OPERATIONS = 10_000;
const OPERATIONS = ['add', 'copy', 'move', 'remove', 'replace', 'test'];
/** The library steps over these keys, which would make the pointer mean another place. */
const UNREACHABLE = /\/__proto__(?:\/|$)|\/(?:constructor|prototype)\//;

/** The path of an issue leads into the list of operations. */
function jsonPatch(live: Fields, body: unknown, _view: View, at: Report): unknown {
  if (!Array.isArray(body)) return at.refuse([], 'type', `a JSON patch must be a list, not ${typeOf(body)}`);
  if (body.length > MOST_OPERATIONS) return at.refuse([], 'too-large', `has over ${MOST_OPERATIONS} operations`);
  // The library cannot replace a root, so the object stands one level down.
  const root = { object: deepCopy(live) };
  let copied = 0;
  for (const [i, given] of body.entries()) {
    const { op, path, from = '', value = null } = isObject(given) ? given : ({} as Fields);
    if (!at.oneOf([i, 'op'], op as string, OPERATIONS)) return undefined;
    if (!isPointer(path, [i, 'path'], at) || !isPointer(from, [i, 'from'], at)) return undefined;
    const source = op === 'copy' || op === 'move' ? resolved(from, root) : '';
    // A move takes its value out before it looks for the place.
    const shift =
      op === 'move' && source?.replace(/[^/]*$/, '') === resolved(path, root, 1)?.replace(/[^/]*$/, '') ? 0 : 1;
    const target = resolved(path, root, op === 'add' || op === 'copy' ? 1 : op === 'move' ? shift : undefined);
    if (op === 'copy') copied += JSON.stringify(valueAt(root, source ?? '') ?? null).length;
    if (copied > REQUEST_BYTES) return at.refuse(i, 'too-large', 'copies more than 3 MiB in all');
    const operation = { op, path: target, from: source, value } as Operation;
    const [error] =
      target === undefined || source === undefined ? [MISSING] : applyPatch(root, [allowingAbsence(operation, root)]);
    if (error?.name === 'TestError') {
      return at.refuse(i, 'conflict', 'the value at its path is another', {
        revealing: `the value at ${show(path)} is another`,
      });
    }
    if (error) {
      const revealing = `the object has nothing at ${show(source === undefined ? from : path)} to ${String(op)}`;
      return at.refuse(i, 'not-found', `the object has nothing there to ${String(op)}`, { revealing });
    }
  }
  return root.object;
}

function isPointer(pointer: unknown, where: [number, string], at: Report): pointer is string {
  const isWellFormed = typeof pointer === 'string' && /^(?:\/|$)/.test(pointer);
  if (!isWellFormed) at.refuse(where, 'format', 'must be a JSON pointer such as "/spec/replicas"');
  else if (UNREACHABLE.test(pointer)) at.refuse(where, 'unchecked', 'cannot be followed here; use a merge patch');
  return isWellFormed && !UNREACHABLE.test(pointer);
}

const valueAt = (root: Fields, pointer: string): unknown => Pointer.fromJSON(pointer).get(root);

/**
 * A pointer into the root with its list indexes as the library takes them, or nothing if one of them is out of range.
 * The server reads any whole number as an index, and counts a negative one from the end. Where an item is inserted,
 * `room` is by how much its list grows, and the last index may be `-`.
 */
function resolved(pointer: string, root: Fields, room?: number): string | undefined {
  const tokens = Pointer.fromJSON(`/object${pointer}`).tokens;
  let value: unknown = root;
  for (const [depth, token] of [...tokens.entries()].slice(1)) {
    if (Array.isArray(value)) {
      const isInsertion = room !== undefined && depth === tokens.length - 1;
      const length = value.length + (isInsertion ? room : 0);
      const given = isInsertion && token === '-' ? -1 : /^[+-]?\d+$/.test(token) ? Number(token) : Infinity;
      if (given >= length || given < -length) return undefined;
      tokens[depth] = String(given < 0 ? length + given : given);
    }
    value = typeof value === 'object' && value !== null ? own(value as Fields, tokens[depth]!) : undefined;
  }
  return new Pointer(tokens).toString();
}

/** The server departs from the standard: it takes a missing field for `null`. */
function allowingAbsence(operation: Operation, root: Fields): Operation {
  const above = operation.path.replace(/\/[^/]*$/, '');
  const parent = valueAt(root, above);
  if (!isObject(parent) || valueAt(root, operation.path) !== undefined) return operation;
  if (operation.op === 'replace') return { ...operation, op: 'add' };
  return operation.op === 'test' && operation.value === null ? { op: 'test', path: above, value: parent } : operation;
}
