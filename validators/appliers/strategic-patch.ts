/**
 * The three-way strategic merge patch that kubectl and Helm 3 send for a built-in kind: what the manifest has dropped
 * since the previous one, and what it says that the stored object does not. They take a merge key to be unique in its
 * list. What they do when it is not is kept here, since upgrades fail and lose data by it.
 */
import { toIssue } from '../core/findings.js';
import type { Issue, IssueCode } from '../core/issue.js';
import type { Step } from '../core/report.js';
import { definedIn, equal, type Fields, isObject, own } from '../core/values.js';
import { show } from '../core/wording.js';
import type { View } from '../model/node.js';
import { memberOf, stepTo } from '../model/walk.js';
import {
  asList,
  asObject,
  counterparts,
  hasFields,
  positionsByKey,
  viewOfMember,
  wayAroundRepeat,
} from './merged-lists.js';

/** One place in the three objects. */
interface Versions<T> {
  previous: T;
  manifest: T;
  stored: T;
}

interface Place {
  view: View;
  steps: Step[];
  tool: string;
  remarks: Remarks;
}

interface Remarks {
  /** The reasons for which the tool gives up before it sends anything. */
  issues: Issue[];
  warnings: Issue[];
}

export function strategicPatch(versions: Versions<Fields>, view: View, tool: string): Remarks & { patch: Fields } {
  const remarks = { issues: [], warnings: [] };
  return { patch: objectPatch(versions, { view, steps: [], tool, remarks }), ...remarks };
}

function objectPatch({ previous, manifest, stored }: Versions<Fields>, at: Place): Fields {
  const patch = new Map<string, unknown>();
  for (const [key] of definedIn(previous)) if (own(manifest, key) === undefined) patch.set(key, null);
  for (const [key, value] of definedIn(manifest)) {
    const [was, is] = [own(previous, key), own(stored, key)];
    const below = { ...at, view: viewOfMember(at.view, key), steps: [...at.steps, stepTo(at.view, key)] };
    if (at.view.fields && !memberOf(at.view, key)) checkUnknownField(was, value, below);
    if (below.view.patchReplaces) patch.set(key, value);
    else if (isObject(value) && isObject(is)) {
      const inner = objectPatch({ previous: asObject(was), manifest: value, stored: is }, below);
      if (hasFields(inner)) patch.set(key, inner);
    } else if (
      Array.isArray(value) &&
      below.view.patchKey !== undefined &&
      asList(was).length + asList(is).length > 0
    ) {
      const lists = { previous: asList(was), manifest: value, stored: asList(is) };
      const parts = below.view.patchKey ? listPatch(lists, below) : setPatch(lists);
      for (const [prefix, part] of Object.entries(parts)) if (part.length > 0) patch.set(prefix + key, part);
    } else if (!equal(value, is)) patch.set(key, value);
  }
  if (at.view.retainsKeys) {
    const retained = definedIn(manifest).flatMap(([key, value]) => (value === null ? [] : [key]));
    const dropsSome = definedIn(stored).some(([key, value]) => value !== null && own(manifest, key) === undefined);
    if (retained.length > 0 && (patch.size > 0 || dropsSome)) patch.set('$retainKeys', retained.sort());
  }
  return Object.fromEntries(patch);
}

/** The members that a list adds to its parent's patch, by what precedes the list's name in their keys. */
type ListPatch = Partial<Record<'' | '$setElementOrder/' | '$deleteFromPrimitiveList/', unknown[]>>;

/** A merged list of scalars, such as `finalizers`. */
function setPatch({ previous, manifest, stored }: Versions<unknown[]>): ListPatch {
  const [wanted, present] = [new Set(manifest), new Set(stored)];
  const removed = [...new Set(previous)].filter((item) => !wanted.has(item));
  return {
    '': manifest.filter((item) => !present.has(item)),
    '$deleteFromPrimitiveList/': removed,
    '$setElementOrder/': removed.length > 0 || !equal(manifest, stored) ? manifest : [],
  };
}

function listPatch(lists: Versions<unknown[]>, at: Place): ListPatch {
  const patchKey = at.view.patchKey!;
  if (!allHaveKeys(lists, at)) return {};
  const { previous, manifest, stored } = lists;
  const [was, wanted] = [positionsByKey(previous, patchKey), positionsByKey(manifest, patchKey)];
  const [olds, lives] = [counterparts(manifest, previous, patchKey), counterparts(manifest, stored, patchKey)];
  const itemView = { ...viewOfMember(at.view, 0), ...(at.view.retainsKeys && { retainsKeys: true as const }) };

  // A removal names a key, so it takes every copy of that key.
  const removed = new Set([...was.keys()].filter((key) => was.get(key)!.length > (wanted.get(key)?.length ?? 0)));
  const changes: Fields[] = [];
  const sent: Fields[] = [];
  for (const [key, positions] of wanted) {
    // The copies of a key are sent together, the last one first.
    for (const position of positions.toReversed()) {
      const [item, old, live] = [manifest[position]!, asObject(olds[position]), lives[position] as Fields | undefined];
      const below = { ...at, view: itemView, steps: [...at.steps, position] };
      const inner = live
        ? objectPatch({ previous: old, manifest: item, stored: live }, below)
        : restored(item, old, below);
      if (!hasFields(inner)) continue;
      changes.push({ ...inner, [patchKey]: key });
      // A change to a key that is being removed is folded into the removal, unless it removes something itself.
      const survives =
        !removed.has(key) || hasFields(objectPatch({ previous: old, manifest: item, stored: item }, below));
      if (survives) sent.push(changes.at(-1)!);
    }
  }

  const keysOf = (items: Fields[]): unknown[] => items.map((item) => item[patchKey]);
  const order = keysOf(manifest);
  if (stored.length > 0 && !isSubsequence(keysOf(changes), order)) refuseRepeat(wanted, keysOf(changes), at);
  else if (!equal(order, keysOf(stored))) doubtPairing(lists, wanted, at);
  const isOrdered = removed.size > 0 || (stored.length > 0 && (changes.length > 0 || !equal(order, keysOf(stored))));
  return {
    '': [...sent, ...Array.from(removed, (key) => ({ [patchKey]: key, $patch: 'delete' }))],
    '$setElementOrder/': isOrdered ? order.map((key) => ({ [patchKey]: key })) : [],
  };
}

/** An item that is gone from the stored object is sent whole. If it has lost a field since, a directive is left in it. */
function restored(item: Fields, previous: Fields, at: Place): Fields {
  if (!at.view.retainsKeys) return item;
  const { $retainKeys } = objectPatch({ previous, manifest: item, stored: item }, at);
  return $retainKeys ? { ...item, $retainKeys } : item;
}

function refuse(at: Place, where: Step[], code: IssueCode, message: string): void {
  at.remarks.issues.push(toIssue({ steps: [...at.steps, ...where], code, message }));
}

/** Helm 3 lets an unknown field pass, until it has to look up how to compare two objects or lists under it. */
function checkUnknownField(was: unknown, value: unknown, at: Place): void {
  const areAlike = (isObject(was) && isObject(value)) || (Array.isArray(was) && Array.isArray(value));
  if (!areAlike || equal(was, value)) return;
  refuse(
    at,
    [],
    'unknown-field',
    `is not a known field, and ${at.tool} cannot make a patch once its contents change; remove it`,
  );
}

function allHaveKeys(lists: Versions<unknown[]>, at: Place): lists is Versions<Fields[]> {
  const patchKey = at.view.patchKey!;
  const lacksKey = (item: unknown): boolean => !isObject(item) || own(item, patchKey) === undefined;
  const position = lists.manifest.findIndex(lacksKey);
  const reason = `${at.tool} merges this list by ${show(patchKey)}`;
  if (position >= 0 && !isObject(lists.manifest[position])) refuse(at, [position], 'type', 'must be an object');
  else if (position >= 0) refuse(at, [position, patchKey], 'required', `is required, since ${reason}`);
  else if (lists.stored.some(lacksKey) || lists.previous.some(lacksKey)) {
    const advice = 'leave the list out for one upgrade, and then put it back';
    refuse(at, [], 'invalid', `cannot be patched: ${reason}, and an item that was applied earlier has none; ${advice}`);
  } else return true;
  return false;
}

function isSubsequence(part: unknown[], whole: unknown[]): boolean {
  let next = 0;
  return part.every((key) => (next = whole.indexOf(key, next) + 1) > 0);
}

/** The tool sorts the copies of a key together, and then finds that its patch is not in the manifest's order. */
function refuseRepeat(wanted: Map<unknown, number[]>, changed: unknown[], at: Place): void {
  const key = changed.find((one, i) => one === changed[i + 1]);
  const positions = wanted.get(key)!;
  const message = `repeats ${show(key)}, by which ${at.tool} merges this list, so it cannot make a patch for these changes`;
  refuse(
    at,
    [positions[1]!, at.view.patchKey!],
    'duplicate',
    `${message}; ${wayAroundRepeat(at.view, positions.length)}`,
  );
}

/** Go sorts a longer list than this in a way that may swap the copies of a key, depending on all the other keys. */
const LONGEST_SORTED_IN_ORDER = 12;

function doubtPairing({ manifest, stored }: Versions<Fields[]>, wanted: Map<unknown, number[]>, at: Place): void {
  if (Math.max(manifest.length, stored.length) <= LONGEST_SORTED_IN_ORDER) return;
  const present = positionsByKey(stored, at.view.patchKey!);
  const differ = (items: Fields[], positions: number[] = []): boolean =>
    positions.some((position) => !equal(items[position], items[positions[0]!]));
  for (const [key, positions] of wanted) {
    if (!differ(manifest, positions) && !differ(stored, present.get(key))) continue;
    const message =
      `is or was in this list more than once. In a long list whose keys change, ${at.tool} may take one copy for ` +
      `the other, and then fails, or loses it; ${wayAroundRepeat(at.view, positions.length)}`;
    const steps = [...at.steps, positions.at(-1)!, at.view.patchKey!];
    at.remarks.warnings.push(toIssue({ steps, code: 'unchecked', message }));
  }
}
