/** The short names and categories of kinds, which no Go type shows, from the discovery of a real server. */
import type { APIGroupList, APIResourceList } from 'kubeshape/output/meta/v1';
import type { Catalog } from '../../validators/model/from-facts.js';
import { Client } from '../compare/client.js';
import { startServer } from '../compare/server.js';
import { DISCOVERED } from './release.js';

/** A resource keeps them from version to version, so what one release says is written for all. */
export async function importDiscovery(catalog: Catalog, minor: number): Promise<void> {
  const discovered = new Map(
    (await resourcesOf(minor)).map(({ name, shortNames = [], categories = [] }) => [
      `plural=${name}`,
      [...shortNames.map((short) => `short=${short}`), ...categories.map((category) => `category=${category}`)],
    ]),
  );
  for (const facts of catalog.values()) {
    for (const [subject, words] of facts) {
      const found = subject.startsWith('metrics/') ? undefined : words.find((word) => discovered.has(word));
      if (found) facts.set(subject, [...words.filter((word) => !DISCOVERED.test(word)), ...discovered.get(found)!]);
    }
  }
}

async function resourcesOf(minor: number): Promise<NonNullable<APIResourceList['resources']>> {
  const server = await startServer(minor, {
    'runtime-config': 'api/all=true',
    'feature-gates': minor >= 29 ? 'AllAlpha=true,AllBeta=true' : '',
  });
  try {
    const client = new Client(server.connection);
    const get = async <T>(path: string): Promise<T> => (await client.request('GET', path)).body as T;
    const { groups } = await get<APIGroupList>('/apis');
    const versions = groups!.flatMap((group) => group.versions!.map(({ groupVersion }) => `/apis/${groupVersion}`));
    const listings = await Promise.all(['/api/v1', ...versions].map(get<APIResourceList>));
    return listings.flatMap(({ resources }) => resources ?? []);
  } finally {
    await server.stop();
  }
}
