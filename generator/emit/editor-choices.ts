/** A choice in the words of JSON Schema. */
// oxlint-disable unicorn/no-thenable -- JSON Schema's keyword
import type { Choice, Pattern, State } from '../../validators/checks/choices.js';
import type { Fields } from '../../validators/core/values.js';

const ZEROS = ['', 0, false, [], {}];

export function choiceSchema(choice: Choice): Fields {
  const { in: path = [], among = [], count, zeroIsUnset = [] } = choice;
  const stateSchema = (name: string, state: State): Fields => {
    const unset = [null, ...(zeroIsUnset.includes(name) ? ZEROS : [])];
    if (state === true) return { required: [name], properties: { [name]: { not: { enum: unset } } } };
    // An editor says of `false` that the field is not allowed.
    if (state === false) return { properties: { [name]: unset.length > 1 && { enum: unset } } };
    if (!state.includes(null)) return { required: [name], properties: { [name]: { enum: state } } };
    return { properties: { [name]: { enum: [...new Set([...state, ...unset])] } } };
  };
  const terms = (pattern: Pattern = {}): Fields[] =>
    Object.entries(pattern).map(([name, state]) => stateSchema(name, state));

  const demands = terms(choice.has);
  if (count && count !== 'atMostOne') demands.push({ anyOf: among.map((name) => stateSchema(name, true)) });
  for (const [i, name] of count === 'atLeastOne' ? [] : among.slice(0, -1).entries()) {
    const later = among.slice(i + 1).map((other) => stateSchema(other, false));
    demands.push(provided([stateSchema(name, true)], all(later)));
  }
  const reached = path.reduceRight<Fields>(
    // A step of the path is an object or a list of them.
    (inner, name) => ({ properties: { [name]: { if: { type: 'object' }, then: inner, items: inner } } }),
    provided(terms(choice.only), all(demands)),
  );
  const excused = choice.unless ? [{ not: all(terms(choice.unless)) }] : [];
  return provided([...terms(choice.if), ...excused], reached);
}

const all = (schemas: Fields[]): Fields => (schemas.length === 1 ? schemas[0]! : { allOf: schemas });

const provided = (premises: Fields[], then: Fields): Fields =>
  premises.length > 0 ? { if: all(premises), then } : then;
