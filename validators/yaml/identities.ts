/** Notices the objects that would overwrite each other when they are applied together. */

import { toIssue } from '../core/findings.js';
import type { Result } from '../core/issue.js';
import { groupOf, type TypeMeta } from '../core/kind-facts.js';
import type { Fields } from '../core/values.js';
import { KINDS } from '../generated/kinds.js';

const CLUSTER_SCOPED = /* @__PURE__ */ new Set(
  /* @__PURE__ */ KINDS.flatMap(({ kind, namespaced }) => (namespaced === false ? kind : [])),
);

export class Identities {
  readonly #places = new Map<string, { file: string; line: number }>();
  readonly #namespace: string;

  /** `namespace` is for the objects that name none. */
  constructor(namespace = '') {
    this.#namespace = namespace;
  }

  forget(file: string): void {
    for (const [identity, place] of this.#places) if (place.file === file) this.#places.delete(identity);
  }

  /** The result, with a warning if an earlier object had the same group, kind, namespace and name. */
  note(result: Result<unknown>, file: string, line: number, object = result.ok ? result.value : {}): Result<unknown> {
    const { apiVersion, kind, metadata } = object as Partial<TypeMeta> & { metadata?: Fields };
    const { name, namespace = this.#namespace } = metadata ?? {};
    if (!name) return result;
    // A join makes a string of its own, where a slice of the document would keep all of that alive.
    const identity = [groupOf(apiVersion!), kind, CLUSTER_SCOPED.has(kind!) ? '' : namespace, name].join('/');
    const first = this.#places.get(identity);
    if (first === undefined) {
      this.#places.set(identity, { file, line });
      return result;
    }
    const place = first.file ? `${first.file}:${first.line}` : `line ${first.line}`;
    const message = `has the name of the ${kind} at ${place}, which it replaces when both are applied`;
    return {
      ...result,
      warnings: [...result.warnings, toIssue({ steps: [], code: 'data-loss', message })],
    };
  }
}
