/**
 * Compiles an object's schema with ajv. Stock ajv probes for every declared property and builds a path for each;
 * the keyword here switches on the keys that are present, and leaves paths to the run.
 */
import { _, type Code, type CodeGen, type Name } from 'ajv/dist/compile/codegen/index.js';
import { _Code } from 'ajv/dist/compile/codegen/code.js';
import core from 'ajv/dist/core.js';
import type { Field } from '../../model/schema.js';
import type { Shaped } from '../../model/shapes.js';
import { complete, edit, isObject, json, mismatch, nullable, unknownField } from '../checks/index.js';
import { metadataRule } from '../rules/metadata.js';
import { checkOfField, zeroOf } from './field-checks.js';
import { call, type Linker, Term, term } from './terms.js';

// Bundlers and Node disagree on what the default import of this CommonJS module is.
const Ajv =
  (core as { default?: unknown }).default === undefined ? (core as unknown as typeof core.default) : core.default;
export type Compiler = InstanceType<typeof Ajv>;

/** An ajv that compiles `{ definition: key }` to a `Check` of the schema that `lookUp` gives for the key. */
export function createCompiler(lookUp: (key: string) => Shaped, linker: Linker): Compiler {
  const code = { source: linker.prints, esm: true, lines: linker.prints };
  return new Ajv({ meta: false, validateSchema: false, passContext: true, code }).addKeyword({
    keyword: 'definition',
    code: ({ gen, data, schema }) => new ObjectCheck(gen, data, lookUp(schema as string), linker).write(),
  });
}

class ObjectCheck {
  readonly #gen: CodeGen;
  readonly #data: Name;
  readonly #definition: Shaped;
  readonly #linker: Linker;
  readonly #fields: { name: string; field: Field; check: Term }[];

  constructor(gen: CodeGen, data: Name, definition: Shaped, linker: Linker) {
    this.#gen = gen;
    this.#data = data;
    this.#definition = definition;
    this.#linker = linker;
    this.#fields = Object.entries(definition.properties).map(([name, field]) => {
      return { name, field, check: checkOfField(field, definition, linker) };
    });
  }

  write(): void {
    const [gen, data] = [this.#gen, this.#data];
    gen.if(_`!${this.#use(isObject)}(${data})`, () =>
      gen.return(_`${this.#use(mismatch)}(this, ${data}, "an object")`),
    );
    const clean = gen.let('clean', data);
    gen.forIn('key', data, (key) => this.#writeField(key, clean));
    this.#writeCompletion(clean);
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

  #writeField(key: Name, clean: Name): void {
    const [gen, data] = [this.#gen, this.#data];
    const value = gen.const('value', _`${data}[${key}]`);
    const check = gen.let('check');
    const cases = new Map<string, { names: string[]; body: Code }>();
    for (const { name, field, check: fieldCheck } of this.#fields) {
      const shortcut = this.#shortcut(field, value);
      const assignment = _`${check} = ${this.#use(fieldCheck)}; break;`;
      const body = shortcut ? _`if (${shortcut}) continue; ${assignment}` : assignment;
      if (!cases.get(String(body))?.names.push(name)) cases.set(String(body), { names: [name], body });
    }
    const branches = [...cases.values()].flatMap(({ names, body }) => [...names.map((name) => _`case ${name}:`), body]);
    const body = branches.reduce((before, branch) => _`${before} ${branch}`, _``);
    gen.code(_`switch (${key}) {${body} default: ${this.#otherFields(check)} }`);
    const result = gen.const('result', _`this.visit(${key}, ${value}, ${check})`);
    gen.if(_`${result} !== ${value}`, () =>
      gen.assign(clean, _`${this.#use(edit)}(${data}, ${clean}, ${key}, ${result})`),
    );
  }

  #otherFields(check: Name): Code {
    const { open, shape, properties } = this.#definition;
    if (open && shape === 'output') return _`continue;`;
    const declared = Object.keys(properties).join('\n');
    return _`${check} = ${this.#use(open ? call(this.#linker, nullable, json) : call(this.#linker, unknownField, declared))};`;
  }

  /** A test under which a plain field needs no call at all. */
  #shortcut(field: Field, value: Name): Code | undefined {
    const { type, format, limits, releases, gate, discarded, open } = field;
    if ((field.enum && !open) || (this.#definition.shape !== 'output' && (releases || gate || discarded)))
      return undefined;
    const isPlain = (type === 'string' && !format) || type === 'boolean';
    const isWhole = type === 'integer' || format === 'int-or-string';
    if (!isPlain && !isWhole) return undefined;
    const test = isPlain
      ? _`typeof ${value} == ${type}`
      : _`typeof ${value} == "number" && (${value} | 0) === ${value}`;
    return limits ? _`!this.judging && ${test}` : test;
  }

  #writeCompletion(clean: Name): void {
    // An item of a List has no apiVersion or kind, so asking for them is left to the validator.
    const isIdentity = (name: string): boolean => !!this.#definition.kind && (name === 'apiVersion' || name === 'kind');
    const expected = this.#fields.filter(
      ({ name, field }) => !isIdentity(name) && (field.presence !== 'optional' || field.requiredIn),
    );
    if (expected.length === 0) return;
    const table = expected.map(({ name, field, check }) => {
      return [
        name,
        new Term(check.value, String(this.#use(check))),
        zeroOf(field),
        field.requiredIn ?? field.presence === 'required',
      ];
    });
    const lacks = expected
      .map(({ name }) => (name in Object.prototype ? _`true` : _`${clean}[${name}] === undefined`))
      .reduce((any, one) => _`${any} || ${one}`);
    const completed = _`${this.#use(complete)}(this, ${this.#data}, ${clean}, ${this.#use(table)})`;
    this.#gen.if(_`(${lacks}) && !(${clean} = ${completed})`, () => this.#gen.return(clean));
  }

  #writeRules(clean: Name): void {
    const { kind, shape, rules } = this.#definition;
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
