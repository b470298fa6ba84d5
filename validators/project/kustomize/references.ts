/** Where a kustomization names other files. */
import type { PathKey } from '../../core/issue.js';
import { type Fields, isObject } from '../../core/values.js';

/** `targeted` is a patch whose kustomization says what it is for, so that its own name and kind count for nothing. */
export type Role = 'resource' | 'patch' | 'targeted' | 'plugin' | 'data';

/** A file, folder or address that a kustomization names, or a patch or plugin that it holds inline. */
export interface Reference {
  role: Role;
  /** Where the kustomization has it: `['patches', 0, 'path']`. */
  at: PathKey[];
  /** As it is written, less the key that a generator's file may have. */
  text: string;
  /** The real, absolute path that the text would name. An inline patch or plugin has none. */
  path?: string;
  /** What a patch says it is for. */
  target?: Fields;
}

/** Each has `*` for every item of a list. */
type Table = [path: string, role: Role][];

const generatorFiles = (above: string): Table => ['files.*', 'envs.*', 'env'].map((key) => [above + key, 'data']);

/** In the order in which kustomize applies them. */
export const OF_KUSTOMIZATION: Table = [
  ['resources.*', 'resource'],
  ['bases.*', 'resource'],
  ...generatorFiles('configMapGenerator.*.'),
  ...generatorFiles('secretGenerator.*.'),
  ['generators.*', 'plugin'],
  ['components.*', 'resource'],
  ['patchesStrategicMerge.*', 'patch'],
  ['patches.*', 'patch'],
  ['patches.*.path', 'patch'],
  ['patches.*.patch', 'patch'],
  ['patchesJson6902.*.path', 'patch'],
  ['patchesJson6902.*.patch', 'patch'],
  ['replacements.*.path', 'data'],
  ['transformers.*', 'plugin'],
  ['validators.*', 'plugin'],
  ['configurations.*', 'data'],
  ['crds.*', 'data'],
  ['openapi.path', 'data'],
];

/** Of the configuration of a built-in generator or transformer. */
export const OF_BUILT_IN_PLUGIN: Table = [
  ['path', 'patch'],
  ['paths.*', 'patch'],
  ['replacements.*.path', 'data'],
  ['targetFilePath', 'data'],
  ...generatorFiles(''),
];

/** `resolve` gives the path that a text names. */
export function referencesIn(fields: Fields, table: Table, resolve: (text: string) => string): Reference[] {
  return table.flatMap(([pattern, role]) =>
    Array.from(textsAt(fields, pattern.split('.')), ({ at, text: written, holder }): Reference => {
      const target = role === 'patch' && isObject(holder['target']) ? holder['target'] : undefined;
      const text = pattern.endsWith('files.*') ? written.replace(/^[^=]*=/, '') : written;
      const isInline = pattern.endsWith('.patch') || (role !== 'resource' && /\n|^\s*\{/.test(text));
      return {
        role: target ? 'targeted' : role,
        at,
        text,
        ...(!isInline && { path: resolve(text) }),
        ...(target && { target }),
      };
    }),
  );
}

/** kustomize takes a field's name in any letter case. */
export const keysLike = (holder: object, name: string): string[] =>
  Object.keys(holder).filter((key) => key.toUpperCase() === name.toUpperCase());

function* textsAt(
  holder: Fields,
  [step, ...rest]: string[],
  above: PathKey[] = [],
): Generator<{ at: PathKey[]; text: string; holder: Fields }> {
  const keys = step !== '*' ? keysLike(holder, step!) : Array.isArray(holder) ? holder.keys() : [];
  for (const key of keys) {
    const [value, at] = [holder[key], [...above, key]];
    if (rest.length === 0 && typeof value === 'string') yield { at, text: value, holder };
    if (rest.length > 0 && typeof value === 'object' && value) yield* textsAt(value as Fields, rest, at);
  }
}
