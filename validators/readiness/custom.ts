/** Definitions of custom kinds, and the objects of any kind that has no rule of its own. */
import { numberAt, textAt, valueAt } from './fields.js';
import { conditionIf, conditionOf, explained, unobserved } from './status.js';
import { failed, progressing, type Readiness, ready, unknown } from './verdict.js';

export function definitionReadiness(live: unknown): Readiness {
  const conflict = conditionIf(live, 'NamesAccepted', 'False');
  if (conflict) return failed(explained('its names were not accepted', conflict));
  return conditionIf(live, 'Established', 'True')
    ? ready('it is established')
    : progressing('it is not yet established');
}

export function conventionalReadiness(live: unknown): Readiness {
  const kind = textAt(live, 'kind');
  if (kind === undefined)
    return unknown('it has no kind, and its fields do not tell; add the apiVersion and kind that its list leaves out');
  if (Array.isArray(valueAt(live, 'items'))) return unknown('it is a list; ask about each of its items');
  const condition = conditionOf(live, 'Ready');
  if (condition) {
    const seen = condition.observedGeneration ?? numberAt(live, 'status', 'observedGeneration') ?? Infinity;
    const verdict =
      condition.status === 'True' ? ready('it is ready') : progressing(explained('it is not ready', condition));
    return unobserved(live, seen) ?? verdict;
  }
  const isData = valueAt(live, 'spec') === undefined && valueAt(live, 'status') === undefined;
  if (isData && textAt(live, 'metadata', 'name'))
    return ready('it has no spec or status, so there is nothing to wait for');
  return unknown(`this ${kind} has no Ready condition, and there is no other rule for its kind`);
}
