/** Says when an upgrade is refused for something that is in the stored object and not in the manifest, and what to do. */
import {
  type Applier,
  asList,
  asObject,
  type Manifest,
  send,
  type Update,
  viewOfMember,
  wayAroundRepeat,
} from '../../appliers/index.js';
import { toIssue } from '../../core/findings.js';
import type { Issue, PathKey } from '../../core/issue.js';
import { keyOf } from '../../core/report.js';
import { definedIn, isObject, mapMembers, own, startsWith } from '../../core/values.js';
import { either, show } from '../../core/wording.js';
import type { View } from '../../model/node.js';
import { repeatsIn } from './losses.js';

/** A way out is tried before it is advised, and each try costs a write. */
const MOST_EXPLAINED = 10;

const STRAY_DIRECTIVE =
  'kubectl leaves it in the patch of an item that has changed, and that the stored object no longer has; ' +
  'apply the previous manifest first';

/** One place on an issue's path, in the manifest and in the stored object. */
interface Level {
  path: PathKey[];
  view: View;
  manifest: unknown;
  stored: unknown;
}

export function withCauses(issues: Issue[], update: Update, applier: Applier): Issue[] {
  const { manifest, stored } = update;
  const metadata = { ...manifest.metadata, resourceVersion: stored.metadata['resourceVersion'] };
  const replaced = send(update, { verb: 'update', body: { ...manifest, metadata }, fieldValidation: 'Warn' });
  // The server could not even decode the manifest.
  if (replaced.reason === 'BadRequest') return issues;
  const ownIssues = replaced.ok ? [] : replaced.issues;
  return issues.map((issue, i) => {
    if (issue.path.at(-1) === '$retainKeys') return { ...issue, message: `${issue.message}. ${STRAY_DIRECTIVE}` };
    if (i >= MOST_EXPLAINED || ['conflict', 'unknown-field', 'unavailable-field'].includes(issue.code)) return issue;
    // A replace keeps nothing of the stored object, so what it is refused for is the manifest's own doing.
    const isOwn = ownIssues.some(({ field, code }) => field === issue.field && code === issue.code);
    const cause = isOwn
      ? removedField(issue, update)
      : (repeatedKey(issue, update) ?? leftovers(issue, update, applier));
    return cause ? { ...issue, message: `${issue.message}. ${cause}` } : issue;
  });
}

function removedField({ code, path }: Issue, { manifest, stored, resource }: Update): string | undefined {
  const place = levelsOf({ path: [], view: resource.view, manifest, stored }, path).at(-1)!;
  if (code !== 'immutable' || place.manifest !== undefined || place.stored === undefined) return undefined;
  return 'The manifest leaves this field out, which removes it from the stored object; to keep it, state its stored value';
}

function repeatedKey({ code, path }: Issue, { manifest, stored, resource }: Update): string | undefined {
  for (const { steps, view, key, wanted } of repeatsIn([manifest, stored], resource.view)) {
    if (!startsWith(path, steps.map(keyOf))) continue;
    // The tool has refused this key itself, and has said why.
    if (code === 'duplicate' && wanted.length > 1 && path.at(-1) === view.patchKey) return '';
    const cause = `merging with the stored object by ${show(view.patchKey)}, where more than one item has or had ${show(key)}`;
    return `This comes from ${cause}; ${wayAroundRepeat(view, Math.max(2, wanted.length))}`;
  }
  return undefined;
}

/** Blames what the stored object has and the manifest has not, as near to the issue as there is any. */
function leftovers({ path }: Issue, update: Update, applier: Applier): string | undefined {
  const { api, resource, manifest, stored } = update;
  const root = { path: [], view: resource.view, manifest: api.withDefaults(resource, manifest), stored };
  const nearest = levelsOf(root, path)
    .map(leftoversAt)
    .findLast((paths) => paths.length > 0);
  if (!nearest) return undefined;
  const onPath = nearest.filter((leftover) => startsWith(path, leftover));
  const culprits = onPath.length > 0 ? onPath : nearest;
  const names = either(culprits, (steps) => toIssue({ steps, code: 'invalid', message: '' }).field);
  const nulled = culprits.reduce<unknown>(withNull, manifest) as Manifest;
  const wayOut = applier.update({ ...update, manifest: nulled }).ok
    ? 'to remove it, set it to null in the manifest'
    : 'make this change once with `kubectl edit`, and remove it in the same edit';
  return `The manifest has no ${names}: it comes from the stored object, where ${applier.tool} leaves it; ${wayOut}`;
}

function levelsOf(root: Level, path: PathKey[]): Level[] {
  const levels = [root];
  for (const key of path) {
    const { path: above, view, manifest, stored } = levels.at(-1)!;
    const member = typeof key === 'number' ? asList(manifest)[key] : own(asObject(manifest), key);
    const counterpart =
      typeof key === 'number' ? storedItem(member, asList(stored), key, view) : own(asObject(stored), key);
    levels.push({ path: [...above, key], view: viewOfMember(view, key), manifest: member, stored: counterpart });
  }
  return levels;
}

const keysOf = ({ listKeys, patchKey }: View): readonly string[] =>
  listKeys?.length ? listKeys : patchKey ? [patchKey] : [];

const isSameItem = (a: unknown, b: unknown, view: View): boolean =>
  keysOf(view).every((key) => own(asObject(a), key) === own(asObject(b), key));

const storedItem = (item: unknown, stored: unknown[], position: number, view: View): unknown =>
  item !== undefined && keysOf(view).length > 0 ? stored.find((one) => isSameItem(one, item, view)) : stored[position];

/** The members that the stored object has at a place, and the manifest does not. */
function leftoversAt({ path, view, manifest, stored }: Level): PathKey[][] {
  if (Array.isArray(stored) && Array.isArray(manifest)) {
    const isLeft = (item: unknown): boolean => !manifest.some((one) => isSameItem(one, item, view));
    return stored.flatMap((item, i) => (keysOf(view).length > 0 && isLeft(item) ? [[...path, i]] : []));
  }
  if (!isObject(stored) || !isObject(manifest) || path.length === 0 || path.join() === 'metadata') return [];
  return definedIn(stored).flatMap(([key]) => (own(manifest, key) === undefined ? [[...path, key]] : []));
}

function withNull(value: unknown, [key, ...rest]: PathKey[]): unknown {
  if (key === undefined) return null;
  if (typeof key === 'string') return { ...asObject(value), [key]: withNull(own(asObject(value), key), rest) };
  return mapMembers(value, (item, i) => (i === key && rest.length > 0 ? withNull(item, rest) : item));
}
