/** Cuts the model of all releases down to what one release, or one cluster, has. */

import { covers, holds } from '../../validators/core/limits.js';
import { Target } from '../../validators/core/target.js';
import { type Catalog, modelOf } from '../../validators/model/from-facts.js';
import type { Facts } from '../../validators/model/openapi.js';
import {
  copyOf,
  type Definition,
  type Field,
  type Model,
  partsOf,
  referencesOf,
} from '../../validators/model/schema.js';
import { prepareKind } from '../model/kinds.js';
import { metaModel } from '../model/variants.js';

/** The release whose definitions and fields are most like those of a document that names none. */
export function nearestRelease(facts: Facts, catalog: Catalog): number {
  const shared = ([, known]: [number, Facts]): number =>
    [...facts.keys()].filter((subject) => known.has(subject)).length;
  return [...catalog].reduceRight((best, release) => (shared(release) > shared(best) ? release : best))[0];
}

/**
 * `facts` says which definitions and fields there are. What our corrected model knows of them in `minor` is kept,
 * and what it does not know is taken as `facts` states it.
 */
export function pinnedTo(model: Model, facts: Facts, minor: number, known: Facts): Model {
  const stated = modelOf(new Map([[minor, facts]]));
  const result: Model = new Map();
  const typeOf = (source: Facts, subject: string): string | undefined =>
    source.get(subject)?.find((fact) => fact.startsWith('type='));

  function fieldsOf(ours: Definition, theirs: Definition | undefined): [string, Field][] {
    const own = Object.entries(ours.properties);
    if (!theirs)
      return own
        .filter(([, { releases = {} }]) => covers(releases, minor))
        .map(([name, field]) => [name, pinField(field, minor)]);
    const original = model.get(theirs.id)!.properties;
    return Object.entries(theirs.properties).flatMap(([name, field]): [string, Field][] => {
      const subject = `${theirs.id}:${name}`;
      const isNew =
        !Object.hasOwn(original, name) || (known.has(subject) && typeOf(known, subject) !== typeOf(facts, subject));
      if (isNew) return [[name, asStated(field)]];
      return Object.hasOwn(ours.properties, name) ? [[name, pinField(ours.properties[name]!, minor, field)]] : [];
    });
  }

  const wanted = new Set([...stated.keys(), ...metaModel(model).keys()]);
  for (const id of wanted) {
    const ours = model.get(id);
    const theirs = stated.get(ours?.origin ?? id);
    if (!ours && !theirs) throw new Error(`${id} is referred to but not defined`);
    const definition = ours
      ? { ...ours, properties: Object.fromEntries(fieldsOf(ours, theirs)) }
      : newDefinition(theirs!);
    if (definition.kind && !covers(definition.releases, minor)) {
      const { since: _since, before: _before, ...kind } = definition.kind;
      definition.kind = kind;
    }
    result.set(id, definition);
    for (const other of referencesOf(definition)) wanted.add(other);
  }
  return result;
}

function pinField(original: Field, minor: number, stated?: Field): Field {
  const field = copyOf(original);
  if (field.releases && !covers(field.releases, minor)) delete field.releases;
  if (field.requiredIn && holds(field.requiredIn, new Target(minor))) field.presence = 'required';
  delete field.requiredIn;
  for (const part of partsOf(field).filter((one) => one.enum)) {
    const allowed =
      part.limits?.findLast((limits) => limits.oneOf && holds(limits, new Target(minor)))?.oneOf ?? part.enum!;
    part.enum = [
      ...new Set([
        ...allowed,
        ...((stated?.items ?? stated)?.enum?.filter((value) => !part.enum!.includes(value)) ?? []),
      ]),
    ];
  }
  return field;
}

/** Without Go's types, nothing says what the server makes of a missing field, so upstream's word stands. */
function asStated(field: Field): Field {
  return { ...field, presence: field.presence === 'optional' ? 'optional' : 'required' };
}

function newDefinition(definition: Definition): Definition {
  for (const [name, field] of Object.entries(definition.properties)) definition.properties[name] = asStated(field);
  prepareKind(definition);
  return definition;
}
