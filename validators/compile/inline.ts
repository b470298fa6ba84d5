/** Writes a shortcut as code. */
import { _, and, type Code, getProperty, nil, or } from 'ajv/dist/compile/codegen/index.js';
import type { Format } from '../core/format.js';
import type { Span } from '../core/limits.js';
import type { Check } from '../core/run.js';
import type { Inlining } from '../model/inlining.js';
import type { Demand, Form, Shortcut } from '../model/shortcuts.js';

/** Puts a value in the scope of the code, and gives its name there. */
export type Use = (value: object) => Code;

/** A longer list of values is searched, and not written out. */
const MOST_COMPARED = 8;
/** Up to this length, comparing each pair of a list's items is quicker than a set. */
const MOST_PAIRED = 32;

/** The code stands in a `case` of compile/keyword.ts, whose variables it uses, and has the run as `this`. */
export class Inliner {
  readonly #use: Use;
  readonly #helpers: Inlining['helpers'];

  constructor(use: Use, helpers: Inlining['helpers']) {
    this.#use = use;
    this.#helpers = helpers;
  }

  /** Goes on to the next key if the value fits the shortcut. Otherwise it leaves the `result` of the check. */
  field(check: Check, shortcut: Shortcut = []): Code {
    // Without demands, the check of such a list is no more than the walk through it.
    const useful = shortcut.filter(({ walk, demands }) => !walk || demands.length > 0);
    return _`${this.#forms(useful, _`value`, check)} ${this.#call(check)}`;
  }

  /** The first half of `isObject` is written out, since each place sees only a few shapes of object. */
  isObject(value: Code): Code {
    return _`(${value}?.constructor === Object || ${this.#use(this.#helpers.isObject)}(${value}))`;
  }

  /** Each check is called from a place of its own, where the engine can inline it. */
  #call(check: Check): Code {
    return _`this.steps[depth] = key; result = ${this.#use(check)}.call(this, value);`;
  }

  /** Statements that `continue` if the value has one of the forms, and otherwise run on. */
  #forms(forms: Shortcut, value: Code, check: Check): Code {
    return joined(
      forms.map((form) => {
        const marking = form.marks ? _`this.marks |= ${form.marks}; ` : nil;
        return _` if (${this.#fits(form, value)}) { ${marking}${this.#rest(form, value, check)} }`;
      }),
    );
  }

  #rest({ type, demands, members, walk, counted }: Form, value: Code, check: Check): Code {
    if (walk) {
      // The items have been reported on, so the check that follows must not walk them again.
      const recheck = _`${this.#use(this.#helpers.checkWalked)}(this, ${this.#use(check)}, result)`;
      return _`${this.#call(walk)} unfit: if (result === value) {${distinct(demands)} continue; } result = ${recheck}; break;`;
    }
    if (!members) return counted ? _`characters += ${value}.length; continue;` : _`continue;`;
    const member = _`const member = value[i];${this.#forms(members, _`member`, check)} break unfit;`;
    if (type === 'list') {
      return _`unfit: { for (let i = 0; i < value.length; i++) { ${member} }${distinct(demands)} this.spend(value.length); continue; }`;
    }
    const key = required(meets(demands, ({ format }) => [format && this.#keyConforms(format, _`i`)]));
    const size = required(meets(demands, (demand) => bounds(demand, _`size`)));
    return _`unfit: { let size = 0; for (const i in value) { size++;${key} ${member} }${size} this.spend(size); continue; }`;
  }

  /** All that can be told without a loop. */
  #fits({ type, demands }: Form, value: Code): Code {
    const measure = type === 'string' || type === 'list' ? _`${value}.length` : value;
    return all([
      this.#isOfType(type, value),
      meets(demands, ({ releases, oneOf, format, ...range }) => [
        ...covers(releases),
        ...(type === 'map' ? [] : bounds(range, measure)),
        oneOf && this.#isOneOf(oneOf, value),
        format && type === 'string' ? this.#conforms(format, value) : undefined,
      ]),
    ]);
  }

  #isOfType(type: Form['type'], value: Code): Code {
    if (type === 'integer') return _`Number.isInteger(${value})`;
    if (type === 'number') return _`Number.isFinite(${value})`;
    if (type === 'list') return _`Array.isArray(${value})`;
    return type === 'map' ? this.isObject(value) : _`typeof ${value} === ${type}`;
  }

  #isOneOf(values: readonly string[], value: Code): Code {
    if (values.length > MOST_COMPARED) return _`${this.#use(values)}.includes(${value})`;
    return values.length > 0 ? or(...values.map((one) => _`${value} === ${one}`)) : _`false`;
  }

  #conforms(format: Format, text: Code): Code {
    const { maxLength, pattern, test } = format;
    const name = this.#use(format);
    return all([
      ...bounds({ max: maxLength }, _`${text}.length`),
      pattern && _`${name}.pattern.test(${text})`,
      test && _`${name}.test(${text})`,
    ]);
  }

  #keyConforms(format: Format, key: Code): Code {
    if (!format.pattern) return this.#conforms(format, key);
    return _`${this.#use(this.#helpers.keyConforms)}(${key}, ${this.#use(format)})`;
  }
}

const joined = (statements: Code[]): Code => statements.reduce((code, next) => _`${code}${next}`, nil);

/** `nil` stands for no test at all. */
function all(tests: (Code | undefined)[]): Code {
  const stated = tests.filter((test) => test && test !== nil) as Code[];
  return stated.length > 0 ? and(...stated) : nil;
}

const required = (test: Code): Code => (test === nil ? nil : _` if (!(${test})) break unfit;`);

function meets(demands: readonly Demand[], testsOf: (demand: Demand) => (Code | undefined)[]): Code {
  return all(
    demands
      .map((demand) => all(testsOf(demand)))
      .map((test, i) => (test === nil ? nil : or(...excuses(demands[i]!), test))),
  );
}

/** The conditions under which a demand is not made. Gates are asked of the target, since the run would take note. */
function excuses({ while: activity, when = {} }: Demand): Code[] {
  return [
    activity === 'judging' && _`!judging`,
    activity === 'decoding' && _`this.purpose === "guard"`,
    ...covers(when).map((test) => _`!(${test})`),
    when.with && _`!this.target.enabled(${when.with})`,
    when.without && _`this.target.enabled(${when.without})`,
  ].filter((excuse) => !!excuse);
}

function bounds({ min, max }: Demand, measure: Code): Code[] {
  return [min !== undefined && _`${measure} >= ${min}`, max !== undefined && _`${measure} <= ${max}`].filter(
    (test) => !!test,
  );
}

function covers({ since, before }: Span = {}): Code[] {
  return bounds({ min: since, max: before && before - 1 }, _`this.minor`);
}

/** Statements that give up on a list unless its items differ. */
function distinct(demands: readonly Demand[]): Code {
  const names = new Set(demands.flatMap(({ distinct: by }) => by ?? []));
  return joined(
    [...names].map((name) => {
      const keyOf = (item: Code): Code => (name === true ? item : _`${item}${getProperty(name)}`);
      return _` if (judging && value.length > 1) for (let i = 0; i < value.length; i++) { const id = value[i] && ${keyOf(_`value[i]`)}; if (i === ${MOST_PAIRED} || typeof id !== "string" && typeof id !== "number") break unfit; for (let k = 0; k < i; k++) if (${keyOf(_`value[k]`)} === id) break unfit; }`;
    }),
  );
}
