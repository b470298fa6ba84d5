/** Makes the next write to a stored object, by any verb and one of several managers. */
import { createPatch, type Operation } from 'rfc6902';
import { equal, type Fields, isObject } from '../../../validators/core/values.js';
import { type View, viewOf } from '../../../validators/model/node.js';
import { memberOf } from '../../../validators/model/walk.js';
import type { Cases } from '../cases.js';
import type { KubernetesObject } from '../client.js';
import type { Random } from '../random.js';
import type { Request, Verb } from './send.js';

/** One object's story so far. */
export interface Story {
  view: View;
  manifest: KubernetesObject;
  live: KubernetesObject;
}

export const FIRST_MANAGER = 'first';
const MANAGERS = [FIRST_MANAGER, 'second', 'third'];

export function nextRequest(story: Story, cases: Cases, random: Random, ofStatus: boolean): Request {
  const { manifest, view } = story;
  const { managedFields: _, ...metadata } = story.live.metadata as Fields;
  const live = { ...story.live, metadata };
  const fieldManager = random.pick(MANAGERS);
  const force = random.chance(0.6);
  const common = { fieldManager, ...(ofStatus && { subresource: 'status' as const }) };
  const roll = random.next();
  if (roll < 0.05 && !ofStatus) return { verb: 'apply', body: manifest, fieldManager, force: true, isResent: true };
  if (roll < 0.3 && !ofStatus) {
    const { object, at } = cases.from(manifest, true);
    const verb = roll < 0.25 ? 'apply' : 'replace';
    return { verb, body: object, fieldManager: random.chance(0.7) ? FIRST_MANAGER : fieldManager, force, at };
  }
  const { object, at } = cases.from(live, true);
  const { apiVersion, kind } = live;
  const identity = { name: metadata['name'], namespace: metadata['namespace'] };
  const verb = random.pick([
    'replace',
    'apply',
    'apply',
    'merge',
    'json',
    view.custom ? 'merge' : 'strategic',
  ] as const);
  if (verb === 'replace') return { verb, body: object, ...common, at };
  if (verb === 'json') return { verb, body: withOddIndexes(createPatch(live, object), random), ...common, at };
  const patch = patchOf(object, live, view, verb) as Fields;
  if (verb !== 'apply') return { verb, body: patch, ...common, at };
  const body = {
    ...patch,
    apiVersion,
    kind,
    metadata: { ...(isObject(patch['metadata']) && patch['metadata']), ...identity },
  };
  return { verb, body, force, ...common, at };
}

/** Now and then, an index as a JSON patch should not have it. */
function withOddIndexes(operations: Operation[], random: Random): Operation[] {
  const odd = (index: string): string => random.pick(['-1', '-2', '-', 'x', `0${index}`, `+${index}`, '9', '']);
  return operations.map((one) => ({
    ...one,
    path: one.path.replace(/(?<=\/)\d+(?=\/|$)/g, (index) => (random.chance(0.15) ? odd(index) : index)),
  }));
}

/** The patch that a client would send to turn `old` into `value`. An apply patch cannot say that something is gone. */
function patchOf(value: unknown, old: unknown, view: View, verb: Verb): unknown {
  if (Array.isArray(value) && Array.isArray(old) && value.every(isObject)) {
    const keys = verb === 'apply' ? view.listKeys : verb === 'strategic' && view.patchKey ? [view.patchKey] : undefined;
    return keys?.length ? changedItems(value, old as Fields[], keys, viewOf(view.items!), verb) : value;
  }
  if (!isObject(value) || !isObject(old) || (verb === 'apply' && view.atomic)) return value;
  const changed = Object.keys({ ...old, ...value }).filter((key) => !equal(value[key], old[key]));
  return Object.fromEntries(
    changed.flatMap((key): [string, unknown][] => {
      if (value[key] === undefined) return verb === 'apply' ? [] : [[key, null]];
      const node = memberOf(view, key);
      return [[key, patchOf(value[key], old[key], node ? viewOf(node) : {}, verb)]];
    }),
  );
}

function changedItems(items: Fields[], old: Fields[], keys: readonly string[], view: View, verb: Verb): unknown[] {
  const keyOf = (item: Fields): Fields => Object.fromEntries(keys.map((key) => [key, item[key]]));
  const twinIn = (list: Fields[], item: Fields): Fields | undefined =>
    list.find((one) => equal(keyOf(one), keyOf(item)));
  const gone = verb === 'strategic' ? old.filter((item) => !twinIn(items, item)) : [];
  return [
    ...items
      .filter((item) => !equal(item, twinIn(old, item)))
      .map((item) => ({ ...keyOf(item), ...(patchOf(item, twinIn(old, item), view, verb) as Fields) })),
    ...gone.map((item) => ({ ...keyOf(item), $patch: 'delete' })),
  ];
}
