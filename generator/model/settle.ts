/** What follows from the corrected facts, given how Go decodes: presence, gates, and types that nothing checks. */

import { isGate } from '../../validators/core/gates.js';
import {
  copyOf,
  type Definition,
  definitionOf,
  type Field,
  type Model,
  moduleOf,
  nameOf,
  partsOf,
} from '../../validators/model/schema.js';
import { completeChoice } from './choices.js';

export function settle(model: Model): void {
  const fields = (): Field[] => [...model.values()].flatMap(({ properties }) => Object.values(properties));
  for (const field of fields()) {
    if (field.gate && !isGate(field.gate))
      throw new Error(`the feature gate ${String(field.gate)} is not in core/gates.ts`);
    if (field.uncheckedIn && Object.keys(field.uncheckedIn).length === 0) widen(model, field);
  }
  for (const field of fields()) settlePresence(field);
  // Requiring one struct may require the struct that holds it.
  for (let needy: Field[]; (needy = fields().filter((field) => holdsRequiredField(model, field))).length > 0; ) {
    for (const field of needy) field.presence = 'required';
  }
  for (const definition of model.values()) {
    definition.choices &&= definition.choices.map((choice) => completeChoice(model, definition, choice));
  }
}

function settlePresence(field: Field): void {
  if (field.presence === 'required' && (field.releases || field.gate)) {
    field.requiredIn = { ...field.releases, ...(field.gate && { with: field.gate }) };
    field.presence = 'optional';
  }
  if (field.presence !== 'filled') return;
  const hasZero = field.zeroIsUnset && (field.$ref ?? field.type ?? field.format) && !field.format?.endsWith('time');
  if (field.releases || field.gate || field.requiredIn || field.default !== undefined || !hasZero) {
    field.presence = 'optional';
  } else if (field.enum && !field.open) {
    field.presence = 'required';
  }
}

function holdsRequiredField(model: Model, field: Field): boolean {
  const { $ref, presence, zeroIsUnset, discarded, releases, gate, requiredIn, default: fallback } = field;
  if (!$ref || !zeroIsUnset || presence === 'required') return false;
  if (discarded || releases || gate || requiredIn || fallback !== undefined) return false;
  return Object.values(definitionOf(model, $ref).properties).some((inner) => inner.presence === 'required');
}

/** Gives a field a type that any decodable value has, so that the type stays true where the server checks nothing. */
function widen(model: Model, field: Field): void {
  delete field.uncheckedIn;
  for (const part of partsOf(field)) {
    delete part.limits;
    if (part.enum) part.open = true;
    if (part.$ref) part.$ref = widened(model, definitionOf(model, part.$ref));
  }
}

function widened(model: Model, definition: Definition): string {
  if (!demandsAnything(model, definition, new Set())) return definition.id;
  const id = `${moduleOf(definition.id)}.Unchecked${nameOf(definition.id)}`;
  if (model.has(id)) return id;
  const copy = derive(model, definition, id);
  copy.rules = [];
  copy.invariants = [];
  delete copy.choices;
  delete copy.alone;
  for (const field of Object.values(copy.properties)) {
    field.presence = 'optional';
    delete field.requiredIn;
    delete field.default;
    widen(model, field);
  }
  return id;
}

function demandsAnything(
  model: Model,
  { id, rules, invariants, choices = [], properties }: Definition,
  seen: Set<string>,
): boolean {
  if (seen.has(id)) return false;
  seen.add(id);
  const fields = Object.values(properties);
  return (
    rules.length + invariants.length + choices.length > 0 ||
    fields.some(({ presence, requiredIn }) => presence === 'required' || requiredIn) ||
    fields
      .flatMap(partsOf)
      .some(
        ({ limits, enum: values, open, $ref }) =>
          limits || (values && !open) || ($ref && demandsAnything(model, definitionOf(model, $ref), seen)),
      )
  );
}

/** Adds a copy of a definition that can be changed on its own. The copy of a kind is not a kind. */
export function derive(model: Model, { kind: _, ...definition }: Definition, id: string): Definition {
  const properties = Object.entries(definition.properties).map(([name, field]) => [name, copyOf(field)] as const);
  const copy: Definition = {
    ...definition,
    id,
    origin: definition.origin ?? definition.id,
    properties: Object.fromEntries(properties),
    rules: [...definition.rules],
    invariants: [...definition.invariants],
  };
  model.set(id, copy);
  return copy;
}
