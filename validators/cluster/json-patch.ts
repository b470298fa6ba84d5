/** The JSON patch of RFC 6902, as the server's library reads it. */
import { applyPatch, type Operation, Pointer } from 'rfc6902';
import { REQUEST_BYTES } from '../core/limits.js';
import type { Report } from '../core/report.js';
import { deepCopy, type Fields, isObject, own } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';

const MOST_OPERATIONS = 10_000;
const OPERATIONS = ['add', 'copy', 'move', 'remove', 'replace', 'test'];
/** The library steps over these keys, which would make the pointer mean another place. */
const UNREACHABLE = /\/__proto__(?:\/|$)|\/(?:constructor|prototype)\//;

/** The path of an issue leads into the list of operations. */
export function jsonPatch(live: Fields, body: unknown, at: Report): unknown {
  if (!Array.isArray(body)) return at.refuse([], 'type', `a JSON patch must be a list, not ${typeOf(body)}`);
  if (body.length > MOST_OPERATIONS) return at.refuse([], 'too-large', `has over ${MOST_OPERATIONS} operations`);
  // The library cannot replace a root, so the object stands one level down.
  const root = { object: deepCopy(live) };
  let copied = 0;
  for (const [i, given] of body.entries()) {
    const { op, path, from = '', value = null } = isObject(given) ? given : ({} as Fields);
    if (!at.oneOf([i, 'op'], op as string, OPERATIONS)) return undefined;
    if (!isPointer(path, [i, 'path'], at) || !isPointer(from, [i, 'from'], at)) return undefined;
    const operation = resolvedIn(root, { op, path, from, value } as Given);
    if (operation && op === 'copy') copied += JSON.stringify(valueAt(root, operation.from) ?? null).length;
    if (copied > REQUEST_BYTES) return at.refuse(i, 'too-large', 'copies more than 3 MiB in all');
    const [error] = operation ? applyPatch(root, [allowingAbsence(operation, root)]) : [];
    if (error?.name === 'TestError') {
      const revealing = `the value at ${show(path)} is another`;
      return at.refuse(i, 'conflict', 'the value at its path is another', { revealing });
    }
    if (error ?? !operation) {
      const revealing = `the object has nothing at ${[from, path].filter(Boolean).map(show).join(' or ')} to ${String(op)}`;
      return at.refuse(i, 'not-found', `the object has nothing there to ${String(op)}`, { revealing });
    }
  }
  return root.object;
}

type Given = Operation & { from: string };

const parentOf = (pointer: string): string => pointer.replace(/\/[^/]*$/, '');

/** The operation with its pointers resolved, or nothing if one of them leads out of a list. */
function resolvedIn(root: Fields, operation: Given): Given | undefined {
  const { op } = operation;
  const from = op === 'copy' || op === 'move' ? resolved(operation.from, root) : '';
  // A list within which an item moves has lost that item by the time that it is inserted.
  const isWithinList = op === 'move' && parentOf(operation.from) === parentOf(operation.path);
  const room = op === 'add' || op === 'copy' || op === 'move' ? Number(!isWithinList) : undefined;
  const path = resolved(operation.path, root, room);
  return from === undefined || path === undefined ? undefined : { ...operation, from, path };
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
  const above = parentOf(operation.path);
  const parent = valueAt(root, above);
  if (!isObject(parent) || valueAt(root, operation.path) !== undefined) return operation;
  if (operation.op === 'replace') return { ...operation, op: 'add' };
  return operation.op === 'test' && operation.value === null ? { op: 'test', path: above, value: parent } : operation;
}
