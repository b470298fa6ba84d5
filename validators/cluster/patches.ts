/** The patches that need no field manager to be understood. Each gives a whole object, to replace the live one with. */

import { applyPatch, type Operation, Pointer } from 'rfc6902';
import mergePatch from 'tiny-merge-patch';
import { REQUEST_BYTES } from '../core/limits.js';
import type { Report } from '../core/report.js';
import { deepCopy, type Fields, isObject } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import type { View } from '../model/node.js';
import { strategicMerge } from './strategic-merge.js';

type Patcher = (live: Fields, body: unknown, view: View, at: Report) => unknown;

export const PATCHERS = {
  strategic: (live, body, view, at) => isPatchObject(body, at) && strategicMerge(live, body, view, at),
  merge: (live, body, _view, at) => isPatchObject(body, at) && mergePatch(live, deepCopy(body)),
  json: jsonPatch,
} satisfies Record<string, Patcher>;

function isPatchObject(body: unknown, at: Report): body is Fields {
  if (!isObject(body)) at.refuse([], 'type', `a merge patch must be an object, not ${typeOf(body)}`);
  return isObject(body);
}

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
    const operation = { op, path: `/object${path}`, from: `/object${from}`, value } as Operation;
    if (op === 'copy') copied += JSON.stringify(valueAt(root, `/object${from}`) ?? null).length;
    if (copied > REQUEST_BYTES) return at.refuse(i, 'too-large', 'copies more than 3 MiB in all');
    const [error] = applyPatch(root, [asTheServerReads(operation, root)]);
    if (error?.name === 'TestError') return at.refuse(i, 'conflict', `the value at ${show(path)} is another`);
    if (error) return at.refuse(i, 'not-found', `the object has nothing at ${show(from || path)} to ${String(op)}`);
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

/** The server departs from the standard: it takes a missing field for `null`, and counts `-1` as the last item. */
function asTheServerReads(operation: Operation, root: Fields): Operation {
  const [, above = '', last = ''] = /^(.*)\/(.*)$/s.exec(operation.path)!;
  const parent = valueAt(root, above);
  if (Array.isArray(parent) && /^-\d+$/.test(last) && operation.op !== 'replace') {
    return { ...operation, path: `${above}/${parent.length + Number(last) + Number(operation.op === 'add')}` };
  }
  if (!isObject(parent) || valueAt(root, operation.path) !== undefined) return operation;
  if (operation.op === 'replace') return { ...operation, op: 'add' };
  return operation.op === 'test' && operation.value === null ? { op: 'test', path: above, value: parent } : operation;
}
