/** Applies corrections to the model, and refuses those that have gone stale. */
import { isDeepStrictEqual } from 'node:util';
import type { Limits, When } from '../../validators/core/limits.js';
import type { Correction, DefinitionCorrection, FieldCorrection } from '../../validators/model/correction.js';
import { type Definition, type Field, idPattern, type Model, type Schema } from '../../validators/model/schema.js';

/** Returns a line for each part of a correction that names nothing or changes nothing. */
export function correct(model: Model, corrections: Record<string, Correction>): string[] {
  const stale: string[] = [];
  for (const [name, { definitions }] of Object.entries(corrections)) {
    for (const [pattern, correction] of Object.entries(definitions)) {
      const matcher = idPattern(pattern);
      const matches = [...model.values()].filter(({ id }) => matcher.test(id));
      const faults = matches.length > 0 ? correctAll(matches, correction) : ['matches no definition'];
      stale.push(...faults.map((fault) => `correction ${name} is stale: ${pattern} ${fault}`));
    }
  }
  return stale;
}

function correctAll(definitions: Definition[], correction: DefinitionCorrection): string[] {
  const faults: string[] = [];
  for (const definition of definitions) correctDefinition(definition, correction);
  const isRepeated = ({ rules, invariants, alone = [] }: Definition): boolean =>
    new Set([...rules, ...invariants, ...alone]).size < rules.length + invariants.length + alone.length;
  if (definitions.some(isRepeated)) faults.push('has a rule twice');
  if (correction.name !== undefined && !definitions.some(({ kind }) => kind)) faults.push('is not a kind');
  for (const [name, corrections] of Object.entries(correction.fields ?? {})) {
    const fields = definitions.flatMap(({ properties }) => (Object.hasOwn(properties, name) ? properties[name]! : []));
    if (fields.length === 0) faults.push(`has no field ${name}`);
    for (const [part, change] of fields.length > 0 ? [corrections].flat().flatMap(changesOf) : []) {
      const changed = fields.filter((field) => {
        const before = JSON.stringify(field);
        change(field);
        return JSON.stringify(field) !== before;
      });
      if (changed.length === 0) faults.push(`is not changed by ${name}.${part}`);
    }
  }
  return faults;
}

function correctDefinition(definition: Definition, correction: DefinitionCorrection): void {
  const { rules = [], invariants = [], alone, choices, name, namesItself, keepsStatus } = correction;
  definition.rules.push(...rules);
  definition.invariants.push(...invariants);
  if (alone) definition.alone = [...(definition.alone ?? []), ...alone];
  if (choices) definition.choices = [...(definition.choices ?? []), ...choices];
  if (keepsStatus) delete definition.properties['status']?.discarded;
  if (definition.kind && namesItself) definition.kind.namesItself = true;
  if (definition.kind && name !== undefined) {
    delete definition.kind.unchecked;
    if (name) definition.kind.name = name;
    else delete definition.kind.name;
  }
}

type Change = [part: string, apply: (field: Field) => void];

/** A field's correction as its separate parts, each of which must change something. */
function changesOf(correction: FieldCorrection): Change[] {
  const {
    required,
    enum: values,
    open,
    emptyIsUnset,
    items,
    gate,
    unchecked,
    default: fallback,
    written,
    immutable,
    generic,
    warnsOfRepeats,
    ...rest
  } = correction;
  const { since, before, with: gateOn, without: gateOff, ...limits } = rest;
  const span: When = {
    ...(since && { since }),
    ...(before && { before }),
    ...(gateOn && { with: gateOn }),
    ...(gateOff && { without: gateOff }),
  };
  const inner = (field: Field): Schema => field.items ?? field.additionalProperties ?? field;
  const changes: (Change | false | undefined)[] = [
    required !== undefined && ['required', (field) => setRequired(field, required, span)],
    values && ['enum', (field) => (inner(field).enum = values.toSorted())],
    open && ['open', (field) => inner(field).enum && (inner(field).open = true)],
    emptyIsUnset && ['emptyIsUnset', (field) => (field.zeroIsUnset = true)],
    items && ['items', (field) => inner(field) !== field && addLimits(inner(field), { ...span, ...items })],
    Object.keys(limits).length > 0 && [Object.keys(limits).join(), (field) => addLimits(field, rest)],
    gate !== undefined && ['gate', (field) => (gate ? (field.gate = gate) : delete field.gate)],
    unchecked && ['unchecked', (field) => (field.uncheckedIn = unchecked === true ? {} : unchecked)],
    fallback !== undefined && ['default', (field) => (field.default = fallback)],
    immutable && ['immutable', (field) => (field.immutable = immutable === true ? {} : immutable)],
    generic && ['generic', (field) => (field.generic = true)],
    warnsOfRepeats && ['warnsOfRepeats', (field) => field.listKeys && (field.warnsOfRepeats = true)],
    written !== undefined && ['written', (field) => setWritten(field, written)],
  ];
  return changes.filter((change) => !!change);
}

function setRequired(field: Field, required: boolean, span: When): void {
  if (required && Object.keys(span).length > 0) field.requiredIn = span;
  else field.presence = required ? 'required' : 'optional';
}

function setWritten(field: Field, written: boolean): void {
  field.written = written;
  if (written) delete field.writesNull;
}

function addLimits(schema: Schema, limits: Limits): void {
  if (!schema.limits?.some((known) => isDeepStrictEqual(known, limits))) (schema.limits ??= []).push(limits);
}
