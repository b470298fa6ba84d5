/** Finds the line of the base, patch or setting that wrote a field of a built object. */
import type { PathKey } from '../../core/issue.js';
import { equal, type Fields, isObject, valueAt } from '../../core/values.js';
import { identify } from '../verdict.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import type { Origin } from './origins.js';
import { type Aim, type Place, patchesOf, placeOf, type Spot } from './places.js';
import { settingsThatWrote } from './settings.js';

/** A document's claim to have written a field. It stands where the document has the field, or what is nearest to it. */
interface Claim extends Spot {
  /** How many steps of the field's path the document has, or `WROTE_IT`. */
  reach: number;
}

const WROTE_IT = Number.MAX_SAFE_INTEGER;
/** It wrote the same at another index of a list, whose items a later patch may have moved. */
const MAY_HAVE = WROTE_IT - 1;

/** The field, as it was built. */
interface Field {
  built: Fields;
  path: PathKey[];
  value: unknown;
  /** What the base has there. */
  original: unknown;
  /** It is the field's name that is wrong. */
  isUnknown: boolean;
}

/** Of several that wrote the same value, the first is taken, so that all the overlays of a base point at one line. */
export function placeOfWriter(built: Fields, path: PathKey[], aim: Aim, origin: Origin, all: Kustomizations): Place {
  const base = follow(origin.object, built, path);
  const value = valueAt(built, path);
  const field = {
    built,
    path,
    value,
    original: base.at.length === path.length ? base.value : undefined,
    isUnknown: aim.code === 'unknown-field',
  };
  const isKept = field.original !== undefined && equal(field.original, value);
  const isRemoved = value === undefined && field.original !== undefined && field.original !== null;
  let best: Claim = { written: origin.written, at: [...origin.at, ...base.at], reach: isRemoved ? 0 : base.at.length };
  for (const layer of isKept || path.length === 0 ? [] : origin.layers) {
    const settings = settingsThatWrote(field, layer, all).map((setting) => ({ ...setting, reach: WROTE_IT }));
    for (const claim of [...claimsOfPatches(layer, field, origin, all), ...settings])
      if (claim.reach > best.reach) best = claim;
  }
  return placeOf(best.written, best.at, aim);
}

/** What tells the items of Kubernetes' lists apart, in the order in which they are tried. */
const ITEM_KEYS = ['mountPath', 'devicePath', 'containerPort', 'port', 'name', 'ip', 'topologyKey', 'type'];

/** Goes down a path of the built value as far as the written one has it. A patch may hold an item at another index. */
function follow(written: unknown, built: unknown, [step, ...rest]: PathKey[]): { at: PathKey[]; value: unknown } {
  const key = typeof step === 'number' ? indexOfItem(written, built, step) : step;
  const member = key === undefined ? undefined : valueAt(written, [key]);
  if (member === undefined) return { at: [], value: written };
  const { at, value } = follow(member, valueAt(built, [step!]), rest);
  return { at: [key!, ...at], value };
}

function indexOfItem(written: unknown, built: unknown, index: number): number | undefined {
  if (!Array.isArray(written) || !Array.isArray(built)) return undefined;
  const item: unknown = built[index];
  const keys = ITEM_KEYS.filter((key) => valueAt(item, [key]) !== undefined);
  const sharesKey = (key: string) => (other: unknown) => valueAt(other, [key]) === valueAt(item, [key]);
  const indexesIn = (list: unknown[], isLike: (other: unknown) => boolean): number[] =>
    list.flatMap((other, i) => (isLike(other) ? i : []));
  for (const isLike of [(other: unknown) => equal(other, item), ...keys.map(sharesKey)]) {
    // The second item of a name is written as the second of that name.
    const found = indexesIn(written, isLike);
    if (found.length > 0) return found[indexesIn(built, isLike).indexOf(index)] ?? found.at(-1);
  }
  return keys.length === 0 && written.length === built.length ? index : undefined;
}

function claimsOfPatches(layer: Kustomization, field: Field, origin: Origin, all: Kustomizations): Claim[] {
  return patchesOf(layer, all).flatMap(({ written, target }) => {
    const { object } = written.manifest;
    if (!mayApply(target ?? { ...identify(object) }, origin, field.built)) return [];
    const claims = Array.isArray(object)
      ? object.flatMap((operation, i) => claimOfOperation(operation, field, i))
      : [claimOfValue(object, field, 0)];
    return claims.map((claim) => ({ ...claim, written }));
  });
}

const LABEL_PAIR = /(?<=^|,)\s*([\w./-]+)\s*==?\s*([\w.-]+)/g;

/** A pattern or a set of labels is taken to match, since the value that the patch writes has to match as well. */
function mayApply({ kind, name, labelSelector }: Fields, origin: Origin, built: Fields): boolean {
  const fits = (wanted: unknown, ...given: unknown[]): boolean =>
    typeof wanted !== 'string' || wanted === '' || /[*+?|[(^$\\]/.test(wanted) || given.includes(wanted);
  const isLabelled = ([, key, value]: string[]): boolean =>
    [origin.object, built].some((object) => valueAt(object, ['metadata', 'labels', key!]) === value);
  const pairs = typeof labelSelector === 'string' ? [...labelSelector.matchAll(LABEL_PAIR)] : [];
  return fits(kind, origin.kind) && fits(name, ...origin.names, identify(built).name) && pairs.every(isLabelled);
}

type Found = Omit<Claim, 'written'>;

/** Of a value that a patch puts at the first `depth` steps of the field's path. */
function claimOfValue(patch: unknown, { built, path, value: final, original }: Field, depth: number): Found {
  const { at, value } = follow(patch, valueAt(built, path.slice(0, depth)), path.slice(depth));
  const reach = depth + at.length;
  if (final === undefined) return { at, reach: value === null ? WROTE_IT : reach };
  if (reach < path.length) return { at, reach };
  if (!isObject(value)) return { at, reach: equal(value, final) || Array.isArray(value) ? WROTE_IT : 0 };
  // A patch that only passes through an object on its way down has not written it.
  const changes = ([key, member]: [string, unknown]): boolean => {
    const before = valueAt(original, [key]);
    return before === undefined || (member !== before && (member === null || typeof member !== 'object'));
  };
  return { at, reach: Object.entries(value).some(changes) ? WROTE_IT : reach };
}

/** Of the operation at an index of a JSON patch. */
function claimOfOperation(operation: unknown, field: Field, index: number): Found[] {
  const { op, path: pointer, value } = isObject(operation) ? operation : ({} as Fields);
  if (typeof pointer !== 'string' || op === 'test') return [];
  const { built, path } = field;
  const keys = pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const misses = keys.flatMap((key, i) => (i < path.length && key !== String(path[i]) ? i : []));
  if (keys.length > path.length + 1 || misses.some((i) => typeof path[i] !== 'number')) return [];
  // An item that is added is known by what it holds.
  const isItem = value !== undefined && typeof path[keys.length - 1] === 'number';
  if (isItem && indexOfItem([value], [valueAt(built, path.slice(0, keys.length))], 0) !== 0) return [];
  const isMoved = misses.some((i) => !isItem || i < keys.length - 1);

  let claim = { at: ['path'] as PathKey[], reach: WROTE_IT };
  if (keys.length <= path.length && op === 'remove' && field.value !== undefined) return [];
  if (keys.length <= path.length && value !== undefined) {
    const { at, reach } = claimOfValue(value, field, keys.length);
    const hasDropped = field.value === undefined && field.original !== undefined;
    claim = {
      at: field.isUnknown && at.length === 0 ? ['path'] : ['value', ...at],
      reach: hasDropped ? WROTE_IT : reach,
    };
  }
  if (isMoved && (claim.reach < WROTE_IT || keys.length > path.length)) return [];
  return [{ at: [index, ...claim.at], reach: isMoved ? MAY_HAVE : claim.reach }];
}
