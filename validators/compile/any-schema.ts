/** The check of a user's schema: its structure is followed down to our nodes, and its other keywords go to stock ajv. */

import type { TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { withCelRules } from '../api/custom-resource/cel-rules.js';
import { cel } from '../cel/index.js';
import * as checks from '../checks/index.js';
import { UsageError } from '../core/issue.js';
import { checkAsKind } from '../core/judge.js';
import { checkServed } from '../core/kind-facts.js';
import type { Check } from '../core/run.js';
import { NEWEST, Target } from '../core/target.js';
import { definedIn } from '../core/values.js';
import { show } from '../core/wording.js';
import { checkOf, type Linker, planOf } from '../model/check-of.js';
import { DEFINITION, isIntact, isOurs, KIND, type Node, targetOf, viewOf } from '../model/node.js';
import { publishedKeywords } from '../model/published.js';
import type { Literal } from '../model/schema.js';
import { make, shortcutOf, withShortcut } from '../model/shortcuts.js';
import { allOf, beside, someOf, tupleOf } from './combinators.js';
import { compilingLinker } from './in-memory.js';
import { memoized } from './memoized.js';
import { withStockKeywords } from './stock.js';
import { isTypeBox1, kindOf, refinementsOf } from './typebox.js';

const SCALARS = new Map<unknown, Check>([
  ['String', checks.string],
  ['Number', checks.number],
  ['Integer', checks.int64],
  ['Boolean', checks.boolean],
]);

/** The kinds that mean no more than their keywords of JSON Schema say. */
const PLAIN_JSON = [undefined, 'Unsafe', 'Any', 'Unknown', 'Not', 'Never', 'Dependent'];

/** The keywords that are seen to here, for each of TypeBox's kinds that can hold one of our nodes. */
const STRUCTURE = [
  'type',
  'const',
  'properties',
  'required',
  'additionalProperties',
  'items',
  'anyOf',
  'allOf',
  'patternProperties',
  '$ref',
  '$defs',
  'additionalItems',
];

const itemsOf = (tuple: Node): Node[] => (Array.isArray(tuple.items) ? (tuple.items as Node[]) : []);

export const checkOfSchema = (node: Node): Check => new SchemaChecks().of(node);

class SchemaChecks {
  readonly #checks = new Map<Node, Check>();
  /** By the node that they lead to. */
  readonly #references = new Map<Node, Check>();
  /** Of the user's objects. They are planned at once, so that a schema that cannot be compiled throws at once. */
  readonly #plans = new Map<Node, checks.Plan>();
  readonly #linker: Linker = compilingLinker(
    (struct, linker) =>
      this.#plans.get(struct) ??
      planOf(struct, linker, (node, _, owner) => (isOurs(node) ? checkOf(node, linker, owner) : this.of(node))),
  );

  of(node: Node): Check {
    if (!this.#checks.has(node)) {
      // A schema within itself finds this, and by the time that a value comes, the real one.
      const all = this.#checks;
      all.set(
        node,
        checks.recursion(function (value) {
          return all.get(node)!.call(this, value);
        }),
      );
      all.set(node, refined(isOurs(node) ? this.#ours(node) : this.#theirs(node), node));
    }
    return this.#checks.get(node)!;
  }

  /** One of our nodes where none of our types holds it. */
  #ours(node: Node): Check {
    const view = viewOf(node);
    const { alone, bare, id, kind, outline } = view.definition ?? {};
    let check = checkOf(node, this.#linker);
    if (alone) {
      check = checks.alone(
        check,
        isIntact(view.struct!) ? alone : [checks.asFarAsItGoes(alone, outline!.slice(1) as string[])],
      );
    }
    if (bare) {
      const message = `only the structure is checked, since a generated ${id} has no rules; use kubeshape/schemas`;
      check = checks.alone(check, [(_, at) => at.warn([], 'unchecked', message)]);
    }
    check = withCelRules(check, node, () => cel);
    if (kind) check = asKind(check, view.struct!);
    const published = node.type ? publishedKeywords(node.type, view, new Target(NEWEST)) : {};
    const added = keywordsBeyondStructure(node).filter(([keyword, value]) => published[keyword] !== value);
    return notNull(withStockKeywords(check, Object.fromEntries(added)), view.nullable);
  }

  #theirs(node: Node): Check {
    const structure = this.#structure(node);
    // What is unevaluated depends on the structure too.
    const keywords = 'unevaluatedProperties' in node ? node : Object.fromEntries(keywordsBeyondStructure(node));
    // TypeBox 1.x closes a tuple with this keyword alone.
    if (structure && kindOf(node) === 'Tuple' && node['additionalItems'] === false) {
      return withStockKeywords(structure, { maxItems: itemsOf(node).length, ...keywords });
    }
    if (structure) return withStockKeywords(structure, keywords);
    if (PLAIN_JSON.includes(kindOf(node))) return byStockAlone(node);
    if (kindOf(node) === 'TemplateLiteral') return byTypeBox({ ...node, [KIND]: 'TemplateLiteral' });
    return isTypeBox1(node) ? byTypeOf(node) : byTypeBox(node);
  }

  #structure(node: Node): Check | undefined {
    const { anyOf = [], items, $ref } = node;
    const kind = kindOf(node);
    if ($ref !== undefined) {
      const target = targetOf(node);
      if (!target) throw new UsageError(`the schema refers to ${show($ref)}; give that schema in { references }`);
      if (!this.#references.has(target)) this.#references.set(target, memoized(checks.recursion(this.of(target))));
      return this.#references.get(target);
    }
    if (SCALARS.has(kind)) return notNull(SCALARS.get(kind)!);
    const values = literalsOf(node);
    if (values) {
      return notNull(
        values.every((value) => typeof value === 'string') ? make(checks.enumOf, values) : checks.literalOf(values),
      );
    }
    if (kind === 'Null')
      return function (value) {
        return value === null ? null : checks.mismatch(this, value, 'null');
      };
    if (kind === 'Union') return someOf(anyOf.map((member) => this.of(member)));
    if (kind === 'Intersect') return this.#intersection(node['allOf'] as Node[]);
    if (kind === 'Array') return notNull(make(checks.listOf, this.of(items!)));
    if (kind === 'Tuple') return notNull(tupleOf(itemsOf(node).map((item) => this.of(item))));
    if (kind === 'Record') return notNull(this.#record(node));
    return kind === 'Object' ? notNull(this.#object(node)) : undefined;
  }

  /** One of our objects is not shown the fields that only the other members have, which it would take for slips. */
  #intersection(members: Node[]): Check {
    const declared = members.flatMap(({ properties = {} }) => Object.keys(properties));
    return allOf(
      members.map((member) => {
        const others = declared.filter((name) => !Object.hasOwn(member.properties ?? {}, name));
        return DEFINITION in member ? beside(others, this.of(member)) : this.of(member);
      }),
    );
  }

  #object(node: Node): Check {
    const { properties = {}, required = [] } = node;
    const fields = Object.entries(properties).map(([name, field]): [string, Check] => [name, this.of(field)]);
    const takesUndefined = (field: Node): boolean =>
      field.type === 'undefined' || field.type === 'void' || !!field.anyOf?.some(takesUndefined);
    const expected = fields.flatMap(([name]): checks.Expected[] =>
      required.includes(name) && !takesUndefined(properties[name]!) ? [[name, null]] : [],
    );
    // A copy, since the linker takes two nodes with the same `properties` for one.
    const struct = { ...node, properties: { ...properties } };
    this.#plans.set(struct, { fields: Object.fromEntries(fields), expected, other: this.#others(node), rules: [] });
    return this.#linker.objectCheck(struct);
  }

  #others({ properties = {}, additionalProperties: others }: Node): Check | undefined {
    if (others === false) return checks.unknownField(Object.keys(properties));
    return typeof others === 'object' ? this.of(others) : undefined;
  }

  #record(node: Node): Check {
    const [[source, values]] = Object.entries(node['patternProperties'] as Record<string, Node>) as [[string, Node]];
    const [pattern, check, other] = [new RegExp(source), this.of(values), this.#others(node)];
    return checks.mapOf(function (value) {
      const { entry: key } = this.steps[this.depth - 1] as { entry: string };
      const chosen = pattern.test(key) ? check : other;
      return chosen ? chosen.call(this, value) : value;
    });
  }
}

const keywordsBeyondStructure = (node: Node): [string, unknown][] =>
  definedIn(node).filter(([keyword]) => !STRUCTURE.includes(keyword) && !(keyword === 'enum' && literalsOf(node)));

/** The values of a literal, an enum or a union of literals. */
function literalsOf(node: Node): Literal[] | undefined {
  const [kind, { anyOf = [] }] = [kindOf(node), node];
  if (kind === 'Enum') return node['enum'] as Literal[];
  if (kind === 'Literal') return [node.const!];
  return kind === 'Union' && anyOf.every((one) => kindOf(one) === 'Literal')
    ? anyOf.map((one) => one.const!)
    : undefined;
}

/** A refinement is only shown a value that is otherwise valid. */
function refined(check: Check, node: Node): Check {
  const refinements = refinementsOf(node);
  if (refinements.length === 0) return check;
  return function (given) {
    const known = this.faults.length;
    const value = check.call(this, given);
    if (!this.judging || value === undefined || this.faults.length > known) return value;
    const { error } = refinements.find((refinement) => !refinement.check(value)) ?? {};
    if (error !== undefined) this.invalid([], typeof error === 'string' ? error : error(value));
    return value;
  };
}

/** To a server a `null` is an absent field. To TypeBox it is a value, which a schema must allow. */
function notNull(check: Check, isAllowed = false): Check {
  if (isAllowed) return check;
  return withShortcut(shortcutOf(check), function (value) {
    if (value !== null) return check.call(this, value);
    this.report('decode', [], 'type', 'must not be null');
    return null;
  });
}

/** A whole object of a kind, as long as the node still asks for its `apiVersion` and `kind`. */
function asKind(check: Check, { [DEFINITION]: definition, required = [] }: Node): Check {
  const facts = definition!.kind!;
  const isIdentified = required.includes('apiVersion') && required.includes('kind');
  return function (value) {
    if (value === undefined || (this.judging && !checkServed(this, facts))) return value;
    // It stays set, so that the issues are masked when the run ends.
    this.secret ||= facts.kind.startsWith('Secret') && facts.apiVersion === 'v1';
    return isIdentified ? checkAsKind(this, check, value, facts) : check.call(this, value);
  };
}

/** Its type cannot be told from its limits, so a guard checks them all. */
function byStockAlone(node: Node): Check {
  const check = withStockKeywords((value) => value, node);
  return function (value) {
    const { judging } = this;
    this.judging ||= this.purpose === 'guard';
    check.call(this, value);
    this.judging = judging;
    return value;
  };
}

/** What TypeBox 1.x has beyond JSON. Its other kinds compute types, and describe no value. */
function byTypeOf(node: Node): Check {
  const type = node.type === 'void' ? 'undefined' : node.type;
  if (!type || !['bigint', 'function', 'symbol', 'undefined'].includes(type)) {
    throw new UsageError(`a value cannot be checked against TypeBox's ${kindOf(node)}`);
  }
  return function (value) {
    return value === undefined || typeof value === type ? value : checks.mismatch(this, value, type);
  };
}

/** What JSON has no word for, such as a `Date`, and the kinds that a user has registered. */
function byTypeBox(node: Node): Check {
  const schema = node as unknown as TSchema;
  return function (value) {
    const error = value === undefined ? undefined : Value.Errors(schema, value).First();
    if (error) this.report('decode', [], 'type', `is not valid: ${error.message}`);
    return value;
  };
}
