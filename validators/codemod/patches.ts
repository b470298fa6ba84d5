/**
 * Makes what kustomize does to an object follow that object to its new version: patches, their targets, and the paths
 * of replacements. This only proposes. Whether the outcome is right is for kustomize to show.
 */
import { convertDraft } from '../api/conversions.js';
import { type Draft, memberOf } from '../api/meta/draft.js';
import type { Issue, PathKey } from '../core/issue.js';
import { type Options, targetOf } from '../core/target.js';
import { equal, type Fields, isObject } from '../core/values.js';
import { isOutdated } from '../migrate/destinations.js';
import { typeMetaOf } from '../migrate/migration.js';
import { mapsIn, moveReferences, splitVersion, staleSelector } from './references.js';
import { draftOf, failure, issueAt, type Revision } from './revision.js';
import { matches, type Resource, selectedBy, selectorOf } from './selectors.js';
import { migrateText } from './text.js';

/** One use of a patch, or of a kustomization's own fields. */
export interface Use {
  /** The objects that kustomize has at that point. */
  resources: Resource[];
  target?: Fields | undefined;
}

/** The keys under which a kustomization, a transformer, a replacement or a variable says which objects it means. */
const SELECTORS = new Set<unknown>(['target', 'select', 'reject', 'source', 'objref']);
const LIST_STEP = /^(?:\d+|[-*]|\[.*=.*\])$/;
/** The steps of a replacement's path. Dots within brackets separate nothing. */
const DOTTED_STEP = /(?:\[[^\]]*\]|\\\.|[^.])+/g;

const isOperation = (item: unknown): boolean => isObject(item) && 'op' in item && 'path' in item;
const isMoving = ({ destination }: Resource): boolean => destination !== undefined;

export class Follower {
  /** All that the documents select, and of those the ones for whose sake something has changed. */
  readonly selected = new Set<Resource>();
  readonly followed = new Set<Resource>();
  readonly #options: Options;
  readonly #minor: number;

  constructor(options: Options) {
    this.#options = options;
    this.#minor = targetOf(options).minor;
  }

  /** `isPatch` tells a patch from a kustomization, a transformer's configuration or a list of replacements. */
  revise(before: unknown, uses: Use[], isPatch: boolean): Revision[] {
    const draft = draftOf(before, { isPartial: true });
    const stale = isPatch
      ? this.#patch(draft, uses)
      : this.#instructions(
          draft,
          uses.flatMap(({ resources }) => resources),
        );
    const hasChanged = draft.get() !== (before ?? undefined);
    const revision: Revision = { status: 'migrated', path: [], before, draft, issues: [], warnings: [] };
    return [...(hasChanged ? [revision] : []), ...failure([], before, stale)];
  }

  /** Runs an edit for the objects that a selector takes, and notes them. */
  #following(selected: Resource[], draft: Draft, edit: (moving: Resource[]) => void): void {
    const [before, moving] = [draft.get(), selected.filter(isMoving)];
    for (const resource of selected) this.selected.add(resource);
    if (moving.length > 0) edit(moving);
    if (!equal(draft.get(), before)) for (const resource of moving) this.followed.add(resource);
  }

  #patch(patch: Draft, uses: Use[]): Issue[] {
    const body = patch.get();
    const selected = uses.flatMap(({ resources, target }) => selectedBy(target ?? selectorOf(body), resources));
    this.#following(selected, patch, (moving) => {
      if (Array.isArray(body))
        return patch
          .each('[]')
          .filter((one) => isOperation(one.get()))
          .forEach((one) => followOperation(one, moving));
      const { type, destination } = moving.find((one) => one.type.kind === typeMetaOf(patch).kind) ?? moving[0]!;
      convertDraft(patch, type, destination!);
    });
    moveReferences(patch, this.#minor);
    const message = 'stays, since the object that it patches is not migrated with it';
    return isOutdated(typeMetaOf(patch), this.#minor)
      ? [issueAt(patch.origin('apiVersion')!, 'unavailable-kind', message)]
      : [];
  }

  #instructions(root: Draft, resources: Resource[]): Issue[] {
    const stale: Issue[] = [];
    if (root.has('spec.healthChecks')) moveReferences(root.at('spec.healthChecks'), this.#minor);
    for (const [map, path] of mapsIn(root.get())) {
      const holder = root.at(path);
      const isFieldSpec = typeof map['path'] === 'string' && typeof map['kind'] === 'string' && path.length > 0;
      if (isFieldSpec || SELECTORS.has(path.findLast((key) => typeof key === 'string'))) {
        const selected = selectedBy(map, resources);
        this.#following(selected, holder, () => retarget(holder, selected));
        stale.push(...staleSelector(holder.get() as Fields, path, this.#minor));
      }
      const follow = (place: PathKey[], selector: unknown, separator: '.' | '/'): void =>
        this.#following(selectedBy(selector, resources), holder, (moving) =>
          followPath(holder.at(place), moving, separator),
        );
      if (isFieldSpec) follow(['path'], map, '/');
      if (path.at(-1) === 'source') follow(['fieldPath'], map, '.');
      for (const i of holder.keys('fieldPaths')) follow(['fieldPaths', i], map['select'], '.');
      for (const key of holder.keys('fieldref')) follow(['fieldref', key], map['objref'], '.');
      const use = { resources, target: isObject(map['target']) ? map['target'] : undefined };
      for (const place of inlinePlacesIn(holder))
        stale.push(...this.#inline(holder.at(place), use, place[0] !== 'transformers'));
    }
    return stale;
  }

  #inline(place: Draft, use: Use, isPatch: boolean): Issue[] {
    // Older versions of Flux have patches that are not text.
    if (typeof place.get() !== 'string') return this.#patch(place, [use]);
    const revise = (document: unknown): Revision[] => this.revise(document, [use], isPatch);
    const { text, attempts } = migrateText(place.get() as string, this.#options, { revise, isLenient: true });
    place.set('', text);
    return attempts.flatMap(({ issues }) =>
      issues.map(({ code, message }) => issueAt(place.origin('')!, code, message)),
    );
  }
}

/** The fields of an object that hold documents of their own, and no name of a file. */
function inlinePlacesIn(holder: Draft): PathKey[][] {
  const listed = ['patches', 'patchesStrategicMerge', 'transformers'].flatMap((key) =>
    holder.keys(key).map((i) => [key, i]),
  );
  return [['patch'], ['patches'], ...listed].filter((place) => {
    const value = holder.get(place);
    return typeof value === 'string' ? /[:{[]/.test(value) : value !== undefined && place[0] !== 'patches';
  });
}

/** Gives a selector the groups and versions that its objects are to have, unless it takes them as it is. */
function retarget(selector: Draft, selected: Resource[]): void {
  const future = selected.map(({ type, destination: apiVersion = type.apiVersion }) => ({
    apiVersion,
    ...splitVersion(apiVersion),
  }));
  for (const key of ['apiVersion', 'group', 'version'] as const) {
    const names = [...new Set(future.map((one) => one[key]))];
    if (!names.every((name) => matches(selector.get(key), name))) selector.set(key, names.join('|'));
  }
}

function followOperation(operation: Draft, moving: Resource[]): void {
  followPath(operation.at('from'), moving, '/');
  const value = followPath(operation.at('path'), moving, '/', operation.get('value'));
  if (operation.has('value') && !equal(value, operation.get('value'))) operation.set('value', value);
}

/** Rewrites a path to where its field has gone, and gives what has become of a value that is put there. */
function followPath(path: Draft, moving: Resource[], separator: '.' | '/', value?: unknown): unknown {
  const text = path.get();
  if (typeof text !== 'string') return value;
  const lead = text.startsWith('/') ? '/' : '';
  const steps = separator === '/' ? text.slice(lead.length).split('/') : (text.match(DOTTED_STEP) ?? []);
  for (const resource of moving) {
    const moved = relocated(resource, steps, value);
    if (!moved || (equal(moved.steps, steps) && (value === undefined || equal(moved.value, value)))) continue;
    path.set('', lead + moved.steps.join(separator));
    return moved.value;
  }
  return value;
}

/** Puts a value into an object, converts that, and looks where the value is then. */
function relocated(
  { object, type, destination }: Resource,
  steps: string[],
  value: unknown,
): { steps: string[]; value: unknown } | undefined {
  const draft = draftOf(object);
  const keys: PathKey[] = [];
  for (const step of steps) {
    const holder = draft.get(keys);
    const isInList = LIST_STEP.test(step) && !isObject(holder);
    keys.push(!isInList ? step : memberOf(holder, Number(step)) === undefined ? 0 : Number(step));
  }
  if (!draft.set(keys, value ?? draft.get(keys) ?? 1)) return undefined;
  convertDraft(draft, type, destination!);
  const place = draft.destination(keys);
  if (!draft.has(place)) return undefined;
  // A conversion may add a list above the field, so the steps into lists are given back from the last.
  const listSteps = steps.filter((_, i) => typeof keys[i] === 'number');
  const renamed = place.toReversed().map((key) => (typeof key === 'number' ? (listSteps.pop() ?? String(key)) : key));
  return { steps: renamed.reverse(), value: draft.get(place) };
}
