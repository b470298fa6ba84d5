/** What every applier is given, and what it answers. */

import {
  type ApiServer,
  type ManagerEntry,
  type Reason,
  type Request,
  type Resource,
  requestFor,
} from '../cluster/index.js';
import type { Issue, Result } from '../core/issue.js';
import type { TypeMeta } from '../core/kind-facts.js';
import { type Fields, isObject } from '../core/values.js';

/** A manifest or a stored object. A manifest has not been checked, so only its outline can be relied on. */
export interface Manifest extends TypeMeta, Fields {
  metadata: Fields & { name?: string; namespace?: string; managedFields?: ManagerEntry[] };
}

export type Verdict = Result<Manifest> & { reason?: Reason };

/** A request, less the object that it is for. */
export type Write = Pick<Request, 'verb' | 'body' | 'patchType' | 'fieldManager' | 'force' | 'fieldValidation'>;

/** One object of an upgrade. */
export interface Change {
  api: ApiServer;
  resource: Resource;
  /** The new manifest, with the namespace that it goes to. */
  manifest: Manifest;
  /** The namespace that the tool is given with `-n`. */
  namespace: string | undefined;
  ignores?: Request['ignores'];
}

/** A change to an object that the cluster has. */
export interface Update extends Change {
  /** In the API version of the manifest. */
  stored: Manifest;
  /** The manifest that was applied last, if it is known. */
  previous: Manifest | undefined;
}

export interface Applier {
  /** What its users call it. */
  tool: string;
  /** The request that it sends for an object which the cluster does not have. */
  install(change: Change): Write & { verb: 'create' | 'apply' };
  /** Sends what the tool would send, as a dry run. */
  update(update: Update): Verdict;
}

export function send({ api, resource, manifest, ignores }: Change, write: Write): Verdict {
  const { namespace, name } = requestFor(write.verb, manifest);
  return api.write({ ...write, resource, namespace, name, ignores, dryRun: true }) as Verdict;
}

/** Sends a request as if the cluster held another version of the object, or none. */
export function sendOver(other: Manifest | undefined, update: Update, write: Write): Verdict {
  const { api, resource, stored } = update;
  if (other === stored) return send(update, write);
  if (other) api.seed(other);
  else api.evict(resource, stored.metadata.namespace, stored.metadata.name!);
  const verdict = send(update, write);
  api.seed(stored);
  return verdict;
}

/** A verdict with the objections of the tool itself, where the server has none to the same field. */
export function withIssues(verdict: Verdict, own: Issue[]): Verdict {
  if (own.length === 0) return verdict;
  const issues = verdict.ok ? [] : verdict.issues;
  const fields = new Set(issues.map(({ field }) => field));
  return {
    ok: false,
    issues: [...issues, ...own.filter(({ field }) => !fields.has(field))],
    warnings: verdict.warnings,
  };
}

export const withWarnings = (verdict: Verdict, warnings: Issue[]): Verdict => ({
  ...verdict,
  warnings: [...verdict.warnings, ...warnings],
});

export function annotationOf({ metadata: { annotations } }: Manifest, key: string): string | undefined {
  const value = isObject(annotations) ? annotations[key] : undefined;
  return typeof value === 'string' ? value : undefined;
}

/** Adds labels or annotations. Where the manifest has something other than a map, that stays, for the server to refuse. */
export function withEntries(manifest: Manifest, map: 'labels' | 'annotations', entries: Fields): Manifest {
  const given = manifest.metadata[map] ?? {};
  return isObject(given)
    ? { ...manifest, metadata: { ...manifest.metadata, [map]: { ...given, ...entries } } }
    : manifest;
}
