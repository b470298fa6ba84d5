/** Either-or fields. They are data, so that one statement gives the check, the editor's schema and the strict type. */
import { holds, type When } from '../core/limits.js';
import type { Rule } from '../core/report.js';
import type { Fields } from '../core/values.js';
import { either } from '../core/wording.js';

export interface Choice extends When {
  /** No two of these fields are set. */
  readonly among: readonly string[];
  /** One of them must be. */
  readonly needed?: true;
}

/** In a patch, a live object may supply what is lacking. */
export function choiceRule(choice: Choice, isPartial?: boolean): Rule<Fields> {
  return (value, at) => {
    if (!holds(choice, at)) return;
    const [first, ...others] = choice.among.filter((name) => value[name] !== undefined && value[name] !== '');
    for (const other of others) at.forbidden(other, `cannot be set together with ${first}`);
    if (first === undefined && choice.needed && !isPartial)
      at.refuse([], 'required', `needs one of ${either(choice.among)}`);
  };
}
