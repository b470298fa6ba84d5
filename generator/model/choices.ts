/** Completes a choice with what the model knows of its fields, so that whoever reads it need not look them up. */
import type { Choice, Pattern, State } from '../../validators/checks/choices.js';
import { type Definition, definitionOf, type Field, type Model } from '../../validators/model/schema.js';

/** The definition of which a choice asks something: the one that has the choice, or the one that `in` leads to. */
function subjectOf(model: Model, owner: Definition, choice: Choice): Definition {
  return (choice.in ?? []).reduce((holder, name) => {
    const field = fieldOf(holder, name);
    const { $ref } = field.items ?? field;
    return $ref ? definitionOf(model, $ref) : { ...holder, properties: entriesNamed(field, choice) };
  }, owner);
}

/** The entries of a map that a choice names, as if they were its fields. */
export function entriesNamed({ additionalProperties: values }: Field, { has = {} }: Choice): Record<string, Field> {
  return Object.fromEntries(Object.keys(has).map((key) => [key, { ...values, presence: 'optional' }]));
}

function fieldOf({ id, properties }: Definition, name: string): Field {
  if (!Object.hasOwn(properties, name)) throw new Error(`a choice names ${name}, which ${id} does not have`);
  return properties[name]!;
}

/** A choice may serve several versions of a type, so it loses the demands on fields that this one does not have. */
export function completeChoice(model: Model, owner: Definition, choice: Choice): Choice {
  const subject = subjectOf(model, owner, choice);
  const isField = (name: string): boolean => Object.hasOwn(subject.properties, name);
  const optional = Object.keys(subject.properties).filter((name) => subject.properties[name]!.presence === 'optional');
  const among = choice.among?.flatMap((name) => (name === '*' ? optional : name)).filter(isField);
  const demands = Object.entries(choice.has ?? {}).filter(([name]) => isField(name));
  if (!among?.length && demands.length === 0)
    throw new Error(`a choice names no field of ${subject.id}: ${JSON.stringify(choice)}`);

  const zeroIsUnset = new Set<string>();
  const note = (definition: Definition, name: string): Field => {
    const field = fieldOf(definition, name);
    if (field.zeroIsUnset && !field.$ref) zeroIsUnset.add(name);
    return field;
  };
  const complete = (definition: Definition, terms: [string, State][]): Pattern | undefined =>
    terms.length > 0
      ? Object.fromEntries(terms.map(([name, state]) => [name, withDefault(note(definition, name), state)]))
      : undefined;

  among?.forEach((name) => note(subject, name));
  const unless = complete(owner, Object.entries(choice.unless ?? {}));
  return {
    ...choice,
    if: complete(owner, Object.entries({ ...otherValues(owner, unless), ...choice.if })),
    unless,
    only: complete(subject, Object.entries(choice.only ?? {})),
    has: complete(subject, demands),
    among,
    zeroIsUnset: zeroIsUnset.size > 0 ? [...zeroIsUnset] : undefined,
  };
}

function withDefault(field: Field, state: State): State {
  const admitsAbsence = typeof state === 'object' && !state.includes(null) && state.includes(field.default as string);
  return admitsAbsence ? [...state, null] : state;
}

/** A tag that is missing or outside its enum has been reported, and says nothing about its siblings. */
function otherValues(owner: Definition, unless: Pattern = {}): Pattern {
  const [term, ...others] = Object.entries(unless);
  if (!term || others.length > 0) return {};
  const [name, state] = term;
  const { enum: values, open, presence } = fieldOf(owner, name);
  if (typeof state === 'boolean' || !values || open) return {};
  const possible = [...(values as string[]), ...(presence === 'optional' ? [null] : [])];
  return { [name]: possible.filter((value) => !state.includes(value)) };
}
