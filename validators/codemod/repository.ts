/**
 * Migrates the files of a repository together. It proposes new texts, has kustomize build every tree with them, holds
 * back the files that make a difference, and proposes again, until none does.
 */
import type { PathKey } from '../core/issue.js';
import { type Options, targetOf } from '../core/target.js';
import { canonical } from '../core/values.js';
import { destinationOf, retiring } from '../migrate/destinations.js';
import { chartTemplatesOf, type Host, type Input, identify, type Kustomization, textOf } from '../project/index.js';
import { remembered } from '../project/remembered.js';
import { type Build, Builder, type Tools } from './builds.js';
import { type Difference, differencesOf } from './differences.js';
import { reviseObjects } from './objects.js';
import { Follower } from './patches.js';
import { draftOf, type Hold, type Revision } from './revision.js';
import { mayTargetSecret } from './secrets.js';
import type { Resource } from './selectors.js';
import { type MigratedText, migrateText } from './text.js';
import { Trees } from './trees.js';

export interface SourceFile {
  input: Input;
  before: string;
  /** Why it must not be written. */
  hold?: Hold | undefined;
}

export type MigratedFile = SourceFile & MigratedText;

export interface Repository {
  /** The files to migrate, by real path. */
  files: Map<string, SourceFile>;
  /** The kustomizations and Flux Kustomizations around them, which may build on them. */
  surroundings: Input[];
  /** Folders that count as the root of a repository, for the paths that Flux names. */
  tops: string[];
}

const ELSEWHERE: Hold = { code: 'forbidden', message: 'is not among the files to migrate' };
const DATA: Hold = { code: 'build', message: 'is in a file whose text kustomize takes as it is; migrate it by hand' };

export function migrateRepository(
  repository: Repository,
  options: Options,
  host: Host,
  tools: Tools,
): Promise<MigratedFile[]> {
  return new Migration(repository, options, host, tools).run();
}

/** A file's new text, and the objects for whose sake it has changed. */
interface Proposal extends MigratedText {
  before: string;
  follower: Follower;
}

class Migration {
  readonly #files: Map<string, SourceFile>;
  readonly #options: Options;
  readonly #host: Host;
  readonly #trees: Trees;
  readonly #builder: Builder;
  readonly #holds = new Map<string, Hold>();
  /** The files with patches, or with anything else that selects objects. */
  readonly #followers: Set<string>;
  /** What kustomize does to these may depend on their version. */
  readonly #edited: Set<Resource>;
  /** The defaults that are left out, and the difference that they made. */
  readonly #omissions = new Map<Resource, { places: PathKey[][]; message: string }>();
  readonly #proposals = new Map<string, Proposal>();
  readonly #builtBefore = new Map<Kustomization, Build>();
  /** For each tree, the texts with which it has been shown to be right. */
  readonly #proven = new Map<Kustomization, string>();

  constructor({ files, surroundings, tops }: Repository, options: Options, host: Host, tools: Tools) {
    const inputs = new Map(surroundings.map((input) => [host.realPath(input.name), input]));
    for (const [path, { input }] of files) if (!input.isPipe && !chartTemplatesOf(path, host)) inputs.set(path, input);
    this.#files = files;
    this.#options = options;
    this.#host = host;
    this.#trees = new Trees([...inputs.values()], host, tops);
    this.#builder = new Builder(this.#trees, tools);
    this.#followers = new Set([...this.#trees.parts.keys(), ...this.#trees.flux.map(({ file }) => file)]);
    this.#edited = new Set(this.#trees.configured());
    for (const file of this.#followers) for (const one of this.#propose(file).follower.selected) this.#edited.add(one);
  }

  async run(): Promise<MigratedFile[]> {
    do this.#settle();
    while (await this.#findFault());
    return Array.from(this.#files, ([path, file]) => ({ ...file, ...this.#proposalFor(path) }));
  }

  #holdOn(file: string): Hold | undefined {
    const given = this.#files.get(file);
    return given ? (given.hold ?? (this.#trees.data.has(file) ? DATA : this.#holds.get(file))) : ELSEWHERE;
  }

  /** Says whether that is news. */
  #hold(file: string, message: string): boolean {
    if (this.#holdOn(file)) return false;
    this.#holds.set(file, { code: 'build', message: `is left as it is, since ${message}` });
    this.#proposals.delete(file);
    return true;
  }

  #proposalFor(file: string): Proposal {
    return remembered(this.#proposals, file, () => this.#propose(file));
  }

  #propose(file: string): Proposal {
    const given = this.#files.get(file);
    const before = given?.before ?? textOf(this.#host.open(file, true));
    const part = this.#trees.parts.get(file);
    const follower = new Follower(this.#options);
    const resources = new Map(this.#trees.resourcesIn(file).map((one) => [keyOf(one.object), one]));
    const migrated = migrateText(before, this.#options, {
      revise: (document) =>
        part ? follower.revise(document, part.uses, part.isPatch) : this.#revise(file, document, follower, resources),
      hold: this.#holdOn(file),
      isLenient: given?.input.found ?? true,
      isTemplate: !!chartTemplatesOf(file, this.#host),
      isPublic: !!part && (!part.isPatch || part.uses.every(({ target }) => target && !mayTargetSecret(target))),
    });
    return { ...migrated, before, follower };
  }

  #revise(file: string, document: unknown, follower: Follower, resources: Map<string, Resource>): Revision[] {
    const flux = this.#trees.fluxIn(file, document);
    if (flux) return follower.revise(document, [{ resources: this.#trees.scopeOf(flux) }], false);
    return reviseObjects(document, {
      options: this.#options,
      isEdited: (object) => this.#edited.has(resources.get(keyOf(object))!),
      omitted: (object) => this.#omissions.get(resources.get(keyOf(object))!)?.places ?? [],
    });
  }

  /** Proposes until every object that moves is followed by all that selects it. */
  #settle(): void {
    const { minor } = targetOf(this.#options);
    for (let isSettled = false; !isSettled; ) {
      for (const file of this.#followers) this.#proposals.delete(file);
      for (const [file, resources] of this.#trees.byFile) {
        const attempts = this.#holdOn(file) ? [] : this.#proposalFor(file).attempts;
        const moving = new Set(
          attempts.filter(({ status }) => status === 'migrated').map(({ before }) => keyOf(before)),
        );
        for (const resource of resources) {
          const facts = moving.has(keyOf(resource.object)) ? retiring(resource.type) : undefined;
          resource.destination = facts && destinationOf(facts, minor);
        }
      }
      for (const file of this.#followers) this.#proposals.delete(file);
      isSettled = ![...this.#followers].map((file) => this.#holdUnfollowed(file)).includes(true);
    }
  }

  #holdUnfollowed(file: string): boolean {
    const { text, before, follower } = this.#proposalFor(file);
    const isUnplaced = this.#trees.flux.some(
      (one) => one.file === file && !one.repository && this.#follows(one.manifest.object),
    );
    if (text !== before && !isUnplaced) return false;
    const cause = isUnplaced
      ? 'has a Flux Kustomization whose folder is not known'
      : this.#files.has(file)
        ? 'cannot be edited'
        : ELSEWHERE.message;
    const message = `${this.#trees.all.nameOf(file)} would have to change with it, and ${cause}`;
    return [...follower.followed].map((resource) => this.#hold(resource.file, message)).includes(true);
  }

  #follows(flux: unknown): boolean {
    const follower = new Follower(this.#options);
    follower.revise(flux, [{ resources: this.#trees.resources }], false);
    return follower.followed.size > 0;
  }

  /** Builds each tree that has changed, and says whether something had to be taken back. */
  async #findFault(): Promise<boolean> {
    const proposals = Array.from(this.#files.keys(), (file) => [file, this.#proposalFor(file)] as const);
    const texts = new Map(
      proposals.flatMap(([file, { text, before }]) => (text === before ? [] : [[file, text] as const])),
    );
    const changedIn = (root: Kustomization): string[] => this.#trees.filesOf(root).filter((file) => texts.has(file));
    const stateOf = (root: Kustomization): string => canonical(changedIn(root).map((file) => [file, texts.get(file)]));
    const open = this.#trees.buildable.filter(
      (root) => changedIn(root).length > 0 && stateOf(root) !== this.#proven.get(root),
    );

    const unbuilt = open.filter((root) => !this.#builtBefore.has(root));
    for (const [i, build] of (await this.#builder.asTheyAre(unbuilt)).entries())
      this.#builtBefore.set(unbuilt[i]!, build);
    const roots = open.filter((root) => typeof this.#builtBefore.get(root) !== 'string');
    const unprovable = open.filter((root) => !roots.includes(root) && this.#trees.isRoot(root));
    if (unprovable.map((root) => this.#holdUnprovable(root, changedIn(root))).includes(true)) return true;

    const builds = roots.length > 0 ? await this.#builder.withTexts(roots, texts) : [];
    const isRight = roots.map((root, i) => this.#accept(root, builds[i]!, changedIn(root)));
    for (const [i, root] of roots.entries()) if (isRight[i]) this.#proven.set(root, stateOf(root));
    return isRight.includes(false);
  }

  /** Without a build, only the objects that kustomize does no more than list can go. */
  #holdUnprovable(root: Kustomization, changed: string[]): boolean {
    const isEdited = (file: string): boolean => this.#trees.resourcesIn(file).some((one) => this.#edited.has(one));
    const message = `what ${this.#nameOf(root)} makes of it cannot be compared: ${this.#builtBefore.get(root) as string}`;
    const edited = changed.filter(isEdited);
    const concerned =
      edited.length > 0 ? edited : changed.filter((file) => this.#trees.parts.has(file) || file === root.file);
    return concerned.map((file) => this.#hold(file, message)).includes(true);
  }

  /** Whether a tree builds as it should. If not, it takes back as little as may mend that. */
  #accept(root: Kustomization, after: Build, changed: string[]): boolean {
    const name = this.#nameOf(root);
    if (typeof after === 'string') {
      this.#holdSuspects(changed, `kustomize could then no longer build ${name}`);
      return false;
    }
    const before = this.#builtBefore.get(root) as Exclude<Build, string>;
    const differences = differencesOf(before, after, this.#options, this.#trees.isRoot(root));
    const resources = this.#trees.resourcesOf(root).filter(({ file }) => changed.includes(file));
    const traced = differences.flatMap((difference) =>
      sourcesOf(difference, resources).map((source) => ({ ...difference, source })),
    );
    for (const { source, places, description } of traced)
      this.#mend(source, places, `what ${name} builds ${description}`);
    if (differences[0] && traced.length === 0)
      this.#holdSuspects(changed, `what ${name} builds ${differences[0].description}`);
    return differences.length === 0;
  }

  /** First the objects that a changed patch of the tree follows, and else all its files. */
  #holdSuspects(changed: string[], message: string): void {
    const isFollowed = (file: string): boolean =>
      changed.some((other) =>
        [...(this.#proposals.get(other)?.follower.followed ?? [])].some((one) => one.file === file),
      );
    const suspects = changed.filter(isFollowed);
    for (const file of suspects.length > 0 ? suspects : changed) this.#hold(file, message);
  }

  /** Where a default that was written out meets what kustomize adds, such as a selector, it is tried once without. */
  #mend(source: Resource, places: PathKey[][], message: string): void {
    // Something has been taken back in this round already.
    if (!this.#proposals.has(source.file)) return;
    const written = draftOf(source.object);
    const absent = places.map((place) =>
      place.slice(0, place.findIndex((_, i) => !written.has(place.slice(0, i + 1))) + 1),
    );
    const earlier = this.#omissions.get(source);
    if (earlier || absent.length === 0 || absent.some((place) => place.length === 0))
      return void this.#hold(source.file, earlier?.message ?? message);
    this.#omissions.set(source, { places: absent, message });
    this.#proposals.delete(source.file);
  }

  #nameOf(root: Kustomization): string {
    return this.#trees.all.nameOf(root.file);
  }
}

const keyOf = (object: unknown): string => canonical(identify(object));

/** The objects that a built one may have come from. Its name may have got a prefix or a suffix. */
function sourcesOf({ object }: Difference, resources: Resource[]): Resource[] {
  const { kind, name } = identify(object);
  const candidates = resources.filter((one) => one.type.kind === kind && name?.includes(one.name));
  const longest = Math.max(...candidates.map((one) => one.name.length));
  return candidates.filter((one) => one.name.length === longest);
}
