/** Has kustomize build the kustomizations among some inputs, and what their Flux Kustomizations name. */
import { canonical, type Fields } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { chartTemplatesOf } from '../helm.js';
import type { Host, Input } from '../host.js';
import { remembered } from '../remembered.js';
import { type Found, Inputs, type Query } from '../search.js';
import { identify, skipped, type Verdict } from '../verdict.js';
import { builtInput, failedInput, type Tree } from './build.js';
import { escapeFromRepository, failureOf, unreadableIn } from './failures.js';
import { fluxKustomizationOf, fluxManifestsIn, kustomizationFor } from './flux.js';
import { isComponent, type Kustomization, Kustomizations } from './kustomizations.js';
import { obstacleIn } from './obstacles.js';
import { variablesOf } from './substitution.js';

/** A folder to build, or a kustomization that is to be saved in a new folder and may read files outside that. */
export type BuildRequest = string | ((folder: string) => Fields);

export type BuildResult = { output: string } | { error: string };

/** Runs kustomize for each request. It gives nothing if kustomize is not installed. */
export type Kustomize = (requests: BuildRequest[]) => Promise<BuildResult[] | undefined>;

export interface Rendered {
  /** The inputs that are part of no tree. */
  loose: Input[];
  /** An input for each tree that was built, or that failed to build. */
  builds: Input[];
  /** The trees that were not built. */
  skips: Verdict[];
  /** The resources of the trees that gave no output. They are not judged, but the CRDs among them still apply. */
  unbuilt: Input[];
  isKustomizeMissing: boolean;
}

interface Job extends Tree {
  /** The real paths of the files that the tree reads. */
  files: Set<string>;
  /** The job whose output has this Flux Kustomization. */
  parent?: Job | undefined;
  build?: Input;
  skip?: string | undefined;
  hasOutput?: boolean;
}

const HOLDERS: Query = {
  mentions: /ConfigMap|Secret/,
  accepts: ({ kind }) => kind === 'ConfigMap' || kind === 'Secret',
};

/** `tops` are folders that count as the root of a repository, for the paths that Flux names. */
export function render(inputs: Input[], host: Host, kustomize: Kustomize, tops: string[]): Promise<Rendered> {
  return new Renderer(inputs, host, kustomize, tops).render();
}

class Renderer {
  readonly #inputs: Input[];
  readonly #all: Kustomizations;
  readonly #kustomize: Kustomize;
  readonly #tops: string[];
  readonly #jobs: Job[] = [];
  /** The files that some job reads, and those that a job of Flux's does. */
  readonly #covered = new Set<string>();
  readonly #coveredByFlux = new Set<string>();
  readonly #fluxSeen = new Set<string>();
  /** By build, and for all the files, the ConfigMaps and Secrets. */
  readonly #holders = new Map<Input | undefined, Found[]>();
  #isMissing = false;

  constructor(inputs: Input[], host: Host, kustomize: Kustomize, tops: string[]) {
    this.#inputs = inputs;
    this.#all = new Kustomizations(
      inputs.filter(({ name }) => !chartTemplatesOf(name, host)),
      host,
    );
    this.#kustomize = kustomize;
    this.#tops = tops.map((top) => this.#all.pathOf(top));
  }

  async render(): Promise<Rendered> {
    const all = this.#all;
    const files = this.#inputs.filter(({ isPipe }) => !isPipe);
    const paths = new Map(files.map((input) => [input, all.pathOf(input.name)]));
    let waiting = [
      ...this.#rootsAmong(new Set(paths.values())).map((root) => this.#job(root)),
      ...this.#fluxJobsIn(files),
    ];
    while (waiting.length > 0) {
      const outermost = waiting.filter((job) => !waiting.some((other) => waitsFor(job, other)));
      const next = new Set(outermost.length > 0 ? outermost : waiting.slice(0, 1));
      await this.#run([...next]);
      waiting = waiting.filter((job) => !next.has(job) && !this.#covered.has(job.root.file));
    }

    // A root may have been built by itself before a Flux Kustomization turned up that names it.
    const jobs = this.#jobs.filter(({ root }) => root.fieldsAt.length > 0 || !this.#coveredByFlux.has(root.file));
    const unbuilt = new Set(jobs.flatMap(({ hasOutput, files: read }) => (hasOutput ? [] : [...read])));
    return {
      loose: this.#inputs.filter((input) => !this.#covered.has(paths.get(input)!)),
      builds: jobs.flatMap(({ build }) => build ?? []),
      skips: jobs.flatMap(({ skip, root, flux, overlay }) =>
        skip ? { ...skipped(all.nameOf(root.file), 'kustomizations', skip), ...(flux && { overlay }) } : [],
      ),
      unbuilt: files.filter((input) => unbuilt.has(paths.get(input)!) && all.roleOf(input.name) === 'resource'),
      isKustomizeMissing: this.#isMissing,
    };
  }

  /** The kustomizations that are inputs or name one, less those that another of them includes. */
  #rootsAmong(paths: Set<string>): Kustomization[] {
    const all = this.#all;
    const isTouched = ({ file, references }: Kustomization): boolean =>
      paths.has(file) || references.some(({ path }) => path !== undefined && paths.has(path));
    const touched = all.all.filter((one) => isTouched(one) && !isComponent(one));
    const included = new Set(touched.flatMap((one) => all.treeOf(one).slice(0, -1)));
    // Kustomizations that include each other have no root, and kustomize is to say so.
    const isInCircle = (one: Kustomization): boolean =>
      all.treeOf(one).some(({ references }) => references.some((reference) => all.includedBy(reference) === one));
    return touched.filter((one) => !included.has(one) || isInCircle(one));
  }

  #job(root: Kustomization): Job {
    const all = this.#all;
    const tree = all.treeOf(root);
    const files = tree.flatMap(({ file, references, fieldsAt }) => [
      ...(fieldsAt.length === 0 ? [file] : []),
      ...references.flatMap(({ path }) => path ?? []),
    ]);
    const folder = all.nameOf(root.folder);
    return { root, files: new Set(files), overlay: folder === '.' ? all.nameOf(root.file) : folder };
  }

  #fluxJobsIn(inputs: Input[], parent?: Job): Job[] {
    return inputs
      .flatMap((input) => fluxManifestsIn(input, this.#all.host))
      .map((manifest) => {
        const flux = fluxKustomizationOf(manifest, this.#all, this.#tops);
        const name = `Flux's ${identify(manifest.object).name}`;
        if (flux.repository)
          return { ...this.#job(flux), flux, parent, overlay: `${this.#all.nameOf(flux.folder)} by ${name}` };
        const skip = `the path of ${name}, ${show(flux.fields['path'] ?? './')}, is not known to be in this repository`;
        return { root: flux, files: new Set(), overlay: name, skip };
      });
  }

  /** Builds some trees, and then those that the Flux Kustomizations in their outputs name. */
  async #run(candidates: Job[]): Promise<void> {
    const jobs = candidates.filter((job) => this.#isNew(job));
    for (const job of jobs) this.#begin(job);
    const runnable = jobs.filter(({ skip, build }) => !skip && !build);
    if (runnable.length === 0) return;
    const results = await this.#kustomize(
      runnable.map(({ root, flux }) => (flux ? (folder) => kustomizationFor(flux, this.#all, folder) : root.folder)),
    );
    this.#isMissing ||= !results;
    for (const [i, job] of runnable.entries()) {
      const result = results?.[i];
      if (!result) job.skip = 'kustomize is not installed';
      else if ('error' in result) job.build = failedInput(failureOf(result.error, job.root, this.#all), job, this.#all);
      else Object.assign(job, { build: builtInput(result.output, job, this.#all), hasOutput: true });
    }
    await this.#run(runnable.flatMap((job) => (job.hasOutput ? this.#fluxJobsIn([job.build!], job) : [])));
  }

  /** Many clusters may name one folder in the same way, and Flux's bootstrap names the folder that it lies in. */
  #isNew(job: Job): boolean {
    const { flux } = job;
    if (!flux) return true;
    if (ancestorsOf(job).some((one) => one.flux?.folder === flux.folder)) return false;
    job.variables = variablesOf(flux.fields['postBuild'], (kind, name) => this.#lookUp(kind, name, job));
    const key = canonical([flux.folder, flux.fields, [...(job.variables?.values ?? [])]]);
    return this.#fluxSeen.size < this.#fluxSeen.add(key).size;
  }

  #begin(job: Job): void {
    const all = this.#all;
    this.#jobs.push(job);
    for (const file of job.files) this.#covered.add(file);
    for (const file of job.flux ? job.files : []) this.#coveredByFlux.add(file);
    const fault = unreadableIn(job.root, all) ?? (job.flux && escapeFromRepository(job.flux, all));
    if (fault) job.build = failedInput(fault, job, all);
    else job.skip ??= obstacleIn(job.root, all);
  }

  /** In the outputs that the job came from, or else among the inputs, if one alone has it and nothing patches that. */
  #lookUp(kind: unknown, name: unknown, job: Job): Fields | undefined {
    const { namespace } = identify(job.flux!.manifest.object);
    const isIt = ([object]: Found): boolean => {
      const other = identify(object);
      return other.kind === kind && other.name === name && (!namespace || (other.namespace ?? namespace) === namespace);
    };
    const holdersIn = (build?: Input): Found[] =>
      remembered(this.#holders, build, () =>
        new Inputs(build ? [build] : this.#inputs, this.#all.host).search(HOLDERS),
      ).filter(isIt);
    const [built] = ancestorsOf(job).flatMap(({ build }) => holdersIn(build));
    const [written, other] = built ? [] : holdersIn();
    return written && !other && !this.#all.roleOf(written[1].name) ? written[0] : built?.[0];
  }
}

const ancestorsOf = ({ parent }: Job): Job[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

/**
 * What another tree reads is built as part of that one, so a Flux Kustomization is taken as patches leave it. In Flux's
 * bootstrap a kustomization and a Flux Kustomization read each other, and the kustomization goes first.
 */
function waitsFor(job: Job, other: Job): boolean {
  return other !== job && other.files.has(job.root.file) && (!!job.flux || !job.files.has(other.root.file));
}
