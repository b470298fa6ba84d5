/** An upgrade that passes, and still does not store an item of the manifest, because its list is merged by a key that repeats. */
import {
  asList,
  asObject,
  type Manifest,
  positionsByKey,
  type Update,
  viewOfMember,
  wayAroundRepeat,
} from '../../appliers/index.js';
import { toIssue } from '../../core/findings.js';
import type { Issue } from '../../core/issue.js';
import type { Step } from '../../core/report.js';
import { definedIn, equal, isObject, own } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { View } from '../../model/node.js';

/** The items of one list that share a merge key, in the manifest or in the stored object. */
export interface Repeat {
  steps: Step[];
  view: View;
  key: unknown;
  /** The manifest's items with the key, by their position. */
  wanted: [number, unknown][];
  /** The items with the key after the upgrade. */
  kept: unknown[];
}

export function lossesIn({ api, resource, manifest, stored }: Update, result: Manifest, tool: string): Issue[] {
  if (repeatsIn([manifest, stored], resource.view).next().done) return [];
  const repeats = repeatsIn([api.withDefaults(resource, manifest), stored, result], resource.view);
  return [...repeats].flatMap(({ steps, view, key, wanted, kept }) => {
    const lost = wanted.filter(([, item]) => !kept.some((one) => contains(one, item)));
    const fate = kept.length < wanted.length ? 'is lost' : 'is not stored as it stands here';
    const message =
      `${fate}, though the upgrade succeeds: ${tool} merges this list by ${show(view.patchKey)} alone, ` +
      `and more than one item has or had ${show(key)}; ${wayAroundRepeat(view, wanted.length)}`;
    return lost.map(([position]) => toIssue({ steps: [...steps, position], code: 'data-loss', message }));
  });
}

/** Walks a manifest beside the stored object and, if there is one, the result of the upgrade. */
export function* repeatsIn(versions: unknown[], view: View, steps: Step[] = []): Generator<Repeat> {
  const [manifest] = versions;
  for (const [name] of isObject(manifest) && view.fields ? definedIn(manifest) : []) {
    const members = versions.map((version) => own(asObject(version), name));
    yield* repeatsIn(members, viewOfMember(view, name), [...steps, name]);
  }
  const { patchKey } = view;
  if (!patchKey) return;
  const lists = versions.map(asList);
  const positions = lists.map((list) => positionsByKey(list, patchKey));
  for (const [key, places] of positions[0]!) {
    const [wanted = [], stored = [], kept = []] = lists.map((list, i) =>
      (positions[i]!.get(key) ?? []).map((at) => list[at]),
    );
    if (wanted.length > 1 || stored.length > 1) {
      yield { steps, view, key, wanted: places.map((place, i) => [place, wanted[i]]), kept };
    } else yield* repeatsIn([wanted[0], stored[0], kept[0]], viewOfMember(view, 0), [...steps, places[0]!]);
  }
}

/** The server may have added to an item, as it adds a node port. */
function contains(whole: unknown, part: unknown): boolean {
  if (!isObject(part) || !isObject(whole)) return equal(whole, part);
  return definedIn(part).every(([key, value]) => contains(own(whole, key), value));
}
