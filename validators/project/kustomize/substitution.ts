/** Flux's `postBuild`: the variables that it puts into the text of each object that kustomize has built. */
import { type Fields, isObject, valueAt } from '../../core/values.js';
import { hasVariable, isEncrypted } from '../unknowns.js';

export interface Variables {
  /** A variable whose value is not known has `null`. */
  values: Map<string, string | null>;
  /** There are no other variables than these. */
  isComplete: boolean;
}

/** Gives the ConfigMap or Secret of a name in the Kustomization's namespace, if the project has it. */
export type Lookup = (kind: unknown, name: unknown) => Fields | undefined;

const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute';
/** `${NAME}`, and `${NAME:=default}` with its kin. Flux's other string functions are left as they are, and so unknown. */
const VARIABLE = /(?<!\$)\$\{(\w+)(?:(?::=|:-|=)([^${}\n]*))?\}/g;

/** A later source overrides an earlier one, and `substitute` overrides them all. */
export function variablesOf(postBuild: unknown, lookup: Lookup): Variables | undefined {
  if (!isObject(postBuild)) return undefined;
  const variables: Variables = { values: new Map(), isComplete: true };
  const add = (pairs: unknown, isSecret: boolean): void => {
    for (const [name, value] of Object.entries(isObject(pairs) ? pairs : {})) {
      // A finding would show a Secret's value in whichever object it went into.
      const isKnown = !isSecret && typeof value === 'string' && !isEncrypted(value) && !hasVariable(value);
      variables.values.set(name, isKnown ? value.replaceAll('\n', '') : null);
    }
  };
  for (const source of [postBuild['substituteFrom'] ?? []].flat()) {
    const kind = valueAt(source, ['kind']);
    const holder = lookup(kind, valueAt(source, ['name']));
    if (!holder) Object.assign(variables, { values: new Map(), isComplete: false });
    add(holder?.['data'], kind === 'Secret');
    add(holder?.['stringData'], true);
  }
  add(postBuild['substitute'], false);
  return variables.values.size > 0 ? variables : undefined;
}

/** Flux reads the text again afterwards, so `"${PORT}"`, which kustomize has printed without quotes, becomes a number. */
export function substituted(text: string, object: unknown, { values, isComplete }: Variables): string {
  if (['labels', 'annotations'].some((key) => valueAt(object, ['metadata', key, OPT_OUT]) === 'disabled')) return text;
  return text.replace(VARIABLE, (written, name: string, fallback: string = '') => {
    const value = values.get(name);
    return value === null || (value === undefined && !isComplete) ? written : value || fallback;
  });
}
