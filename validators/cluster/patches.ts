/** The patches that need no field manager to be understood. Each gives a whole object, to replace the live one with. */

import type { Report } from '../core/report.js';
import { definedIn, type Fields, isObject } from '../core/values.js';
import { typeOf } from '../core/wording.js';
import type { View } from '../model/node.js';
import { jsonPatch } from './json-patch.js';
import { strategicMerge } from './strategic-merge.js';

type Patcher = (live: Fields, body: unknown, view: View, at: Report) => unknown;

export const PATCHERS = {
  strategic: (live, body, view, at) => isPatchObject(body, at) && strategicMerge(live, body, view, at),
  merge: (live, body, _view, at) => isPatchObject(body, at) && mergePatch(live, body),
  json: (live, body, _view, at) => jsonPatch(live, body, at),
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
