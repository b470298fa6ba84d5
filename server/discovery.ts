/** `/version`, and the groups, versions and resources that are served, in the plain and the aggregated form. */
import type { Resource } from '../validators/cluster/index.js';
import { groupOf, type TypeMeta } from '../validators/core/kind-facts.js';
import { type Exchange, JSON_TYPE } from './exchange.js';
import { negotiate } from './media-types.js';
import type { Release } from './release.js';
import { aliasesOf, resourcesOf, subresourcesOf, verbsOf } from './resources.js';
import { noSuchPath } from './status.js';

/** Clients take the first group that has a name, so `events` and `deployments` must be found before their namesakes. */
const FIRST_GROUPS = ['', 'apiregistration.k8s.io', 'apps', 'events.k8s.io'];

/** The first release that serves each version of aggregated discovery. */
const AGGREGATED: Record<string, number> = { 'apidiscovery.k8s.io/v2': 30, 'apidiscovery.k8s.io/v2beta1': 27 };

interface Group {
  name: string;
  /** The preferred one is first. */
  versions: { version: string; groupVersion: string; resources: Resource[] }[];
}

export function versionOf({ minor }: Release): object {
  const platform = `${process.platform}/${process.arch}`;
  const build = { gitCommit: '', gitTreeState: '', buildDate: '', goVersion: '', compiler: '', platform };
  return { major: '1', minor: String(minor), gitVersion: `v1.${minor}.0+kubeshape`, ...build };
}

/** `segments` is `api` or `apis` and what follows, up to the version. */
export function discover(exchange: Exchange, segments: string[]): void {
  const isCore = segments[0] === 'api';
  const [name, version] = isCore ? ['', segments[1]] : segments.slice(1);
  const groups = groupsOf(resourcesOf(exchange.api).filter(({ group }) => isCore === (group === '')));
  if (segments.length === 1) return listGroups(exchange, groups, isCore);
  const group = groups.find((one) => one.name === name);
  if (group && version === undefined) {
    return exchange.sendJson(200, { kind: 'APIGroup', apiVersion: 'v1', ...apiGroup(group) });
  }
  const found = group?.versions.find((one) => one.version === version);
  if (!found) throw noSuchPath(exchange.path);
  const resources = found.resources.flatMap((resource) => apiResources(resource, exchange.release));
  exchange.sendJson(200, { kind: 'APIResourceList', apiVersion: 'v1', groupVersion: found.groupVersion, resources });
}

function listGroups(exchange: Exchange, groups: Group[], isCore: boolean): void {
  const { release, request } = exchange;
  const isAggregated = ({ apiVersion, kind }: TypeMeta): boolean =>
    kind === 'APIGroupDiscoveryList' && release.minor >= (AGGREGATED[apiVersion] ?? Infinity);
  const { as } = negotiate(exchange, [JSON_TYPE], isAggregated);
  if (as) {
    const { group, version } = groupVersionKind(as);
    const list = { ...as, metadata: {}, items: groups.map((one) => aggregated(one, release)) };
    return exchange.send(200, `${JSON_TYPE};g=${group};v=${version};as=${as.kind}`, JSON.stringify(list));
  }
  const serverAddressByClientCIDRs = [{ clientCIDR: '0.0.0.0/0', serverAddress: request.headers.host }];
  exchange.sendJson(
    200,
    isCore
      ? { kind: 'APIVersions', versions: ['v1'], serverAddressByClientCIDRs }
      : { kind: 'APIGroupList', apiVersion: 'v1', groups: groups.map(apiGroup) },
  );
}

function groupsOf(resources: Resource[]): Group[] {
  const rank = ({ group, isCustom }: Resource): number =>
    FIRST_GROUPS.includes(group)
      ? FIRST_GROUPS.indexOf(group)
      : FIRST_GROUPS.length + Number(isCustom || group === 'extensions');
  const sorted = resources.toSorted(
    (a, b) =>
      rank(a) - rank(b) || byText(a.group, b.group) || byPriority(a.version, b.version) || byText(a.plural, b.plural),
  );
  const groups: Group[] = [];
  for (const resource of sorted) {
    const { group: name, version, apiVersion: groupVersion } = resource;
    if (groups.at(-1)?.name !== name) groups.push({ name, versions: [] });
    const { versions } = groups.at(-1)!;
    if (versions.at(-1)?.version !== version) versions.push({ version, groupVersion, resources: [] });
    versions.at(-1)!.resources.push(resource);
  }
  return groups;
}

const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Stable before beta before alpha, each from the highest number down, and then all other names. */
function byPriority(a: string, b: string): number {
  const [first, second] = [a, b].map((version) => {
    const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
    return major ? [['alpha', 'beta', undefined].indexOf(stage), Number(major), Number(minor)] : [-1, 0, 0];
  }) as [number[], number[]];
  return first.map((part, i) => second[i]! - part).find(Boolean) ?? byText(a, b);
}

export function groupVersionKind({ apiVersion, kind }: TypeMeta): { group: string; version: string; kind: string } {
  return { group: groupOf(apiVersion), version: apiVersion.split('/').at(-1)!, kind };
}

function apiGroup({ name, versions: all }: Group): object {
  const versions = all.map(({ groupVersion, version }) => ({ groupVersion, version }));
  return { name, versions, preferredVersion: versions[0] };
}

function apiResources(resource: Resource, release: Release): object[] {
  const { plural, singular, namespaced, kind, apiVersion } = resource;
  return [
    {
      name: plural,
      singularName: singular,
      namespaced,
      kind,
      verbs: verbsOf(resource),
      ...aliasesOf(resource, release),
    },
    ...subresourcesOf(resource, release).map(({ name, type, verbs }) => ({
      name: `${plural}/${name}`,
      singularName: '',
      namespaced,
      ...(type.apiVersion === apiVersion ? { kind: type.kind } : groupVersionKind(type)),
      verbs,
    })),
  ];
}

function aggregated({ name, versions }: Group, release: Release): object {
  const describe = (resource: Resource): object => ({
    resource: resource.plural,
    responseKind: groupVersionKind(resource),
    scope: resource.namespaced ? 'Namespaced' : 'Cluster',
    singularResource: resource.singular,
    verbs: verbsOf(resource),
    ...aliasesOf(resource, release),
    subresources: subresourcesOf(resource, release).map(({ name, type, verbs }) => ({
      subresource: name,
      responseKind: groupVersionKind(type),
      verbs,
    })),
  });
  return {
    metadata: { name },
    versions: versions.map(({ version, resources }) => ({
      version,
      resources: resources.map(describe),
      freshness: 'Current',
    })),
  };
}
