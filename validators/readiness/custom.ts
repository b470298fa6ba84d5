/** Definitions of custom kinds, and the objects of any kind that has no rule of its own. */
import { numberAt, textAt, valueAt } from './fields.js';
import { isBuiltIn } from './kinds.js';
import { type Condition, conditionIf, conditionOf, explained, unobserved } from './status.js';
import { failed, progressing, type Readiness, ready, unknown } from './verdict.js';

export function definitionReadiness(live: unknown): Readiness {
  const conflict = conditionIf(live, 'NamesAccepted', 'False');
  if (conflict) return failed(explained('its names were not accepted', conflict));
  return conditionIf(live, 'Established', 'True')
    ? ready('it is established')
    : progressing('it is not yet established');
}

export function apiServiceReadiness(live: unknown): Readiness {
  const condition = conditionOf(live, 'Available');
  return condition?.status === 'True'
    ? ready('it is available')
    : progressing(explained('it is not available', condition));
}

/** Where the status or the condition names the generation that it describes, that must be the current one. */
function outdated(live: unknown, condition?: Condition): Readiness | undefined {
  return unobserved(live, condition?.observedGeneration ?? numberAt(live, 'status', 'observedGeneration') ?? Infinity);
}

/** The two conditions of kstatus, by which a controller of any kind says that it has given up or is at work. */
export function declaredReadiness(live: unknown): Readiness | undefined {
  const stalled = conditionIf(live, 'Stalled', 'True');
  if (stalled) return outdated(live, stalled) ?? failed(explained('it has stalled', stalled));
  const reconciling = conditionIf(live, 'Reconciling', 'True');
  return reconciling && progressing(explained('it is being reconciled', reconciling));
}

export function conventionalReadiness(live: unknown): Readiness {
  const kind = textAt(live, 'kind');
  if (kind === undefined)
    return unknown('it has no kind, and its fields do not tell; add the apiVersion and kind that its list leaves out');
  if (Array.isArray(valueAt(live, 'items'))) return unknown('it is a list; ask about each of its items');
  const condition = conditionOf(live, 'Ready');
  if (condition) {
    const verdict =
      condition.status === 'True' ? ready('it is ready') : progressing(explained('it is not ready', condition));
    return outdated(live, condition) ?? verdict;
  }
  const stale = outdated(live);
  if (stale) return stale;
  const reconciled = conditionIf(live, 'Reconciling', 'False');
  if (reconciled) return outdated(live, reconciled) ?? ready('it is reconciled');
  if (isBuiltIn(live) && textAt(live, 'metadata', 'name'))
    return ready('it exists, and its kind has nothing to wait for');
  const isData = valueAt(live, 'spec') === undefined && valueAt(live, 'status') === undefined;
  if (isData && textAt(live, 'metadata', 'name'))
    return ready('it has no spec or status, so there is nothing to wait for');
  return unknown(`this ${kind} has no Ready condition, and there is no other rule for its kind`);
}
