/** One folder as "kubeshape validate --sources" sees it when run there, with the editor's text in place of the disk's. */
import { UsageError } from '../../validators/core/issue.js';
import type { Fields } from '../../validators/core/values.js';
import type { CustomKind } from '../../validators/model/crd.js';
import type { Model } from '../../validators/model/schema.js';
import {
  CONFIG_FILE,
  type Config,
  chartTemplatesOf,
  type Host,
  type Input,
  inputsAt,
  Kustomizations,
  MANIFEST_FILE,
  type OpenApi,
  Project,
  readConfig,
  type Settings,
  settingsOf,
  textInput,
  type Verdict,
} from '../../validators/project/index.js';
import { isHelmTemplate, isToolConfig } from './foreign.js';
import { beforeBuild, isMendable, rewrittenFiles } from './kustomize.js';

/** How a language server reads what is not open in the editor. */
export interface Disk {
  host: Host;
  openApiOf(this: void, config: Config): Promise<OpenApi | undefined>;
  /** The built-in kinds of a release, with their descriptions. */
  modelOf(this: void, kubernetes: string): Model;
}

/** Where the config, or a file that it names, cannot be used, no kind that it might have supplied is called unknown. */
const WITHOUT_FILES = { crds: [], cluster: [], ignoresUnknownKinds: true } satisfies Partial<Settings>;

export class Folder {
  readonly settings: Settings;
  /** The absolute path that its config has, or would have. */
  readonly configFile: string;
  /** Why the config, or a file that it names, could not be used when a file was last judged. */
  problem: unknown;
  #configProblem: unknown;
  readonly #host: Host;
  /** The files and folders that bear on its verdicts. */
  readonly #paths: string[];
  /** The names of the files that its settings come from. */
  readonly #settingFiles = [CONFIG_FILE, '.gitignore'];
  readonly #inputs: Input[];
  readonly #whole: Project;
  /** Judges while a file of `crd` or `cluster` is broken, as it often is while being edited. */
  readonly #reduced: Project;
  /** The open files, by their absolute paths. */
  readonly #edited = new Map<string, { text: string; input: Input }>();
  /** By the kustomizations on disk. */
  #rewritten: Set<string | undefined> | undefined;

  /** Unless it `isSearched`, only its open files count. */
  static async at(root: string, isSearched: boolean, disk: Disk): Promise<Folder> {
    const host = hostIn(root, disk.host);
    const paths = isSearched ? ['.'] : [];
    try {
      const config = host.exists(CONFIG_FILE) ? readConfig(CONFIG_FILE, host) : {};
      const openApi = await disk.openApiOf({ openapi: config.openapi && host.path.resolve(config.openapi) });
      const settings = settingsOf({ sources: true, ...config }, host, openApi);
      const outside = config.paths?.filter((path) => !isWithin(path, '.', host)) ?? [];
      const folder = new Folder([...paths, ...outside], settings, host);
      if (config.openapi) folder.#settingFiles.push(host.path.basename(config.openapi));
      return folder;
    } catch (problem) {
      const folder = new Folder(paths, { ...settingsOf({ sources: true }, host), ...WITHOUT_FILES }, host);
      folder.problem = folder.#configProblem = problem;
      return folder;
    }
  }

  private constructor(paths: string[], settings: Settings, host: Host) {
    this.configFile = host.path.resolve(CONFIG_FILE);
    this.#host = host;
    this.settings = settings;
    this.#paths = ['.', ...paths, ...settings.crds, ...settings.cluster];
    // The folder is searched only for what bears on other files, so a part that cannot be listed is passed over.
    this.#inputs = inputsAt(paths, host, { leavesOut: settings.leavesOut, onError() {} });
    this.#whole = new Project(this.#inputs, settings, host);
    this.#reduced = new Project(this.#inputs, { ...settings, ...WITHOUT_FILES }, host);
  }

  /** Takes in the text of every open file, by its absolute path. A file that is no longer open is read from disk. */
  setOpenFiles(texts: ReadonlyMap<string, string>): void {
    for (const path of this.#edited.keys()) {
      if (!texts.has(path) && this.#edited.delete(path)) this.#reread(path);
    }
    for (const [path, text] of texts) {
      if (this.#edited.get(path)?.text === text || !this.#includes(path)) continue;
      const input = textInput(this.#nameOf(path), text);
      this.#edited.set(path, { text, input });
      for (const project of [this.#whole, this.#reduced]) project.set(input);
    }
  }

  /** Takes in a change on disk, unless the folder has to be read anew: its settings have changed, or which files it has. */
  absorbs(path: string): boolean {
    const { basename, sep } = this.#host.path;
    const { crds, cluster } = this.settings;
    const name = this.#nameOf(path);
    if (this.problem !== undefined || this.#settingFiles.includes(basename(path))) return false;
    if ([...crds, ...cluster].some((supplied) => isWithin(path, supplied, this.#host))) return false;
    if (!this.#includes(path)) return true;
    const wasThere = this.#inputs.some((input) => input.name === name || input.name.startsWith(name + sep));
    if (wasThere !== this.#host.exists(name)) return false;
    if (wasThere && MANIFEST_FILE.test(name)) this.#reread(path);
    return true;
  }

  #reread(path: string): void {
    this.#rewritten = undefined;
    if (this.#edited.has(path)) return;
    const name = this.#nameOf(path);
    for (const project of [this.#whole, this.#reduced]) {
      if (this.#host.exists(name)) project.set(this.#host.open(name, true));
      else project.delete(name);
    }
  }

  /** Whether an open file is one to say anything about. A chart's template is not even YAML. */
  handles(path: string): boolean {
    return this.#edited.has(path) && chartTemplatesOf(path, this.#host) === undefined;
  }

  async verdictsOn(path: string): Promise<Verdict[]> {
    const project = await this.#project();
    if (!this.handles(path)) return [];
    const { text, input } = this.#edited.get(path)!;
    const verdicts = (await project.verdictsOn(input)).filter((verdict) => !isToolConfig(verdict));
    if (isHelmTemplate(text, verdicts)) return [];
    const isInDoubt = verdicts.some(({ issues }) => issues.some(isMendable)) && this.isRewritten(path);
    return isInDoubt ? verdicts.map(beforeBuild) : verdicts;
  }

  async customKinds(): Promise<CustomKind[]> {
    return (await this.#project()).customKinds();
  }

  /** The versions of the kind that an object of an open file names, if that is a custom one. */
  async customKindOf({ apiVersion, kind }: Fields, path: string): Promise<CustomKind[]> {
    const input = this.#edited.get(path)?.input;
    const isNamed = input && typeof apiVersion === 'string' && typeof kind === 'string';
    return isNamed ? (await this.#project()).customKind(apiVersion, kind, input) : [];
  }

  /** Whether a kustomization changes what a file says. */
  isRewritten(path: string): boolean {
    this.#rewritten ??= rewrittenFiles(new Kustomizations([...this.#inputs, this.#host.open(path, true)], this.#host));
    return this.#rewritten.has(this.#host.exists(path) ? this.#host.realPath(path) : path);
  }

  async #project(): Promise<Project> {
    try {
      await this.#whole.prepare();
      this.problem = this.#configProblem;
      return this.#whole;
    } catch (problem) {
      this.problem = problem;
      return this.#reduced;
    }
  }

  #nameOf(path: string): string {
    return this.#host.path.relative('.', path);
  }

  #includes(path: string): boolean {
    const isCovered = this.#paths.some((folder) => isWithin(path, folder, this.#host));
    return isCovered && !this.settings.leavesOut(this.#nameOf(path), '.');
  }
}

export function isWithin(path: string, folder: string, { path: { isAbsolute, relative, sep } }: Host): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A host whose working folder is `root`, so that globs and messages have the paths that they have in the command. */
function hostIn(root: string, host: Host): Host {
  const resolve = (...paths: string[]): string => host.path.resolve(root, ...paths);
  return {
    ...host,
    path: { ...host.path, resolve, relative: (from, to) => host.path.relative(resolve(from), resolve(to)) },
    exists: (path) => host.exists(resolve(path)),
    stat: (path) => host.stat(resolve(path)),
    list: (path) => host.list(resolve(path)),
    realPath: (path) => host.realPath(resolve(path)),
    open: (name, found) => ({ name, found, chunks: () => host.open(resolve(name), found).chunks() }),
    // Standard input carries the protocol, and any other pipe could hold the server up for ever.
    openPipe(path) {
      throw new UsageError(`an editor cannot read ${path}, which is neither a file nor a folder`);
    },
  };
}
