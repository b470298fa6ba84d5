/** A project whose kustomizations are built before anything is judged. */
import type { Host, Input } from './host.js';
import { mergedVerdicts } from './kustomize/merge.js';
import type { Kustomize } from './kustomize/render.js';
import { inputsAt } from './paths.js';
import { Project } from './project.js';
import type { Settings } from './settings.js';
import type { Verdict } from './verdict.js';

export interface Rendition {
  project: Project;
  /** The inputs that are part of no kustomization, and are judged one by one. */
  loose: Input[];
  /** The verdicts on all that was built, and on the trees that were not. */
  verdictsOnBuilds(this: void): Promise<Verdict[]>;
  isKustomizeMissing: boolean;
}

/** Without `sources`, nothing is built. With it, the folders of `--cluster` are built too. */
export async function renderedProject(
  inputs: Input[],
  settings: Settings,
  host: Host,
  kustomize: Kustomize,
): Promise<Rendition> {
  if (!settings.sources) {
    const project = new Project(inputs, settings, host);
    return { project, loose: inputs, verdictsOnBuilds: () => Promise.resolve([]), isKustomizeMissing: false };
  }
  const { render } = await import('./kustomize/render.js');
  const old = await render(inputsAt(settings.cluster, host, settings), host, kustomize, settings.cluster);
  const { loose, builds, skips, unbuilt, isKustomizeMissing } = await render(inputs, host, kustomize, ['.']);
  const project = new Project([...unbuilt, ...builds, ...loose], settings, host, [...old.builds, ...old.loose]);

  async function verdictsOnBuilds(): Promise<Verdict[]> {
    const verdicts: Verdict[][] = [];
    for (const build of builds)
      verdicts.push((await project.verdictsOn(build)).map((verdict) => ({ ...verdict, overlay: build.overlay! })));
    const oldSkips = old.skips.map((skip) => ({ ...skip, reason: `${skip.reason}; --cluster lacks its objects` }));
    return [...mergedVerdicts(verdicts), ...skips, ...oldSkips];
  }
  return { project, loose, verdictsOnBuilds, isKustomizeMissing: isKustomizeMissing || old.isKustomizeMissing };
}
