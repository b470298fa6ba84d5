/** Finds the line of the base, patch or setting that wrote a field of a built object. */
import type { PathKey } from '../../core/issue.js';
import { equal, type Fields, isObject, valueAt } from '../../core/values.js';
import { scalarsIn } from '../values.js';
import { identify } from '../verdict.js';
import { isPatch, type Kustomization, type Kustomizations } from './kustomizations.js';
import type { Origin } from './origins.js';
import { type Aim, type Place, placeOf, type Written } from './places.js';
import type { Reference } from './references.js';

/** A document's claim to have written a field. */
interface Claim {
  written: Written;
  /** Where the document has the field, or what is nearest to it. */
  at: PathKey[];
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
  let best: Claim = { written: origin.written, at: [...origin.at, ...base.at], reach: base.at.length };
  for (const layer of isKept || path.length === 0 ? [] : origin.layers) {
    for (const claim of [...claimsOfPatches(layer, field, origin, all), ...claimsOfSettings(layer, field)])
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
  return layer.references.filter(isPatch).flatMap((reference) =>
    all.documentsOf(reference).flatMap((manifest) => {
      const { object } = manifest;
      if (!mayApply(reference, object, origin, field.built)) return [];
      const written: Written = reference.path === undefined ? { manifest, inline: [reference, layer] } : { manifest };
      const claims = Array.isArray(object)
        ? object.flatMap((operation, i) => claimOfOperation(operation, field, i))
        : [claimOfValue(object, field, 0)];
      return claims.map((claim) => ({ ...claim, written }));
    }),
  );
}

/** A pattern or a label selector is taken to match, since the value that the patch writes has to match as well. */
function mayApply({ target }: Reference, patch: unknown, origin: Origin, built: Fields): boolean {
  const { kind, name } = target ?? identify(patch);
  const fits = (wanted: unknown, ...given: unknown[]): boolean =>
    typeof wanted !== 'string' || wanted === '' || /[*+?|[(^$\\]/.test(wanted) || given.includes(wanted);
  return fits(kind, origin.kind) && fits(name, ...origin.names, identify(built).name);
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

/** Whether a scalar among a kustomization's settings, under the key `name`, wrote the field. */
type Wrote = (setting: unknown, name: PathKey, last: PathKey, value: unknown) => boolean;

const asPair: Wrote = (setting, name, last, value) => name === last && setting === value;
const asValue =
  (key: string): Wrote =>
  (setting, _, last, value) =>
    last === key && setting === value;
/** A name that is wrong without its prefix is the base's fault. */
const asAffix: Wrote = (setting, _, last, value) =>
  last === 'name' && /[^a-z\d.-]/.test(String(setting)) && String(value).includes(String(setting));
const asLiteral: Wrote = (setting, name, last, value) =>
  String(setting).startsWith(`${last}=`) || asPair(setting, name, last, value);

const SETTINGS: Record<string, Wrote> = {
  configMapGenerator: asLiteral,
  secretGenerator: asLiteral,
  generatorOptions: asPair,
  namespace: asValue('namespace'),
  targetNamespace: asValue('namespace'),
  namePrefix: asAffix,
  nameSuffix: asAffix,
  labels: asPair,
  commonLabels: asPair,
  commonAnnotations: asPair,
  commonMetadata: asPair,
  replicas: asValue('replicas'),
  images: (setting, name, last, value) =>
    last === 'image' && name !== 'name' && String(value).includes(String(setting)),
  replacements: (setting, name, last) => typeof name === 'number' && String(setting).endsWith(`.${last}`),
};

function claimsOfSettings({ manifest, fields, fieldsAt }: Kustomization, { path, value }: Field): Claim[] {
  if (!manifest || value === undefined) return [];
  return Object.entries(SETTINGS).flatMap(([key, wrote]) =>
    scalarsIn(fields[key], [key])
      .filter(([at, setting]) => wrote(setting, at.at(-1)!, path.at(-1)!, value))
      .map(([at]) => ({ written: { manifest }, at: [...fieldsAt, ...at], reach: WROTE_IT })),
  );
}
