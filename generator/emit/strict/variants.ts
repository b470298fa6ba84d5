/** What is asked of an object's fields together, as a union of object types. */
import type { Choice, Pattern, State } from '../../../validators/checks/choices.js';
import type { Definition, Field, Literal } from '../../../validators/model/schema.js';

/** What one variant lets a field be. */
export interface Term {
  mayBeUnset: boolean;
  /** What it may be when it is set, if not anything. */
  values: readonly Literal[] | undefined;
  /** What is asked of the object that it holds, or of the items of its list. */
  inner: readonly Choice[];
}

/** It says nothing of the fields that it does not name. */
export type Variant = ReadonlyMap<string, Term>;
export type Variants = readonly Variant[];

/** The objects of which something may be true, and those of which it may be false. Where a type cannot tell, it is both. */
export type Condition = readonly [whenTrue: Variants, whenFalse: Variants];

const ANY: Variants = [new Map()];
export const UNKNOWN: Condition = [ANY, ANY];

/** Beyond this a union slows the compiler, and its errors cannot be read. */
const MOST_VARIANTS = 48;

/** The values that a field can have when it is set, where they can be listed. */
export function valuesOf({ enum: values, open, type, zeroIsUnset }: Field): readonly Literal[] | undefined {
  if (type === 'boolean' && !values) return zeroIsUnset ? [true] : [true, false];
  return open ? undefined : values;
}

const isSubset = <T>(few: readonly T[], many: readonly T[]): boolean => few.every((one) => many.includes(one));

function isWithin(narrow: Variant, wide: Variant): boolean {
  return [...wide].every(([name, { mayBeUnset, values, inner }]) => {
    const term = narrow.get(name);
    if (!term || (term.mayBeUnset && !mayBeUnset)) return false;
    if (term.values?.length === 0) return true;
    return (!values || (!!term.values && isSubset(term.values, values))) && isSubset(inner, term.inner);
  });
}

function anyOf(...unions: Variants[]): Variants {
  const all = unions.flat();
  return all.filter((one, i) => !all.some((other, j) => isWithin(one, other) && (j < i || !isWithin(other, one))));
}

function intersection(a: Variant, b: Variant): Variant[] {
  const both = new Map(a);
  for (const [name, term] of b) {
    const { mayBeUnset = true, values, inner = [] } = a.get(name) ?? {};
    const met = {
      mayBeUnset: mayBeUnset && term.mayBeUnset,
      values: values?.filter((value) => term.values?.includes(value) ?? true) ?? term.values,
      inner: [...new Set([...inner, ...term.inner])],
    };
    if (!met.mayBeUnset && met.values?.length === 0) return [];
    both.set(name, met);
  }
  return [both];
}

/** A union that would make the result too large is left to the validator. */
function allOf(...unions: Variants[]): Variants {
  return unions.reduce((known, union) => {
    const met = anyOf(known.flatMap((a) => union.flatMap((b) => intersection(a, b))));
    return met.length > MOST_VARIANTS ? known : met;
  }, ANY);
}

export const not = ([yes, no]: Condition): Condition => [no, yes];

export function and(...conditions: Condition[]): Condition {
  return [allOf(...conditions.map(([yes]) => yes)), anyOf(...conditions.map(([, no]) => no))];
}

export const or = (...conditions: Condition[]): Condition => not(and(...conditions.map(not)));

/** That a field is in a state. */
export function is({ properties }: Definition, name: string, state: State): Condition {
  const field = properties[name];
  // One release need not have all the fields that a choice names.
  if (!field) return state === false || (state !== true && state.includes(null)) ? and() : or();
  const all = valuesOf(field);
  const only = (mayBeUnset: boolean, values: readonly Literal[] | undefined): Variants => {
    const isOptional = field.presence === 'optional';
    if (values?.length === 0 && !(mayBeUnset && isOptional)) return [];
    const saysNothing = (mayBeUnset || !isOptional) && values?.length === all?.length;
    return saysNothing ? ANY : [new Map([[name, { mayBeUnset: mayBeUnset && isOptional, values, inner: [] }]])];
  };
  const isSet: Condition = [only(false, all), only(true, [])];
  if (typeof state === 'boolean') return state ? isSet : not(isSet);
  const listed = state.filter((value) => value !== null).filter((value) => all?.includes(value) ?? true);
  const others = all?.filter((value) => !listed.includes(value));
  return [only(state.includes(null), listed), only(!state.includes(null), others)];
}

/** The objects that have so many of some fields. */
function counting(owner: Definition, among: readonly string[], count: Choice['count']): Variants {
  if (count === 'atLeastOne') return anyOf(...among.map((name) => is(owner, name, true)[0]));
  const termFor = (name: string, chosen: string): Variants =>
    name === chosen && count === 'atMostOne' ? ANY : is(owner, name, name === chosen)[0];
  return anyOf(...among.map((chosen) => allOf(...among.map((name) => termFor(name, chosen)))));
}

/** The objects that keep to a choice. */
export function variantsOf(owner: Definition, choice: Choice): Variants {
  const { if: premise, unless, in: [step, ...path] = [], only, has, among, count, ...rest } = choice;
  if (step !== undefined && !owner.properties[step]) return ANY;
  const fits = (pattern: Pattern = {}): Condition =>
    and(...Object.entries(pattern).map(([name, state]) => is(owner, name, state)));
  const inner = [{ ...rest, in: path, only, has, among, count }];
  const kept: Variants =
    step === undefined
      ? anyOf(fits(only)[1], allOf(fits(has)[0], among ? counting(owner, among, count) : ANY))
      : [new Map([[step, { mayBeUnset: true, values: undefined, inner }]])];
  const spared = anyOf(fits(premise)[1], unless ? fits(unless)[0] : []);
  // Variants that a tag tells apart get errors that name what is missing.
  const tags = Object.entries(premise ?? {}).filter(([name, state]) => state !== true && owner.properties[name]?.enum);
  return anyOf(spared, allOf(fits(Object.fromEntries(tags))[0], kept));
}

/** Joins the unions that speak of the same fields, so that the compiler is not handed variants that cannot be. */
export function independent(unions: Variants[]): Variants[] {
  const namesIn = (union: Variants): string[] => union.flatMap((variant) => [...variant.keys()]);
  const telling = unions.filter((union) => namesIn(union).length > 0);
  const always = telling.filter((union) => union.length === 1);
  let groups: Variants[] = [];
  for (const union of telling.filter((one) => one.length > 1)) {
    const related = groups.filter((group) => namesIn(group).some((name) => namesIn(union).includes(name)));
    const next = [...groups.filter((group) => !related.includes(group)), allOf(...related, union)];
    if (next.reduce((size, group) => size * group.length, 1) <= 2 * MOST_VARIANTS) groups = next;
  }
  return [allOf(...always), ...groups].filter((group) => namesIn(group).length > 0);
}

/**
 * Variants for an object whose tag is chosen at run time. The compiler tries each value of a tag in turn only where
 * each leads to a single variant, so for the others it is given what several values have in common.
 */
export function withTagsJoined(union: Variants): Variants {
  const tag = [...union[0]!.keys()].find((name) => union.every((variant) => variant.get(name)?.values?.length));
  const tagsOf = (variant: Variant): readonly Literal[] => variant.get(tag!)!.values!;
  if (tag === undefined || new Set(union.flatMap(tagsOf)).size >= union.length) return [];
  const untagged = (variant: Variant): Variant => new Map([...variant].filter(([name]) => name !== tag));
  const needs = (variant: Variant): string =>
    String([...untagged(variant)].flatMap(([name, term]) => (term.mayBeUnset ? [] : name)).sort());
  const all = [...union];
  for (const a of all) {
    for (const b of union.filter((one) => needs(one) === needs(a) && !isSubset(tagsOf(one), tagsOf(a)))) {
      const term = {
        mayBeUnset: a.get(tag)!.mayBeUnset || b.get(tag)!.mayBeUnset,
        values: [...new Set([...tagsOf(a), ...tagsOf(b)])],
        inner: [],
      };
      all.push(...intersection(untagged(a), untagged(b)).map((common) => new Map([[tag, term], ...common])));
    }
  }
  return anyOf(all.slice(union.length));
}
