/** Reads a label selector as kubectl's `-l` takes it. */
import type { LabelSelector, LabelSelectorRequirement } from 'kubeshape/input/meta/v1';
import { UsageError } from '../core/issue.js';
import { show } from '../core/wording.js';

const TERM = /^(?:(!?)\s*([\w./-]+)|([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w\s,.-]*)\)))$/;

export function parseSelector(text: string): LabelSelector {
  const terms = text.trim() === '' ? [] : text.split(/,(?![^(]*\))/);
  return { matchExpressions: terms.map((term) => requirementOf(term.trim())) };
}

function requirementOf(term: string): LabelSelectorRequirement {
  const [, not, alone, key, sign, value, word, list] = TERM.exec(term) ?? [];
  if (alone) return { key: alone, operator: not ? 'DoesNotExist' : 'Exists' };
  if (!key) throw new UsageError(`cannot read ${show(term)} in a label selector such as "app=web,tier in (a,b),!old"`);
  const values = (value ?? list!).split(',').map((one) => one.trim());
  return { key, operator: sign === '!=' || word === 'notin' ? 'NotIn' : 'In', values };
}
