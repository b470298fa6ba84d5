/** The admission that the inputs declare. It is not in force yet, so what it would refuse is only warned of. */

import { meetsPodSecurity } from '../api/pod-security/admission.js';
import { toIssue } from '../core/findings.js';
import type { Issue, Result } from '../core/issue.js';
import { Run } from '../core/run.js';
import { type Options, type Target, targetOf } from '../core/target.js';
import type { Fields } from '../core/values.js';
import type { CustomKind } from '../model/crd.js';
import type { Baseline } from './baseline.js';
import { identify } from './verdict.js';

type Labelled = { metadata?: { labels?: Record<string, string> } };

export class Declared {
  readonly #target: Target;
  readonly #labels = new Map<string | null, Record<string, string> | undefined>();
  readonly #policies: Baseline | undefined;

  /** Only policies need a cluster. Pod Security needs no more than the labels of the Namespaces. */
  constructor(declarations: Fields[], policies: Baseline | undefined, options: Options) {
    this.#target = targetOf(options);
    this.#policies = policies;
    for (const object of declarations) {
      if (object['kind'] === 'Namespace')
        this.#labels.set(identify(object).name, (object as Labelled).metadata?.labels);
    }
  }

  /** The result of a valid object, with what admission has to say of it. */
  advise(result: Result<unknown> & { ok: true }, object: unknown, customs: CustomKind[]): Result<unknown> {
    const run = new Run(this.#target);
    meetsPodSecurity(result.value as object, run, this.#labels.get(identify(object).namespace ?? 'default'));
    const verdict = this.#policies?.admit(object, customs);
    const advice: Issue[] = [
      ...[...run.faults, ...run.warnings].map(toIssue),
      ...[...(verdict?.ok === false ? verdict.issues : []), ...(verdict?.warnings ?? [])].filter(
        ({ code }) => code === 'policy' || code === 'unchecked',
      ),
    ];
    const news = advice.filter(({ message }) => !result.warnings.some((known) => known.message === message));
    return news.length > 0 ? { ...result, warnings: [...result.warnings, ...news] } : result;
  }
}
