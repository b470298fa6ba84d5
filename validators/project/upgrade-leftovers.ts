/** Says when an upgrade is refused for something that is in the stored object and not in the manifest, and what to do. */
import {
  type Applier,
  asList,
  asObject,
  type Manifest,
  send,
  type Update,
  type Verdict,
  viewOfMember,
} from '../appliers/index.js';
import { toIssue } from '../core/findings.js';
import type { Issue, PathKey } from '../core/issue.js';
import { definedIn, isObject, mapMembers, own } from '../core/values.js';
import { either, show } from '../core/wording.js';
import type { View } from '../model/node.js';
import { repeatsIn } from './upgrade-losses.js';

/** Each way out is tried before it is advised, which costs a write. */
const MOST_EXPLAINED = 10;

/** One place on an issue's path. */
interface Level {
  path: PathKey[];
  view: View;
  /** With its defaults. */
  manifest: unknown;
  stored: unknown;
}

export function withCauses(issues: Issue[], update: Update, applier: Applier): Issue[] {
  const { api, resource, manifest, stored } = update;
  // What a replace is refused for as well is the manifest's own doing.
  const metadata = { ...manifest.metadata, resourceVersion: stored.metadata['resourceVersion'] };
  const replaced = send(update, { verb: 'update', body: { ...manifest, metadata } });
  if (!replaced.ok && replaced.issues.some(({ code }) => code === 'type')) return issues;
  const root = { path: [], view: resource.view, manifest: api.withDefaults(resource, manifest), stored };
  return issues.map((issue, i) => {
    if (i >= MOST_EXPLAINED || issue.code === 'conflict' || (issue.code === 'duplicate' && isRepeated(update)))
      return issue;
    const cause = hasIssue(replaced, issue)
      ? dropped(issue, update)
      : leftOver(issue, levelsOf(root, issue.path), update, applier);
    return cause ? { ...issue, message: `${issue.message}. ${cause}` } : issue;
  });
}

const isRepeated = ({ manifest, stored, resource }: Update): boolean =>
  !repeatsIn([manifest, stored], resource.view).next().done;

const hasIssue = (verdict: Verdict, { field, code }: Issue): boolean =>
  !verdict.ok && verdict.issues.some((issue) => issue.field === field && issue.code === code);

function dropped({ code, path }: Issue, { manifest, stored, resource }: Update): string | undefined {
  const place = levelsOf({ path: [], view: resource.view, manifest, stored }, path).at(-1)!;
  if (code !== 'immutable' || place.manifest !== undefined || place.stored === undefined) return undefined;
  return 'The stored object has this field and the manifest leaves it out, which removes it; set it to the stored value';
}

function leftOver(issue: Issue, levels: Level[], update: Update, applier: Applier): string | undefined {
  const [repeat] = repeatsIn([update.manifest, update.stored], update.resource.view);
  const leftovers =
    levels
      .toReversed()
      .map(leftoversAt)
      .find((paths) => paths.length > 0) ?? [];
  if (repeat && repeat.steps.every((step, i) => issue.path[i] === step)) {
    return `This comes from merging with the stored object by ${show(repeat.patchKey)}, since more than one item has or had ${show(repeat.key)}; apply on the server's side`;
  }
  if (leftovers.length === 0) return undefined;
  const named = leftovers.filter((path) => path.every((key, i) => issue.path[i] === key));
  const culprits = named.length > 0 ? named : leftovers;
  const names = either(culprits, (steps) => toIssue({ steps, code: 'invalid', message: '' }).field);
  const nulled = culprits.reduce<unknown>(withNull, update.manifest) as Manifest;
  const wayOut = applier.update({ ...update, manifest: nulled }).ok
    ? 'set it to null in the manifest'
    : 'make this change once with `kubectl edit`, and remove it in the same edit';
  return `The manifest has no ${names}: that comes from the stored object, where ${applier.tool} leaves it; ${wayOut}`;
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
