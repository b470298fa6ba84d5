/** Decides from its files whether a tree may be built. kustomize would fetch whatever a kustomization names. */
import { isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import type { Kustomization, Kustomizations } from './kustomizations.js';
import { keysLike, type Reference } from './references.js';

/** Every form in which some release of kustomize takes a text for a URL or a git repository. */
export const REMOTE =
  /^\s*(?:[a-z][a-z\d+.-]*:\/\/|https?:|git::|gh:|[a-z][\w.-]*@.*[/:]|(?:github\.com|bitbucket\.org)[/:])/i;

const CHART = 'renders a Helm chart, which kubeshape leaves to Helm';

const has = ({ fields }: Kustomization, name: string): boolean =>
  keysLike(fields, name).some((key) => [fields[key] ?? []].flat().length > 0);

/** Why a tree is not built, if it is not. */
export function obstacleIn(root: Kustomization, all: Kustomizations): string | undefined {
  for (const one of all.treeOf(root)) {
    const hasChart = has(one, 'helmCharts') || has(one, 'helmChartInflationGenerator');
    const obstacle = hasChart ? CHART : one.references.map((reference) => obstacleAt(reference, all)).find(Boolean);
    if (obstacle) return `${all.nameOf(one.file)} ${obstacle}`;
  }
  return undefined;
}

function obstacleAt(reference: Reference, all: Kustomizations): string | undefined {
  const { role, text } = reference;
  // An address may hold a password or a token.
  if (REMOTE.test(text))
    return `names ${show(text.replace(/(?<=\/\/)[^/]*@|\?.*/gs, ''))}, and kubeshape fetches nothing`;
  if (role !== 'plugin') return undefined;
  const included = all.includedBy(reference);
  // What a patched configuration names cannot be told from its files.
  if (included && all.treeOf(included).some(changesFields))
    return `builds the configuration of a plugin in ${show(text)}, which may then fetch or run anything`;
  for (const { object } of all.configurationsOf(reference)) {
    const { apiVersion, kind } = isObject(object) ? object : { apiVersion: undefined, kind: undefined };
    if (kind === 'HelmChartInflationGenerator') return CHART;
    if (isObject(object) && apiVersion !== 'builtin') return `needs the plugin ${show(kind)}, and kubeshape runs none`;
  }
  return undefined;
}

const changesFields = (one: Kustomization): boolean =>
  one.references.some(({ role }) => role !== 'resource') || has(one, 'replacements') || has(one, 'vars');
