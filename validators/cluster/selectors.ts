/** Label and field selectors, as kubectl's `-l` and `--field-selector` take them. */
import type { LabelSelector, LabelSelectorRequirement } from 'kubeshape/input/meta/v1';
import { unmatchedKey } from '../api/meta/selectors.js';
import { UsageError } from '../core/issue.js';
import { valueAt } from '../core/values.js';
import { closest, didYouMean, either, show } from '../core/wording.js';
import type { Resource } from './resource.js';
import { selectableFieldsOf } from './selectable-fields.js';
import type { Stored } from './store.js';

export interface Selection {
  /** By default, all namespaces. */
  namespace?: string | undefined;
  /** As an object, or as kubectl's `-l` takes it. */
  labelSelector?: string | LabelSelector | undefined;
  /** As kubectl's `--field-selector` takes it: `status.phase=Running,spec.nodeName!=a`. */
  fieldSelector?: string | undefined;
}

export type Matcher = (object: Stored) => boolean;

/** Throws a `UsageError` for a selector that a server refuses. */
export function matcherOf(resource: Resource, selection: Selection): Matcher {
  const { namespace, labelSelector = '', fieldSelector = '' } = selection;
  if (typeof fieldSelector !== 'string')
    throw new UsageError(`"fieldSelector" must be a string, not ${show(fieldSelector)}`);
  const tests = [
    ...(typeof labelSelector === 'string' ? labelTermsOf(labelSelector).map(labelMatcher) : [selects(labelSelector)]),
    ...(fieldSelector.match(/(?:[^,\\]|\\.?)+/g) ?? []).map((term) => fieldMatcher(term, resource)),
  ];
  if (namespace && resource.namespaced) tests.unshift(({ metadata }) => metadata.namespace === namespace);
  return (object) => tests.every((test) => test(object));
}

export const selects =
  (selector: LabelSelector): Matcher =>
  ({ metadata }) =>
    unmatchedKey(selector, metadata.labels) === undefined;

const labelTermsOf = (text: string): string[] =>
  text.trim() === '' ? [] : text.split(/,(?![^(]*\))/).map((term) => term.trim());

const LABEL_TERM = /^(?:(!?)\s*([\w./-]+)|([\w./-]+)(?:\s*(==?|!=)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w\s,.-]*)\)))$/;
const LABEL_COMPARISON = /^([\w./-]+)\s*([<>])\s*(\d+)$/;

function labelMatcher(term: string): Matcher {
  const [, key, sign, bound] = LABEL_COMPARISON.exec(term) ?? [];
  if (!key) return selects({ matchExpressions: [requirementOf(term)] });
  return ({ metadata }) => {
    const label = metadata.labels?.[key] ?? '';
    return /^\d+$/.test(label) && (sign === '<' ? Number(label) < Number(bound) : Number(label) > Number(bound));
  };
}

function requirementOf(term: string): LabelSelectorRequirement {
  const [, not, alone, key, sign, value, word, list] = LABEL_TERM.exec(term) ?? [];
  if (alone) return { key: alone, operator: not ? 'DoesNotExist' : 'Exists' };
  if (!key) throw new UsageError(`cannot read ${show(term)} in a label selector such as "app=web,tier in (a,b),!old"`);
  const values = (value ?? list!).split(',').map((one) => one.trim());
  return { key, operator: sign === '!=' || word === 'notin' ? 'NotIn' : 'In', values };
}

export function formatLabelSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const terms = Object.entries(matchLabels).map(([key, value]) => ({ key, text: `${key}=${value}` }));
  for (const { key, operator, values = [] } of matchExpressions) {
    const list = `(${values.toSorted().join()})`;
    const forms = { In: `${key} in ${list}`, NotIn: `${key} notin ${list}`, Exists: key, DoesNotExist: `!${key}` };
    terms.push({ key, text: forms[operator] });
  }
  terms.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return terms.map(({ text }) => text).join();
}

const FIELD_TERM = /^([^!=]+)(!=|==?)((?:[^=\\]|\\[\\,=])*)$/;

function fieldMatcher(term: string, resource: Resource): Matcher {
  const [, label, sign, escaped] = FIELD_TERM.exec(term) ?? [];
  if (!label) throw new UsageError(`cannot read ${show(term)} in a field selector such as "metadata.name=web"`);
  const fields = selectableFieldsOf(resource);
  const field = fields.get(label);
  if (!field) {
    const advice = didYouMean(closest(label, fields.keys())) || `; it has ${either([...fields.keys()])}`;
    throw new UsageError(`a field selector for ${resource.kind} cannot name ${show(label)}${advice}`);
  }
  const wanted = escaped!.replace(/\\(.)/g, '$1');
  return (object) => {
    const value = field.paths.map((path) => valueAt(object, path)).find((one) => one != null);
    return (String((value as string | undefined) ?? field.zero) === wanted) !== (sign === '!=');
  };
}
