/** Has kustomize build trees, as they are or as they would be. */
import { type Fields, isObject } from '../core/values.js';
import {
  type BuildRequest,
  type Kustomization,
  Kustomizations,
  type Kustomize,
  manifestsIn,
  textInput,
} from '../project/index.js';
import { unreadableIn } from '../project/kustomize/failures.js';
import { type FluxKustomization, fluxManifestsIn, kustomizationFor } from '../project/kustomize/flux.js';
import { obstacleIn } from '../project/kustomize/obstacles.js';
import { KUSTOMIZATION_FILES } from '../project/paths.js';
import { isFlux, type Trees } from './trees.js';

/** A file with a new text, a link to a file as it is, or a link to another place in the mirror. */
export type Reflection = { text: string } | { original: string } | { alias: string };

/** Lays out files in a scratch folder, by their real paths, for as long as `use` runs. `at` gives a path's place there. */
export type Mirror = <T>(
  files: Map<string, Reflection>,
  use: (at: (path: string) => string) => Promise<T>,
) => Promise<T>;

export interface Tools {
  kustomize: Kustomize;
  mirror: Mirror;
}

/** The objects, or why there are none. It completes "since". */
export type Build = Fields[] | string;

export class Builder {
  readonly #trees: Trees;
  readonly #tools: Tools;

  constructor(trees: Trees, tools: Tools) {
    this.#trees = trees;
    this.#tools = tools;
  }

  async asTheyAre(roots: Kustomization[]): Promise<Build[]> {
    const { all } = this.#trees;
    const obstacles = roots.map((root) => this.#obstacleIn(root));
    const builds = await this.#run(roots.filter((_, i) => !obstacles[i]).map((root) => requestFor(root, all)));
    return obstacles.map((obstacle) => obstacle ?? builds.shift()!);
  }

  /** `texts` are the files that change, by real path. Only for trees that build as they are. */
  withTexts(roots: Kustomization[], texts: Map<string, string>): Promise<Build[]> {
    const { host } = this.#trees.all;
    return this.#tools.mirror(this.#reflections(roots, texts), (at) => {
      const mirrored = new Kustomizations([], host);
      const moved = (root: Kustomization): Kustomization => ({
        ...root,
        folder: at(root.folder),
        references: root.references.map((one) => ({ ...one, ...(one.path && { path: at(one.path) }) })),
        ...(isFlux(root) && { fields: this.#specOf(root, texts) }),
      });
      return this.#run(roots.map((root) => requestFor(moved(root), mirrored)));
    });
  }

  #obstacleIn(root: Kustomization): string | undefined {
    const { all } = this.#trees;
    if (unreadableIn(root, all)) return 'one of its files cannot be read';
    if (isFlux(root) && ['patchesJson6902', 'patchesStrategicMerge'].some((key) => key in root.fields))
      return 'it has patches in a form that Flux has removed; move them to `patches`';
    // Such a path would lead out of the mirror.
    const isAbsolute = all
      .treeOf(root)
      .some((one) => !isFlux(one) && one.references.some(({ text }) => all.host.path.isAbsolute(text)));
    return obstacleIn(root, all) ?? (isAbsolute ? 'it names a file by an absolute path' : undefined);
  }

  #specOf(flux: FluxKustomization, texts: Map<string, string>): Fields {
    const text = texts.get(flux.file);
    if (text === undefined) return flux.fields;
    const index = this.#trees.flux.filter(({ file }) => file === flux.file).indexOf(flux);
    return (fluxManifestsIn(textInput('', text), this.#trees.all.host)[index]!.object as { spec: Fields }).spec;
  }

  #reflections(roots: Kustomization[], texts: Map<string, string>): Map<string, Reflection> {
    const { all } = this.#trees;
    const { join, resolve } = all.host.path;
    const files = new Map<string, Reflection>();
    const reflect = (path: string): Reflection => (texts.has(path) ? { text: texts.get(path)! } : { original: path });
    for (const one of new Set(roots.flatMap((root) => all.treeOf(root)))) {
      if (!isFlux(one)) files.set(join(one.folder, KUSTOMIZATION_FILES[0]!), reflect(one.file));
      for (const { path, text } of one.references) {
        if (path === undefined) continue;
        if (all.isFile(path)) files.set(path, reflect(path));
        if (resolve(one.folder, text) !== path) files.set(resolve(one.folder, text), { alias: path });
      }
    }
    return files;
  }

  async #run(requests: BuildRequest[]): Promise<Build[]> {
    const results = requests.length > 0 ? await this.#tools.kustomize(requests) : [];
    if (!results) return requests.map(() => 'neither kustomize nor kubectl is installed');
    // What kustomize says of a failure may quote a Secret.
    return results.map((result) =>
      'error' in result
        ? 'kustomize cannot build it'
        : Array.from(manifestsIn(textInput('', result.output), this.#trees.all.host), ({ object }) => object).filter(
            isObject,
          ),
    );
  }
}

/** A folder is built from a kustomization around it, since only such a one may follow the links of the mirror. */
function requestFor(root: Kustomization, all: Kustomizations): BuildRequest {
  return (scratch) =>
    isFlux(root) ? kustomizationFor(root, all, scratch) : { resources: [all.host.path.relative(scratch, root.folder)] };
}
