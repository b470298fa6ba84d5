/** The client that is installed may be older than the catalog, and so know fewer fields. */

import type { Issue, PathKey } from '../core/issue.js';
import { loaderOf } from '../core/node-require.js';
import { isObject } from '../core/values.js';
import { dropped } from './convert.js';

type Client = Record<string, { attributeTypeMap?: { name: string; baseName: string; type: string }[] } | undefined>;

let installed: Client | undefined;

/** It has no models where it is absent, bundled away, or cannot be loaded by this Node. */
export function installedClient(): Client {
  try {
    return (installed ??= (loaderOf('@kubernetes/client-node')?.() ?? {}) as Client);
  } catch {
    return (installed = {});
  }
}

/** An issue for each field of a model that the client's class of the given type does not have. */
export function unknownTo(client: Client, value: unknown, type: string, path: PathKey[] = []): Issue[] {
  if (typeof value !== 'object' || value === null) return [];
  const member = /^(?:Array<(.*)>|\{ \[key: string\]: (.*); \})$/.exec(type)?.slice(1).join('');
  if (member !== undefined) {
    const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return members.flatMap(([key, item]) => unknownTo(client, item, member, [...path, key]));
  }
  const attributes = client[type]?.attributeTypeMap;
  if (!attributes || !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => {
    const attribute = attributes.find(({ name }) => name === key);
    return attribute
      ? unknownTo(client, field, attribute.type, [...path, attribute.baseName])
      : dropped([...path, key]);
  });
}
