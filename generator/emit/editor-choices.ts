/** Which fields go together, in the words of JSON Schema: a built-in type's choices, and those of a CRD. */
// oxlint-disable unicorn/no-thenable -- JSON Schema's keyword
import type { Choice, Pattern, State } from '../../validators/checks/choices.js';
import type { Fields } from '../../validators/core/values.js';
import { type Node, type View, viewOf } from '../../validators/model/node.js';
import type { Keywords } from '../../validators/model/schema.js';

const ZEROS = ['', 0, false, [], {}];
const NOT_NULL = { not: { type: 'null' } };

/** The server may not see a field that is `unchecked`, so such a field rules out no other. */
export function choiceSchema(choice: Choice, unchecked: readonly string[]): Fields {
  const { in: path = [], among = [], count, zeroIsUnset = [] } = choice;
  const stateSchema = (name: string, state: State): Fields => {
    const unset = [null, ...(zeroIsUnset.includes(name) ? ZEROS : [])];
    if (state === true) return { required: [name], properties: { [name]: { not: { enum: unset } } } };
    if (state === false)
      return { properties: { [name]: { enum: unset, errorMessage: `${name} is not allowed here.` } } };
    if (!state.includes(null)) return { required: [name], properties: { [name]: { enum: state } } };
    return { properties: { [name]: { enum: [...new Set([...state, ...unset])] } } };
  };
  const terms = (pattern: Pattern = {}): Fields[] =>
    Object.entries(pattern).map(([name, state]) => stateSchema(name, state));

  const namesUnchecked = (pattern: Pattern = {}): boolean => unchecked.some((name) => name in pattern);
  if (namesUnchecked(choice.if) || namesUnchecked(choice.unless) || unchecked.includes(path[0]!)) return {};
  const isSeen = (name: string): boolean => path.length > 0 || !unchecked.includes(name);
  const rivals = among.filter(isSeen);

  const demands = terms(Object.fromEntries(Object.entries(choice.has ?? {}).filter(([name]) => isSeen(name))));
  if (count && count !== 'atMostOne') demands.push({ anyOf: among.map((name) => stateSchema(name, true)) });
  for (const [i, name] of count === 'atLeastOne' ? [] : rivals.slice(0, -1).entries()) {
    const later = rivals.slice(i + 1).map((other) => stateSchema(other, false));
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

/** A CRD's `allOf`, `anyOf`, `oneOf` and `not`, if all that they ask is which of some fields without a default are set. */
export function junctorSchemas({ keywords: { allOf, anyOf, oneOf, not } = {}, fields = {} }: View): Fields[] {
  let isPlain = true;
  function convert({ required = [], allOf, anyOf, oneOf, not, ...others }: Keywords<Node>): Fields {
    isPlain &&= Object.keys(others).length === 0;
    isPlain &&= required.every((name) => Object.hasOwn(fields, name) && viewOf(fields[name]!).default === undefined);
    return {
      ...(required.length > 0 && {
        required,
        properties: Object.fromEntries(required.map((name) => [name, NOT_NULL])),
      }),
      allOf: allOf?.map(branch),
      anyOf: anyOf?.map(branch),
      oneOf: oneOf?.map(branch),
      not: not && branch(not),
    };
  }
  function branch(node: Node): Fields {
    const view = viewOf(node);
    isPlain &&= !(view.type ?? view.members ?? view.enum ?? view.format);
    return convert(view.keywords ?? {});
  }
  const schema = convert({ allOf, anyOf, oneOf, not });
  return isPlain && (allOf ?? anyOf ?? oneOf ?? not) ? [provided([{ type: 'object' }], schema)] : [];
}

const all = (schemas: Fields[]): Fields => (schemas.length > 1 ? { allOf: schemas } : (schemas[0] ?? {}));

const provided = (premises: Fields[], then: Fields): Fields =>
  premises.length > 0 ? { if: all(premises), then } : then;
