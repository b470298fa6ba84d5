/** Finds where an object refers to an API version or group that its referent has left. */
import type { Draft } from '../api/meta/draft.js';
import type { Issue, PathKey } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { type Fields, isObject } from '../core/values.js';
import { KINDS } from '../generated/kinds.js';
import { destinationOf, isOutdated, retiring } from '../migrate/destinations.js';
import { issueAt } from './revision.js';

export function splitVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.lastIndexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

/** Every object within a value, with its path. The value itself comes first. */
export function* mapsIn(value: unknown, path: PathKey[] = []): Generator<[Fields, PathKey[]]> {
  if (isObject(value)) yield [value, path];
  const members = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : [];
  for (const [key, member] of members) if (typeof member === 'object') yield* mapsIn(member, [...path, key]);
}

/** What a server has written describes the past, and a schema refers to nothing. */
const partsOf = (object: unknown): [Fields, PathKey[]][] =>
  [...mapsIn(object)].filter(
    ([, path]) => path.length > 0 && path[0] !== 'status' && !path.includes('openAPIV3Schema'),
  );

function typeIn({ apiVersion, kind }: Fields): TypeMeta | undefined {
  return typeof apiVersion === 'string' && typeof kind === 'string' ? { apiVersion, kind } : undefined;
}

/** A server has one object behind all the versions of a kind, so a reference such as `scaleTargetRef` can go by itself. */
export function moveReferences(object: Draft, minor: number): void {
  for (const [part, path] of partsOf(object.get())) {
    const type = typeof part['name'] === 'string' && !('metadata' in part) ? typeIn(part) : undefined;
    const facts = type && retiring(type);
    const destination = facts && destinationOf(facts, minor);
    if (destination) object.set([...path, 'apiVersion'], destination);
  }
}

/** A kind in a version that the release no longer serves, and where it has gone. */
interface Departure {
  kind: string;
  plural: string;
  from: ReturnType<typeof splitVersion>;
  to: ReturnType<typeof splitVersion>;
}

const DEPARTURES = new Map<number, Departure[]>();

function departuresBy(minor: number): Departure[] {
  if (!DEPARTURES.has(minor)) {
    const all = KINDS.flatMap((facts) => {
      const { apiVersion, kind, plural, removed = Infinity } = facts;
      const to = plural && minor >= removed && destinationOf(facts, minor);
      return to ? { kind, plural, from: splitVersion(apiVersion), to: splitVersion(to) } : [];
    });
    DEPARTURES.set(minor, all);
  }
  return DEPARTURES.get(minor)!;
}

/** The references that are only named: to move one would grant a permission, or need more than a new version. */
export function staleReferences(object: unknown, minor: number): Issue[] {
  const parts = partsOf(object);
  const rules = parts.map(([part]) => part).filter(isRule);
  const isUncovered = ({ plural, to }: Departure): boolean => !rules.some((rule) => covers(rule, plural, to));
  const uncovered = rules.length > 0 ? departuresBy(minor).filter(isUncovered) : [];
  return parts.flatMap(([part, path]) => {
    if (isRule(part)) return staleRule(part, path, uncovered);
    const type = 'metadata' in part ? typeIn(part) : undefined;
    if (!type || !isOutdated(type, minor)) return staleSelector(part, path, minor);
    const message = `is of ${type.apiVersion} ${type.kind}, but within another object; migrate it by hand`;
    return issueAt([...path, 'apiVersion'], 'unavailable-kind', message);
  });
}

/** One that gives a kind by its group, and perhaps its version, as the target of a patch does. */
export function staleSelector(selector: Fields, path: PathKey[], minor: number): Issue[] {
  const key = 'apiGroup' in selector ? 'apiGroup' : 'group';
  const { [key]: group, version, kind } = selector;
  if (typeof group !== 'string' || typeof kind !== 'string') return [];
  const gone = departuresBy(minor).find(
    ({ from, to, ...one }) =>
      one.kind === kind &&
      from.group === group &&
      (version === undefined ? to.group !== group : from.version === version),
  );
  if (!gone) return [];
  const message = `names a group or version that ${kind} has left for ${gone.to.group}/${gone.to.version}`;
  return [issueAt([...path, key], 'unavailable-kind', message)];
}

/** Of a role, a webhook or a policy. */
type Rule = Fields & { apiGroups: unknown[]; resources: unknown[] };

const isRule = (part: Fields): part is Rule => Array.isArray(part['apiGroups']) && Array.isArray(part['resources']);

function covers(
  { apiGroups, apiVersions, resources }: Rule,
  plural: string,
  { group, version }: Departure['to'],
): boolean {
  const has = (names: unknown, name: string): boolean =>
    !Array.isArray(names) || names.some((one) => [name, '*'].includes(String(one).split('/')[0]!));
  return has(apiGroups, group) && has(apiVersions, version) && has(resources, plural);
}

/** `uncovered` are the kinds that no rule of the object covers in their new place. */
function staleRule(rule: Rule, path: PathKey[], uncovered: Departure[]): Issue[] {
  const lost = uncovered.filter(
    ({ plural, from }) => rule.apiGroups.includes(from.group) && covers(rule, plural, from),
  );
  const places = lost.map(({ plural, to }) => `${plural} in ${to.group}${rule['apiVersions'] ? `/${to.version}` : ''}`);
  const message = `no longer covers what it names; add a rule for ${[...new Set(places)].join(', ')}`;
  return lost.length > 0 ? [issueAt([...path, 'apiGroups'], 'unavailable-kind', message)] : [];
}
