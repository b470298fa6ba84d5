import { type Fields, isObject } from '../../validators/core/values.js';
import type { Identity } from '../reporters/reporter.js';

/** Longer than any name that a server takes. */
const LONGEST_NAME = 320;

export function identify(object: unknown): Identity {
  const { apiVersion, kind, metadata } = isObject(object) ? object : ({} as Fields);
  const text = (value: unknown): string | null => {
    if (typeof value !== 'string') return null;
    return value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value;
  };
  const { name, generateName, namespace } = isObject(metadata) ? metadata : ({} as Fields);
  return {
    apiVersion: text(apiVersion),
    kind: text(kind),
    namespace: text(namespace),
    name: text(name ?? generateName),
  };
}
