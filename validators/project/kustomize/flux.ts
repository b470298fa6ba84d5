/** A Flux Kustomization as one more kustomization, around the folder that it names. */
import { deepCopy, definedIn, type Fields, isObject, valueAt } from '../../core/values.js';
import { type FiledManifest, manifestsIn } from '../documents.js';
import { ignoredByFiles } from '../gitignore.js';
import type { Host, Input } from '../host.js';
import { identify } from '../verdict.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import { REMOTE } from './obstacles.js';
import type { Reference } from './references.js';

const FLUX_GROUP = /kustomize\.toolkit\.fluxcd\.io\//;

function isFluxKustomization({ object }: FiledManifest): boolean {
  const { apiVersion, kind } = identify(object);
  return kind === 'Kustomization' && FLUX_GROUP.test(apiVersion ?? '') && isObject((object as Fields)['spec']);
}

export function fluxManifestsIn(input: Input, host: Host): FiledManifest[] {
  try {
    return [...manifestsIn(input, host, ({ text }) => FLUX_GROUP.test(text))].filter(isFluxKustomization);
  } catch {
    // An input that cannot be read is reported when its turn comes to be judged.
    return [];
  }
}

export interface FluxKustomization extends Kustomization {
  manifest: FiledManifest;
  /** The root of the repository, outside which Flux reads nothing. Absent if the path is in another repository. */
  repository?: string;
}

/** `tops` are folders that count as the root of a repository though they have no `.git`, such as the working folder. */
export function fluxKustomizationOf(manifest: FiledManifest, all: Kustomizations, tops: string[]): FluxKustomization {
  const fields = (manifest.object as { spec: Fields }).spec;
  const file = all.pathOf(manifest.file);
  const path = `./${typeof fields['path'] === 'string' ? fields['path'] : ''}`;
  const repository = repositoryWith(path, file, all, tops);
  const folder = repository && all.pathOf(repository, path);
  const common = { file, manifest, fields, fieldsAt: ['spec'] };
  // Every source has a root, and only the source that Flux was bootstrapped with is sure to be this repository.
  const isOtherRoot = folder === repository && valueAt(fields, ['sourceRef', 'name']) !== 'flux-system';
  const isRearranged = valueAt(fields, ['sourceRef', 'kind']) === 'ExternalArtifact';
  if (!folder || isOtherRoot || isRearranged) return { ...common, folder: file, references: [] };
  const references = (all.in(folder) ? [folder] : resourcesIn(folder, repository, all)).map(
    (resource): Reference => ({ role: 'resource', at: ['path'], text: resource, path: resource }),
  );
  const flux = { ...common, folder, repository, references };
  all.addReferences(flux, { components: fields['components'], patches: fields['patches'] });
  if (fields['ignoreMissingComponents'] !== true) return flux;
  const isMissing = ({ at, text, path: found }: Reference): boolean =>
    at[0] === 'components' && !REMOTE.test(text) && !all.host.exists(found!);
  return { ...flux, references: references.filter((reference) => !isMissing(reference)) };
}

/** The folder above a file from which a path leads to a folder: the top of the repository, or else the nearest. */
function repositoryWith(path: string, file: string, all: Kustomizations, tops: string[]): string | undefined {
  const {
    exists,
    stat,
    path: { dirname, join },
  } = all.host;
  let nearest: string | undefined;
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const hasPath = exists(join(folder, path)) && stat(join(folder, path)).isDirectory();
    const isTop = exists(join(folder, '.git'));
    if (hasPath && (isTop || tops.includes(folder))) return folder;
    if (hasPath) nearest ??= folder;
    if (isTop) break;
  }
  return nearest;
}

/** What Flux lists for a folder that has no kustomization. It leaves out the files of CI and of SOPS, which start with a dot. */
function resourcesIn(top: string, repository: string, all: Kustomizations): string[] {
  const { host } = all;
  const isLeftOut = ignoredByFiles('.sourceignore', host);
  const list = (folder: string): string[] =>
    host
      .list(folder)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = host.path.join(folder, entry.name);
        if (entry.name.startsWith('.') || isLeftOut(path, repository, entry.isDirectory())) return [];
        if (entry.isDirectory()) return all.in(path) ? path : list(path);
        return /\.ya?ml$/.test(path) && all.isFile(path) ? all.pathOf(path) : [];
      });
  return list(top);
}

/**
 * The kustomization that Flux has kustomize build, for a file in the folder `scratch`. Flux adds to the folder's own, so
 * its patches come before that one's images, replicas and replacements, and its prefix takes the place of that one's.
 */
export function kustomizationFor(flux: FluxKustomization, all: Kustomizations, scratch: string): Fields {
  // kustomize takes no absolute path for a folder.
  const fromScratch = ({ path = '' }: Reference): string =>
    all.in(path) ? all.host.path.relative(scratch, path) : path;
  const [resources, components] = [
    flux.references.filter(({ at }) => at[0] === 'path'),
    flux.references.filter(({ at }) => at[0] === 'components'),
  ];
  const own = all.in(flux.folder);
  // The paths in a plugin's configuration hold only from the kustomization's own folder.
  const isMovable = own && !own.references.some(({ role }) => role === 'plugin');
  const fields = isMovable ? moved(own, fromScratch) : { resources: resources.map(fromScratch) };
  const { targetNamespace, namePrefix, nameSuffix, patches, images } = flux.fields;
  const listed = (value: unknown): unknown[] => [value ?? []].flat();
  const isReplaced = (image: unknown): boolean =>
    listed(images).some((other) => valueAt(other, ['name']) === valueAt(image, ['name']));
  return {
    ...fields,
    ...Object.fromEntries(definedIn({ namespace: targetNamespace, namePrefix, nameSuffix })),
    patches: [...listed(fields['patches']), ...listed(patches)],
    components: [...listed(fields['components']), ...components.map(fromScratch)],
    images: [...listed(fields['images']).filter((image) => !isReplaced(image)), ...listed(images)],
  };
}

function moved({ fields, references }: Kustomization, pathFor: (reference: Reference) => string): Fields {
  const copy = deepCopy(fields);
  for (const reference of references) {
    if (reference.path === undefined) continue;
    const { at, text } = reference;
    const holder = valueAt(copy, at.slice(0, -1)) as Fields;
    // A generator's file keeps the key that stands before it.
    holder[at.at(-1)!] = String(holder[at.at(-1)!]).slice(0, -text.length) + pathFor(reference);
  }
  return copy;
}

/** Flux sets these on each object after the build. */
export function withCommonMetadata(object: unknown, { fields: { commonMetadata } }: FluxKustomization): unknown {
  if (!isObject(commonMetadata) || !isObject(object) || !isObject(object['metadata'])) return object;
  const metadata = { ...object['metadata'] };
  for (const key of ['labels', 'annotations']) {
    const [given, common] = [metadata[key] ?? {}, commonMetadata[key]];
    if (isObject(given) && isObject(common)) metadata[key] = { ...given, ...common };
  }
  return { ...object, metadata };
}
