/** What the kustomizations around a file will do to it. Nothing is rendered: we learn which places they fill in. */

import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { host } from '../../host/index.js';
import { type Fields, isObject } from '../../validators/core/values.js';
import { type Input, manifestsIn } from '../../validators/project/index.js';

const NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** The keys that lead to a place, without the indexes of lists. */
export type Place = string[];

/** Something that a kustomization does to the objects that it selects. An empty selector takes all. */
interface Edit {
  selects: { kind?: unknown; name?: unknown };
  places: Place[];
}

interface Kustomization {
  /** Files, and the files of other kustomizations. */
  resources: string[];
  components: string[];
  edits: Edit[];
}

/** `targeted` is a patch whose kustomization says what it is for, so that its own name and kind count for nothing. */
export type Role = 'patch' | 'targeted' | 'data';

const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objects = (value: unknown): Fields[] => listed(value).filter(isObject);
const texts = (value: unknown): string[] => listed(value).filter((one) => typeof one === 'string');
const member = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);

const NAME = ['metadata', 'name'];
const NAMESPACES = [
  'metadata',
  'subjects',
  'spec.service',
  'webhooks.clientConfig.service',
  'spec.conversion.webhook.clientConfig.service',
].map((path) => [...path.split('.'), 'namespace']);
const SELECTORS = ['spec.selector', 'spec.template.metadata.labels'].map((path) => path.split('.'));

export class Kustomizations {
  readonly #all = new Map<string, Kustomization>();
  readonly #roles = new Map<string, Role>();
  /** By the file of each resource. */
  readonly #edits = new Map<string, Set<Edit>>();

  /** Reads those in the folders of the files, and in the folders above them. */
  constructor(inputs: Input[]) {
    const folders = new Set(inputs.flatMap((input) => (input.isPipe ? [] : dirname(resolve(input.name)))));
    for (const folder of folders) {
      if (!existsSync(join(folder, '.git'))) folders.add(dirname(folder));
      this.#read(folder);
    }
    for (const file of this.#all.keys()) {
      const edits = [...this.#reach(file, ({ components }) => components)].flatMap(
        (one) => this.#all.get(one)?.edits ?? [],
      );
      for (const resource of this.#reach(file, ({ resources, components }) => [...resources, ...components])) {
        this.#edits.set(resource, new Set([...(this.#edits.get(resource) ?? []), ...edits]));
      }
    }
  }

  roleOf(file: string): Role | undefined {
    return this.#roles.get(resolve(file));
  }

  placesIn(file: string, { kind, metadata }: Fields): Place[] {
    // A name in a target is a pattern, of which `.*` is the only common part.
    const fits = (wanted: unknown, given: unknown): boolean =>
      !wanted || wanted === given || /[*|[(]/.test(JSON.stringify(wanted));
    const edits = [...(this.#edits.get(resolve(file)) ?? [])];
    return edits.flatMap(({ selects, places }) =>
      fits(selects.kind, kind) && fits(selects.name, member(metadata, 'name')) ? places : [],
    );
  }

  #reach(start: string, next: (from: Kustomization) => string[]): Set<string> {
    const files = new Set([start]);
    for (const file of files)
      for (const other of this.#all.has(file) ? next(this.#all.get(file)!) : []) files.add(other);
    return files;
  }

  /** Gives the file that stands for a path: its kustomization if it is a folder that has one. */
  #read(path: string): string {
    const file = NAMES.map((name) => join(path, name)).find((one) => existsSync(one));
    if (!file || this.#all.has(file)) return file ?? path;
    const [document] = objects(documentsAt(file));
    const kustomization: Kustomization = { resources: [], components: [], edits: [] };
    this.#all.set(file, kustomization);
    // Flux has a kind of the same name.
    if (!document || 'spec' in document) return file;
    const follow = (...keys: string[]): string[] =>
      keys.flatMap((key) => texts(document[key])).map((one) => this.#read(resolve(path, one)));
    kustomization.edits = [...this.#patchesOf(document, path), ...this.#settingsOf(document, path)];
    Object.assign(kustomization, { resources: follow('resources', 'bases'), components: follow('components') });
    return file;
  }

  #patchesOf(document: Fields, folder: string): Edit[] {
    const plain = [...texts(document['patchesStrategicMerge']), ...texts(document['patches'])].map(
      (one): Fields => (one.includes('\n') ? { patch: one } : { path: one }),
    );
    return [...plain, ...objects(document['patches']), ...objects(document['patchesJson6902'])].flatMap(
      ({ path, patch, target }) => {
        const file = typeof path === 'string' ? resolve(folder, path) : undefined;
        if (file) this.#roles.set(file, target ? 'targeted' : 'patch');
        return (file ? documentsAt(file) : documentsIn(String(patch))).map((body) => ({
          selects: isObject(target)
            ? target
            : { kind: member(body, 'kind'), name: member(member(body, 'metadata'), 'name') },
          places: placesOfPatch(body),
        }));
      },
    );
  }

  #settingsOf(document: Fields, folder: string): Edit[] {
    const generated = objects([document['configMapGenerator'], document['secretGenerator']].flat()).flatMap(
      ({ files }) => texts(files).map((file) => file.replace(/^[^=]*=/, '')),
    );
    const plugins = ['transformers', 'generators', 'validators', 'configurations'].flatMap((key) =>
      texts(document[key]),
    );
    for (const file of [...generated, ...plugins]) this.#roles.set(resolve(folder, file), 'data');
    const replacements = objects(document['replacements']).flatMap((one) =>
      typeof one['path'] === 'string' ? objects(documentsAt(resolve(folder, one['path'])).flat()) : [one],
    );
    const labels =
      document['commonLabels'] ??
      objects(document['labels']).find((one) => one['includeSelectors'] ?? one['includeTemplates']);
    const edits: (Edit | undefined)[] = [
      document['namespace'] ? { selects: {}, places: NAMESPACES } : undefined,
      document['namespace'] ? { selects: { kind: 'Namespace' }, places: [NAME] } : undefined,
      (document['namePrefix'] ?? document['nameSuffix']) ? { selects: {}, places: [NAME] } : undefined,
      labels ? { selects: {}, places: SELECTORS } : undefined,
    ];
    const replaced = replacements
      .flatMap(({ targets }) => objects(targets))
      .map(({ select, fieldPaths }) => ({
        selects: isObject(select) ? select : {},
        places: texts(fieldPaths ?? ['metadata.name']).map((path) =>
          keysOf(path.replace(/\[[^\]]*=[^\]]*\]/g, '').match(/(?<=\[)[^\]]+|[^.[\]]+/g) ?? []),
        ),
      }));
    return [...edits.filter((edit) => !!edit), ...replaced];
  }
}

const keysOf = (steps: string[]): Place => steps.filter((step) => !/^(?:\d+|[-*])$/.test(step));

/** Of a JSON patch or a strategic merge patch. What only says which object or item is meant fills nothing in. */
function placesOfPatch(patch: unknown): Place[] {
  if (Array.isArray(patch))
    return objects(patch).map(({ path }) =>
      keysOf(
        String(path)
          .split('/')
          .slice(1)
          .map((key) => key.replaceAll('~1', '/')),
      ),
    );
  const leaves = (value: unknown, place: Place, isItem = false): Place[] => {
    if (Array.isArray(value) && value.length > 0) return value.flatMap((item) => leaves(item, place, true));
    const entries = isObject(value) ? Object.entries(value).filter(([key]) => !(isItem && key === 'name')) : [];
    return entries.length > 0
      ? entries.flatMap(([key, inner]) => (key === '$patch' ? [place] : leaves(inner, [...place, key])))
      : [place];
  };
  return leaves(patch, []).filter((place) => !/^(?:apiVersion|kind|metadata,name(?:space)?)?$/.test(place.join()));
}

const documentsIn = (text: string): unknown[] =>
  documentsOfInput({ name: '', found: true, chunks: () => [Buffer.from(text)] });
const documentsAt = (file: string): unknown[] =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? documentsOfInput(host.open(file, true)) : [];
const documentsOfInput = (input: Input): unknown[] => Array.from(manifestsIn(input, host), ({ object }) => object);
