/** A set of inputs that are judged in the light of each other. */
import { UsageError } from '../core/issue.js';
import type { CustomKind } from '../model/crd.js';
import { clustersOf } from './clusters.js';
import { holdsManifest, manifestsIn, seemsManifest } from './documents.js';
import { Duplicates } from './duplicates.js';
import { chartTemplatesOf } from './helm.js';
import type { Host, Input } from './host.js';
import { type Context, verdictOn } from './judge.js';
import { Kinds } from './kinds.js';
import { Kustomizations } from './kustomize/kustomizations.js';
import { inputsAt, KUSTOMIZATION_FILES } from './paths.js';
import { Inputs } from './search.js';
import type { Settings } from './settings.js';
import { identify, skipped, type Verdict } from './verdict.js';

/** Hears each verdict, and says whether to go on. */
export type Listener = (verdict: Verdict) => boolean;

export class Project {
  readonly #settings: Settings;
  readonly #host: Host;
  /** Those of `--cluster`, and then those to be judged. */
  readonly #inputs: Inputs;
  readonly #earlier: Set<Input>;
  /** By absolute path, the inputs that stand in for what is on disk. */
  readonly #replaced = new Map<string, Input>();
  readonly #duplicates: Duplicates;
  #context: Promise<Context> | undefined;
  #kustomizations: Kustomizations | undefined;

  /** `earlier` are the inputs of `--cluster`. */
  constructor(
    inputs: readonly Input[],
    settings: Settings,
    host: Host,
    earlier = inputsAt(settings.cluster, host, settings),
  ) {
    this.#settings = settings;
    this.#host = {
      ...host,
      open: (path, found) => this.#replaced.get(host.path.resolve(path)) ?? host.open(path, found),
    };
    this.#earlier = new Set(earlier);
    this.#inputs = new Inputs([...this.#earlier, ...inputs], this.#host);
    this.#duplicates = new Duplicates(host, settings.namespace);
  }

  /** Adds an input, or replaces the one of its name. What was learnt from the others is kept. */
  set(input: Input): void {
    this.#replaced.set(this.#host.path.resolve(input.name), input);
    this.#change(input.name, input);
  }

  delete(name: string): void {
    this.#replaced.delete(this.#host.path.resolve(name));
    this.#change(name);
  }

  #change(name: string, input?: Input): void {
    const { basename, relative } = this.#host.path;
    const { crds, cluster } = this.#settings;
    const isSupplied = [...crds, ...cluster].some((path) => !relative(path, name).startsWith('..'));
    const old = this.#inputs.all.find((one) => one.name === name);
    if (old && this.#earlier.delete(old) && input) this.#earlier.add(input);
    this.#duplicates.forget(name);
    if (this.#inputs.replace(name, input) || isSupplied) this.#context = undefined;
    if (!old || KUSTOMIZATION_FILES.includes(basename(name))) this.#kustomizations = undefined;
  }

  /** Reads what bears on every verdict. Rejects with a `UsageError` if a file of `--crd` or `--cluster` is unusable. */
  prepare(): Promise<Context> {
    return (this.#context ??= this.#readContext());
  }

  async #readContext(): Promise<Context> {
    const [settings, host, inputs] = [this.#settings, this.#host, this.#inputs];
    const kinds = await Kinds.of(inputs, settings, host);
    const clusters = await clustersOf(inputs, this.#earlier, kinds, settings, host);
    const kustomizations = (): Kustomizations =>
      (this.#kustomizations ??= new Kustomizations(
        inputs.all.filter(({ overlay }) => !overlay),
        host,
      ));
    return { settings, host, kinds, ...clusters, duplicates: this.#duplicates, kustomizations };
  }

  /** The kinds of `--crd`, of the CRDs among the inputs and of `--openapi`. Each stays the same object while its CRD does. */
  async customKinds(): Promise<CustomKind[]> {
    return (await (await this.prepare()).kinds.custom()).all;
  }

  /** The versions of one custom kind, which may also come from a catalog's schema. */
  async customKind(apiVersion: string, kind: string, input: Input): Promise<CustomKind[]> {
    return (await (await this.prepare()).kinds.definitionFor(identify({ apiVersion, kind }), input)).customs;
  }

  async verdictsOn(input: Input): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    await this.judge(input, (verdict) => verdicts.push(verdict) > 0);
    return verdicts;
  }

  /** Hands on a verdict at a time and keeps none, so that an input of any length fits in memory. */
  async judge(input: Input, report: Listener): Promise<void> {
    const context = await this.prepare();
    const { settings, host } = context;
    this.#duplicates.forget(input.name);
    const chart = settings.sources ? chartTemplatesOf(input.name, host) : undefined;
    if (chart !== undefined)
      return void report(skipped(chart, 'charts', 'it holds a chart\'s templates; pipe "helm template" to check them'));
    const kustomizations = settings.sources && !input.overlay ? context.kustomizations() : undefined;
    if (input.found && kustomizations?.isCommentedOut(input.name))
      return void report(skipped(input.name, 'otherFiles', 'its kustomization has it commented out'));
    const role = kustomizations?.roleOf(input.name);
    if (role === 'data' || role === 'plugin')
      return void report(skipped(input.name, 'otherFiles', 'kustomize reads it as data'));

    const patch = role === 'resource' ? undefined : role;
    let mayBeOther = input.found || settings.onlyManifests || !!patch;
    let isEmpty = true;
    for (const manifest of manifestsIn(input, host)) {
      if (mayBeOther && !seemsManifest(manifest) && !holdsManifest(input, host)) break;
      isEmpty = mayBeOther = false;
      const verdict = verdictOn(manifest, input, patch, context);
      if (!report(verdict instanceof Promise ? await verdict : verdict)) return;
    }
    if (isEmpty && input.isPipe && !settings.allowsEmpty) {
      throw new UsageError(
        `${input.name} holds no object; did the command before it fail? If none is due, add --allow-empty`,
      );
    }
    if (mayBeOther) report(skipped(input.name, 'otherFiles', 'it is not a manifest'));
  }
}
