/** The admission that the inputs declare. It is not in force yet, so what it would refuse is only warned of. */

import { meetsPodSecurity } from '../api/pod-security/admission.js';
import { toIssue } from '../core/findings.js';
import type { Issue, Result } from '../core/issue.js';
import { Run } from '../core/run.js';
import { type Target, targetOf } from '../core/target.js';
import type { Fields } from '../core/values.js';
import type { CustomKind } from '../model/crd.js';
import { newIn } from './results.js';
import type { Upgrade, UpgradeOptions } from './upgrade/index.js';
import { identify } from './verdict.js';

type Labelled = { metadata?: { namespace?: string; labels?: Record<string, string> } };

export class Declared {
  readonly #target: Target;
  readonly #namespace: string;
  readonly #labels = new Map<string | null, Record<string, string> | undefined>();
  readonly #policies: Upgrade | undefined;

  /** Only policies need a cluster. Pod Security needs no more than the labels of the Namespaces. */
  constructor(declarations: Fields[], policies: Upgrade | undefined, options: UpgradeOptions) {
    this.#target = targetOf(options);
    this.#namespace = options.namespace ?? 'default';
    this.#policies = policies;
    for (const object of declarations) {
      if (object['kind'] === 'Namespace')
        this.#labels.set(identify(object).name, (object as Labelled).metadata?.labels);
    }
  }

  /** The result of a valid object, with what admission has to say of it. */
  advise(result: Result<unknown> & { ok: true }, object: unknown, customs: CustomKind[]): Result<unknown> {
    const { namespace } = (object as Labelled).metadata ?? {};
    const labels = this.#labels.get(namespace || this.#namespace);
    if (!labels && !this.#policies) return result;
    const run = new Run(this.#target);
    run.unknowns = Number(result.warnings.some(({ code }) => code === 'unchecked'));
    if (labels) run.apply(meetsPodSecurity, result.value as object, labels);
    const verdict = this.#policies?.admit(object, customs);
    const advice: Issue[] = [
      ...[...run.faults, ...run.warnings].map(toIssue),
      ...[...(verdict?.ok === false ? verdict.issues : []), ...(verdict?.warnings ?? [])].filter(
        ({ code }) => code === 'policy' || code === 'unchecked',
      ),
    ];
    const news = newIn(advice, result.warnings);
    return news.length > 0 ? { ...result, warnings: [...result.warnings, ...news] } : result;
  }
}
