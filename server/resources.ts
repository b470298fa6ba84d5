/** What URLs, discovery and OpenAPI have to know of a resource: its verbs, its subresources and its names. */
import type { ApiServer, Resource } from '../validators/cluster/index.js';
import { toIssue } from '../validators/core/findings.js';
import type { Issue } from '../validators/core/issue.js';
import { checkServed, type TypeMeta } from '../validators/core/kind-facts.js';
import { Run } from '../validators/core/run.js';
import { idOf, type Release } from './release.js';
import { REVIEWS } from './reviews.js';

const ALL_VERBS = ['create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'update', 'watch'] as const;

export type Verb = (typeof ALL_VERBS)[number];

export interface Subresource {
  name: string;
  /** Of its bodies. */
  type: TypeMeta;
  verbs: readonly Verb[];
  /** Why it is not served, though a real server has it. */
  lacks?: string;
}

/** What a URL names. */
export interface Address {
  resource: Resource;
  namespace: string | undefined;
  name: string | undefined;
  subresource: Subresource | undefined;
}

const SCALE = { apiVersion: 'autoscaling/v1', kind: 'Scale' };

const lacking = (lacks: string, name: string, kind: string, verbs: Verb[], apiVersion = 'v1'): Subresource => ({
  name,
  type: { apiVersion, kind },
  verbs,
  lacks,
});
const proxy = (kind: string): Subresource =>
  lacking('it calls out to nothing', 'proxy', `${kind}ProxyOptions`, ['create', 'delete', 'get', 'patch', 'update']);

const NO_KUBELET = 'no container runs, since there is no kubelet';

const UNSERVED: Record<string, Subresource[]> = {
  Pod: [
    lacking(NO_KUBELET, 'attach', 'PodAttachOptions', ['create', 'get']),
    lacking(NO_KUBELET, 'exec', 'PodExecOptions', ['create', 'get']),
    lacking(NO_KUBELET, 'log', 'Pod', ['get']),
    lacking(NO_KUBELET, 'portforward', 'PodPortForwardOptions', ['create', 'get']),
    lacking('create the Pod with its spec.nodeName', 'binding', 'Binding', ['create']),
    lacking('delete the Pod', 'eviction', 'Eviction', ['create'], 'policy/v1'),
    proxy('Pod'),
  ],
  Node: [proxy('Node')],
  Service: [proxy('Service')],
  ServiceAccount: [lacking('it has one token only', 'token', 'TokenRequest', ['create'], 'authentication.k8s.io/v1')],
};

/** The stored resources, and the reviews. */
export function resourcesOf({ registry, target }: ApiServer): Resource[] {
  const reviews = REVIEWS.map((type) => registry.find(type)!).filter((review) => review.isServedBy(target.minor));
  return [...registry.served(), ...reviews];
}

export function verbsOf({ kind, isStored, isCustom }: Resource): readonly Verb[] {
  if (isCustom) return ALL_VERBS;
  if (!isStored) return ['create'];
  if (kind === 'ComponentStatus') return ['get', 'list'];
  return kind === 'Namespace' ? ALL_VERBS.filter((verb) => verb !== 'deletecollection') : ALL_VERBS;
}

export function subresourcesOf(resource: Resource, { minor }: Release): Subresource[] {
  const served = resource.subresources
    .filter((name) => resource.hasSubresource(name, minor))
    .map(
      (name): Subresource => ({
        name,
        type: name === 'scale' ? SCALE : resource,
        verbs: name === 'finalize' ? ['update'] : ['get', 'patch', 'update'],
      }),
    );
  const unserved = resource.apiVersion === 'v1' ? (UNSERVED[resource.kind] ?? []) : [];
  return [...served, ...unserved].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function aliasesOf(
  resource: Resource,
  release: Release,
): { shortNames?: readonly string[]; categories?: readonly string[] } {
  const words = resource.isCustom ? undefined : release.definition(idOf(resource))?.words;
  const { shortNames, categories } = words
    ? { shortNames: words.all('short'), categories: words.all('category') }
    : resource;
  return { ...(shortNames.length > 0 && { shortNames }), ...(categories.length > 0 && { categories }) };
}

/** What a read is told of a deprecated version. A write is told by the cluster. */
export function deprecationsOf({ known }: Resource, { target }: ApiServer): Issue[] {
  const run = new Run(target);
  checkServed(run, known.facts);
  return run.warnings.filter(({ code }) => code === 'deprecated').map(toIssue);
}

export const listKindOf = ({ kind, crd }: Resource): string => crd?.spec.names.listKind ?? `${kind}List`;

/** `/api/v1` or `/apis/apps/v1` */
export const pathOf = ({ group, apiVersion }: Resource): string => `/${group ? 'apis' : 'api'}/${apiVersion}`;
