/** Finds the settings that may have written a field, such as a kustomization's `namePrefix` or a transformer's `labels`. */
import type { PathKey } from '../../core/issue.js';
import { type Fields, isObject, valueAt } from '../../core/values.js';
import { scalarsIn } from '../values.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import { type Spot, writtenIn } from './places.js';

/** A field of a built object. `original` is what the base has there. */
interface Change {
  path: PathKey[];
  value: unknown;
  original: unknown;
}

/** Whether a scalar among the settings, which stands under `key`, wrote the field of the name `last`. */
type Wrote = (setting: string, key: PathKey, field: { last: PathKey; value: string; original: string }) => boolean;

/** Of a CronJob, of a Service, and of most other kinds. */
const LONGEST_NAMES = [52, 63, 253];

const asPair: Wrote = (setting, key, { last, value }) => key === last && setting === value;
const asValue =
  (name: string): Wrote =>
  (setting, _, { last, value }) =>
    last === name && setting === value;
const asImage: Wrote = (setting, key, { last, value }) => last === 'image' && key !== 'name' && value.includes(setting);
const asFieldPath: Wrote = (setting, key, { last }) =>
  typeof key === 'number' && [`.${last}`, `.[${last}]`].some((end) => setting.replaceAll('\\', '').endsWith(end));
/** A literal or a file, or else one of the generator's options. */
const asEntry: Wrote = (setting, key, field) =>
  typeof key === 'number'
    ? setting.startsWith(`${field.last}=`) || `/${setting}`.endsWith(`/${field.last}`)
    : asPair(setting, key, field);

/** A name that is wrong without its prefix is the base's fault. */
const asAffix: Wrote = (setting, _, { last, value, original }) =>
  last === 'name' &&
  value.includes(setting) &&
  (/[^a-z\d.-]/.test(setting) ||
    (/^[^a-z]/.test(setting) && value.startsWith(setting)) ||
    LONGEST_NAMES.some((length) => original.length <= length && value.length > length));

const OF_KUSTOMIZATION: Record<string, Wrote> = {
  configMapGenerator: asEntry,
  secretGenerator: asEntry,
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
  images: asImage,
  replacements: asFieldPath,
};

const OF_BUILT_IN_PLUGIN: Record<string, Wrote> = {
  metadata: asValue('namespace'),
  prefix: asAffix,
  suffix: asAffix,
  labels: asPair,
  annotations: asPair,
  replica: asValue('replicas'),
  imageTag: asImage,
  replacements: asFieldPath,
};

function changesIn(map: Fields, { path, original }: Change): Change[] {
  return Object.entries(map)
    .map(([key, value]) => ({ path: [...path, key], value, original: valueAt(original, [key]) }))
    .filter(
      (entry) => typeof entry.value !== 'object' && entry.original !== undefined && entry.original !== entry.value,
    );
}

export function settingsThatWrote(change: Change, layer: Kustomization, all: Kustomizations): Spot[] {
  const { path, value, original = '' } = change;
  const { manifest, fieldsAt, references } = layer;
  // A finding in a map, such as labels that a selector misses, comes from the entries that have changed.
  if (isObject(value)) return changesIn(value, change).flatMap((entry) => settingsThatWrote(entry, layer, all));
  if (!manifest || typeof value === 'object' || value === undefined) return [];
  const field = { last: path.at(-1)!, value: String(value as string), original: String(original) };
  const spotsUnder = ({ written, at }: Spot, wrote: Wrote): Spot[] =>
    scalarsIn(valueAt(written.manifest.object, at), at)
      .filter(([inner, setting]) => wrote(String(setting), inner.at(-1)!, field))
      .map(([inner]) => ({ written, at: inner }));
  const spotsIn = ({ written, at }: Spot, settings: Record<string, Wrote>): Spot[] =>
    Object.entries(settings).flatMap(([key, wrote]) => spotsUnder({ written, at: [...at, key] }, wrote));

  const plugins = references.filter(({ role }) => role === 'plugin').flatMap((one) => writtenIn(one, layer, all));
  const replacements = references
    .filter(({ at }) => at[0] === 'replacements')
    .flatMap((one) => writtenIn(one, layer, all));
  return [
    ...spotsIn({ written: { manifest }, at: fieldsAt }, OF_KUSTOMIZATION),
    ...replacements.flatMap((written) => spotsUnder({ written, at: [] }, asFieldPath)),
    ...plugins.flatMap((written) => spotsIn({ written, at: [] }, OF_BUILT_IN_PLUGIN)),
  ];
}
