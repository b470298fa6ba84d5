/** Writes a shortcut as code. */
import { _, and, type Code, nil, or } from 'ajv/dist/compile/codegen/index.js';
import type { Format } from '../core/format.js';
import type { Span, When } from '../core/limits.js';
import type { Inlining } from '../model/inlining.js';
import type { Demand, Form, Shortcut } from '../model/shortcuts.js';

/** Puts a value in the scope of the code, and gives its name there. */
export type Use = (value: object) => Code;

/** A longer list of values is searched, and not written out. */
const MOST_COMPARED = 8;

const all = (tests: (Code | false | undefined)[]): Code => {
  const stated = tests.filter((test) => !!test);
  return stated.length > 0 ? and(...stated) : nil;
};

/** The code reads the variables `judging` and `characters` of the check that it stands in, and its run as `this`. */
export class Inliner {
  readonly #use: Use;
  readonly #helpers: Inlining['helpers'];

  constructor(use: Use, helpers: Inlining['helpers']) {
    this.#use = use;
    this.#helpers = helpers;
  }

  /** Statements that `continue` if the value fits, and otherwise run on. */
  passOver(shortcut: Shortcut, value: Code): Code {
    return shortcut.reduce((code, form) => {
      const rest = form.members ? this.#collection(form, value) : _`${counting(form, value)} continue;`;
      const marking = form.marks ? _`this.marks |= ${form.marks}; ` : nil;
      return _`${code} if (${this.#fits(form, value)}) ${form.members ? _`members: ` : nil}{ ${marking}${rest} }`;
    }, nil);
  }

  /** The first half of `isObject` is written out, since each place sees only a few shapes of object. */
  isObject(value: Code): Code {
    return _`${value}?.constructor === Object || ${this.#use(this.#helpers.isObject)}(${value})`;
  }

  #collection({ type, members = [], demands }: Form, value: Code): Code {
    const member = _`const member = ${value}[${type === 'list' ? _`i` : _`name`}]; ${this.passOver(members, _`member`)} break members;`;
    if (type === 'list') {
      return _`for (let i = 0; i < ${value}.length; i++) { ${member} } this.spend(${value}.length); continue;`;
    }
    const unless = (test: Code): Code => (test === nil ? nil : _`if (!(${test})) break members;`);
    const key = this.#meets(demands, ({ format }) => [format && this.#keyConforms(format, _`name`)]);
    const size = this.#meets(demands, (demand) => bounds(demand, _`size`));
    return _`let size = 0; for (const name in ${value}) { size++; ${unless(key)} ${member} } ${unless(size)} this.spend(size); continue;`;
  }

  /** All that can be told without a loop. */
  #fits({ type, demands }: Form, value: Code): Code {
    const isOfType = {
      string: () => _`typeof ${value} === "string"`,
      boolean: () => _`typeof ${value} === "boolean"`,
      integer: () => _`Number.isInteger(${value})`,
      number: () => _`Number.isFinite(${value})`,
      list: () => _`Array.isArray(${value})`,
      map: () => this.isObject(value),
    }[type]();
    const measure = type === 'string' || type === 'list' ? _`${value}.length` : value;
    const meetsDemands = this.#meets(demands, ({ releases, oneOf, format, ...range }) => [
      ...covers(releases),
      ...(type === 'map' ? [] : bounds(range, measure)),
      oneOf && this.#isOneOf(oneOf, value),
      ...(format && type === 'string' ? this.#conforms(format, value) : []),
    ]);
    return all([type === 'map' ? _`(${isOfType})` : isOfType, meetsDemands !== nil && meetsDemands]);
  }

  #meets(demands: readonly Demand[], testsOf: (demand: Demand) => (Code | false | undefined)[]): Code {
    return all(
      demands.map((demand) => {
        const test = all(testsOf(demand));
        return test !== nil && or(...excuses(demand), test);
      }),
    );
  }

  #isOneOf(values: readonly unknown[], value: Code): Code {
    if (values.length > MOST_COMPARED) return _`${this.#use(values)}.includes(${value})`;
    return values.length > 0 ? or(...values.map((one) => _`${value} === ${one as string}`)) : _`false`;
  }

  #conforms(format: Format, text: Code): (Code | undefined)[] {
    const { maxLength, pattern, test } = format;
    const name = this.#use(format);
    return [
      ...bounds({ max: maxLength }, _`${text}.length`),
      pattern && _`${name}.pattern.test(${text})`,
      test && _`${name}.test(${text})`,
    ];
  }

  #keyConforms(format: Format, key: Code): Code {
    if (!format.pattern) return all(this.#conforms(format, key));
    return _`${this.#use(this.#helpers.keyConforms)}(${key}, ${this.#use(format)})`;
  }
}

const counting = ({ counted }: Form, text: Code): Code => (counted ? _`characters += ${text}.length;` : nil);

function bounds({ min, max }: Demand, measure: Code): Code[] {
  return [
    ...(min === undefined ? [] : [_`${measure} >= ${min}`]),
    ...(max === undefined ? [] : [_`${measure} <= ${max}`]),
  ];
}

function covers({ since, before }: Span = {}): Code[] {
  return bounds({ min: since, max: before && before - 1 }, _`this.minor`);
}

/** The conditions under which a demand is not made. The gates are those of the target, since the run would take note. */
function excuses({ while: activity, when = {} }: Demand): Code[] {
  const { with: on, without: off }: When = when;
  return [
    activity === 'judging' && _`!judging`,
    activity === 'decoding' && _`this.purpose === "guard"`,
    ...covers(when).map((test) => _`!(${test})`),
    on && _`!this.target.enabled(${on})`,
    off && _`this.target.enabled(${off})`,
  ].filter((excuse) => !!excuse);
}
