/** Finds old API versions in a text that cannot be read as an object, such as a template of a Helm chart. */
import type { TypeMeta } from '../core/kind-facts.js';
import { KINDS } from '../generated/kinds.js';
import { destinationOf, isOutdated, retiring } from '../migrate/destinations.js';

const OLD_VERSION = /(?<![\w./-])[a-z][a-z\d.]{0,62}\/v\d+(?:alpha|beta)\d+\b/g;
const KIND = /^[ \t{,-]*["']?kind["']?[ \t]*:[ \t]*["']?(\w+)|"kind"\s*:\s*"(\w+)/gm;
const COMMENT_LINE = /^[ \t]*#.*/gm;

export interface Mention {
  offset: number;
  apiVersion: string;
  /** The text has the new version too, so it is likely to choose by the cluster. */
  hasSuccessor: boolean;
}

/** The first mention of each. */
export function oldVersionsIn(whole: string, minor: number): Mention[] {
  const text = whole.replace(COMMENT_LINE, (line) => ' '.repeat(line.length));
  const kinds = new Set(Array.from(text.matchAll(KIND), ([, yaml, json]) => yaml ?? json));
  const isKindOpen = kinds.size === 0 || /^kind:\s*["']?\{\{/m.test(text);
  const offsets = new Map(
    Array.from(text.matchAll(OLD_VERSION), ({ 0: name, index }) => [name, index] as const).reverse(),
  );
  const isMentioned = (type: TypeMeta): boolean => {
    const successor = destinationOf(retiring(type)!, minor);
    return !!successor && new RegExp(`${successor}\\b`).test(text);
  };
  return [...offsets].reverse().flatMap(([apiVersion, offset]) => {
    const types = KINDS.filter(
      (type) => type.apiVersion === apiVersion && (isKindOpen || kinds.has(type.kind)) && isOutdated(type, minor),
    );
    return types.length > 0 ? { offset, apiVersion, hasSuccessor: types.some(isMentioned) } : [];
  });
}
