/**
 * Compiles an object's schema with ajv. Stock ajv probes for every declared property and builds a path for each;
 * the keyword here switches on the keys that are present, and leaves paths to the run.
 */

import { _Code } from 'ajv/dist/compile/codegen/code.js';
import { _, type Code, type CodeGen, type Name, nil } from 'ajv/dist/compile/codegen/index.js';
import core, { type KeywordCxt } from 'ajv/dist/core.js';
import { metadataRule } from '../api/meta/metadata.js';
import {
  changed,
  changedInPatch,
  choiceRule,
  complete,
  json,
  notAnObject,
  nullable,
  unknownField,
} from '../checks/index.js';
import { isObject } from '../core/values.js';
import type { Field } from '../model/schema.js';
import type { Shaped } from '../model/shapes.js';
import { checkOfField, zeroOf } from './field-checks.js';
import { call, type Linker, Term, term } from './terms.js';

// Bundlers and Node disagree on what the default import of this CommonJS module is.
const Ajv =
  (core as { default?: unknown }).default === undefined ? (core as unknown as typeof core.default) : core.default;
export type Compiler = InstanceType<typeof Ajv>;

/** An ajv that compiles `{ definition: key }` to a `Check` of the schema that `lookUp` gives for the key. */
export function createCompiler(lookUp: (key: string) => Shaped, linker: Linker): Compiler {
  const code = { source: linker.prints, esm: true, lines: linker.prints, optimize: false };
  return new Ajv({ meta: false, validateSchema: false, passContext: true, code }).addKeyword({
    keyword: 'definition',
    code: (context) => new ObjectCheck(context, lookUp(context.schema as string), linker).write(),
  });
}

class ObjectCheck {
  readonly #gen: CodeGen;
  readonly #data: Name;
  readonly #self: Name;
  readonly #definition: Shaped;
  readonly #linker: Linker;
  readonly #fields: { name: string; field: Field; check: Term; isExpected: boolean }[];

  constructor({ gen, data, it }: KeywordCxt, definition: Shaped, linker: Linker) {
    this.#gen = gen;
    this.#data = data;
    this.#self = it.validateName;
    this.#definition = definition;
    this.#linker = linker;
    this.#fields = Object.entries(definition.properties).map(([name, field]) => {
      // An item of a List has no apiVersion or kind, so asking for them is left to the validator.
      const isIdentity = !!definition.kind && (name === 'apiVersion' || name === 'kind');
      const isExpected = !isIdentity && (field.presence !== 'optional' || !!field.requiredIn);
      return { name, field, check: checkOfField(field, definition, linker), isExpected };
    });
  }

  write(): void {
    const [gen, data] = [this.#gen, this.#data];
    gen.if(_`!${this.#use(isObject)}(${data})`, () => gen.return(_`${this.#use(notAnObject)}(this, ${data})`));
    const change = this.#definition.shape === 'patch' ? changedInPatch : changed;
    const clean = gen.let('clean', data);
    const depth = gen.const('depth', _`this.depth++`);
    const present = gen.name('present');
    if (this.#fields.some(({ isExpected }) => isExpected)) gen.let(present, 0);
    gen.forIn('key', data, (key) => {
      const value = gen.const('value', _`${data}[${key}]`);
      const result = gen.let('result');
      gen.assign(_`this.steps[${depth}]`, key);
      this.#writeSwitch(key, value, result, present);
      gen.if(_`${result} !== ${value}`, () =>
        gen.assign(clean, _`${this.#use(change)}(this, ${data}, ${clean}, ${result})`),
      );
    });
    gen.assign(_`this.depth`, depth);
    this.#writeCompletion(clean, present);
    this.#writeRules(clean);
    gen.return(clean);
  }

  /** Puts a value in the function's scope. */
  #use(value: unknown): Code {
    const { value: ref, code } = term(this.#linker, value);
    if (!this.#linker.prints) return this.#gen.scopeValue('obj', { ref });
    return /^[\w$.]+$/.test(code)
      ? new _Code(code)
      : this.#gen.scopeValue('obj', { key: code, ref: code, code: new _Code(code) });
  }

  /** Each check is called from a place of its own, where the engine can inline it. */
  #writeSwitch(key: Name, value: Name, result: Name, present: Name): void {
    const cases = new Map<string, { labels: Code[]; body: Code }>();
    for (const { name, check, isExpected } of this.#fields) {
      const count = isExpected ? _`if (${result} !== undefined) ${present}++;` : nil;
      const body = _`${result} = ${this.#use(check)}.call(this, ${value}); ${count} break;`;
      if (!cases.has(String(body))) cases.set(String(body), { labels: [], body });
      cases.get(String(body))!.labels.push(_`case ${name}:`);
    }
    const branches = [...cases.values()].flatMap(({ labels, body }) => [...labels, body]);
    this.#gen.code(_`switch (${key}) { ${new _Code(branches.join(' '))} default: ${this.#otherField(value, result)} }`);
  }

  #otherField(value: Name, result: Name): Code {
    const { open, shape } = this.#definition;
    if (open && shape === 'output') return _`continue;`;
    if (open) return _`${result} = ${this.#use(call(this.#linker, nullable, json))}.call(this, ${value});`;
    return _`${result} = ${this.#use(unknownField)}(this, ${value}, ${this.#self});`;
  }

  #writeCompletion(clean: Name, present: Name): void {
    const expected = this.#fields.filter(({ isExpected }) => isExpected);
    if (expected.length === 0) return;
    const table = expected.map(({ name, field, check }) => {
      const demand = field.requiredIn ?? field.presence === 'required';
      const row = [name, new Term(check.value, String(this.#use(check))), zeroOf(field), demand];
      // The usual values are left to their defaults, for the sake of the bundle.
      return demand === true ? row.slice(0, row[2] === '' ? 2 : 3) : row;
    });
    const completed = _`${this.#use(complete)}(this, ${this.#data}, ${clean}, ${this.#use(table)})`;
    this.#gen.if(_`${present} < ${table.length} && !(${clean} = ${completed})`, () => this.#gen.return(clean));
  }

  #writeRules(clean: Name): void {
    const { kind, shape, choices = [] } = this.#definition;
    const chosen =
      shape === 'output'
        ? []
        : choices.map((choice) => call(this.#linker, choiceRule, choice, shape === 'patch' || undefined));
    const rules = [...chosen, ...this.#definition.rules];
    const named =
      kind?.name && shape !== 'output'
        ? [call(this.#linker, metadataRule, kind.name, !!kind.namespaced, kind.namesItself)]
        : [];
    if (named.length + rules.length === 0) return;
    this.#gen.if(_`this.judging`, () => {
      for (const rule of [...named, ...rules]) this.#gen.code(_`${this.#use(rule)}(${clean}, this)`);
    });
  }
}
