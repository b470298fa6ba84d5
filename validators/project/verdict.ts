/** What a project says of each object. */
import type { ApplyMethod } from '../appliers/methods.js';
import type { LocatedIssue } from '../core/issue.js';
import { type Fields, isObject } from '../core/values.js';
import type { Source } from '../yaml/source.js';

export type Identity = Record<'apiVersion' | 'kind' | 'namespace' | 'name', string | null>;

/** What a skip is counted among. */
export type Skip = 'uncheckedObjects' | 'otherFiles' | 'charts' | 'kustomizations';

/** An object that kustomize builds is written in several files, so each of its issues says in which it stands. */
export interface PlacedIssue extends LocatedIssue {
  file?: string;
  source?: Source;
  /** The overlays whose builds have the issue. */
  overlays?: string[];
}

/** The verdict on an object, on a document that cannot be read, or on a file that is not a manifest. */
export interface Verdict extends Identity {
  file: string;
  status: 'valid' | 'invalid' | 'skipped';
  issues: PlacedIssue[];
  warnings: PlacedIssue[];
  /** The way of applying it that was judged. A plain create has none. */
  apply?: ApplyMethod;
  /** The chart's template that Helm says it came from. */
  template?: string;
  /** The folder of the kustomization that built it, or the Flux Kustomization. */
  overlay?: string;
  /** Why it was skipped. */
  reason?: string;
  skip?: Skip;
  /** It was skipped because the user asked for that. */
  isIgnored?: boolean;
  /** How many of its issues and warnings were ignored. */
  ignored?: number;
  /** Its kind is unknown, and is not a misspelling of one that is known. */
  isForeign?: boolean;
  source?: Source;
}

/** Longer than any name that a server takes. */
const LONGEST_NAME = 320;

function nameIn(value: unknown): string | null {
  if (typeof value !== 'string') return null;
  return value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value;
}

export function identify(object: unknown): Identity {
  const { apiVersion, kind, metadata } = isObject(object) ? object : ({} as Fields);
  const { name, generateName, namespace } = isObject(metadata) ? metadata : ({} as Fields);
  return {
    apiVersion: nameIn(apiVersion),
    kind: nameIn(kind),
    namespace: nameIn(namespace),
    name: nameIn(name ?? generateName),
  };
}

export function skipped(file: string, skip: Skip, reason: string, identity = identify(undefined)): Verdict {
  return { file, ...identity, status: 'skipped', issues: [], warnings: [], reason, skip };
}
