/**
 * Compiles the TypeBox node of an object with ajv. Stock ajv probes for every declared property and builds a path for
 * each; the keyword here switches on the keys that are present, and leaves paths to the run.
 */

import { _Code } from 'ajv/dist/compile/codegen/code.js';
import { _, type Code, nil } from 'ajv/dist/compile/codegen/index.js';
import core, { type KeywordCxt } from 'ajv/dist/core.js';
import { changed, changedInPatch, complete, notAnObject, type Plan } from '../checks/index.js';
import { unknownField, withChecks } from '../checks/objects.js';
import type { Rule } from '../core/report.js';
import { isObject } from '../core/values.js';
import type { Linker } from '../model/check-of.js';
import type { Node } from '../model/node.js';
import { type Trigger, triggerOf } from './triggers.js';

// Bundlers and Node disagree on what the default import of this CommonJS module is.
export const Ajv =
  (core as { default?: unknown }).default === undefined ? (core as unknown as typeof core.default) : core.default;
export type Compiler = InstanceType<typeof Ajv>;

/** A node as ajv is handed it. It stands behind a function, or ajv would search all of it for `$id`s and print it. */
export const schemaFor = (node: Node): object => ({ kubeshape: () => node });

/** How source that can stand alone in a file names its values. */
export interface Source {
  make: Linker['make'];
  print(this: void, value: unknown): string;
}

/** How many fields a small integer can keep track of. */
const BITS = 30;

/** An ajv that compiles `schemaFor(node)` to a `Check`. */
export function createCompiler(planOf: (node: Node) => Plan, source?: Source): Compiler {
  const code = { source: !!source, esm: true, lines: !!source, optimize: false };
  return new Ajv({ meta: false, validateSchema: false, passContext: true, code }).addKeyword({
    keyword: 'kubeshape',
    code(context) {
      writeCheck(context, planOf((context.schema as () => Node)()), source);
    },
  });
}

/** The same steps as `objectOf`. */
function writeCheck({ gen, data }: KeywordCxt, plan: Plan, source?: Source): void {
  const { print: codeOf, make = (factory, ...args) => factory(...args) }: Partial<Source> = source ?? {};
  /** Puts a value in the function's scope. */
  function use(ref: unknown): Code {
    const code = codeOf?.(ref);
    if (code === undefined) return gen.scopeValue('obj', { ref });
    return /^[\w$.]+$/.test(code) ? new _Code(code) : gen.scopeValue('obj', { key: code, ref, code: new _Code(code) });
  }
  const { fields, expected, rules, choices, isPatch } = plan;
  const rows = withChecks(plan).map(([name, check, ...rest]) => [
    name,
    codeOf ? new _Code(String(use(check))) : check,
    ...rest,
  ]);
  const other = plan.other === false ? make(unknownField, Object.keys(fields)) : plan.other;
  const triggers = new Map(rules.map((rule) => [rule, choices?.has(rule) ? triggerOf(choices.get(rule)!) : undefined]));
  const watched = [...new Set([...triggers.values()].flatMap((trigger) => trigger?.fields ?? []))].slice(0, BITS);
  const bitOf = (name: string): number => (watched.includes(name) ? 1 << watched.indexOf(name) : 0);
  gen.if(_`!${use(isObject)}(${data})`, () => gen.return(_`${use(notAnObject)}(this, ${data})`));
  const clean = gen.let('clean', data);
  const depth = gen.const('depth', _`this.depth++`);
  const present = gen.name('present');
  if (expected.length > 0) gen.let(present, 0);

  const seen = gen.name('seen');
  if (watched.length > 0) gen.let(seen, 0);
  gen.forIn('key', data, (key) => {
    const value = gen.const('value', _`${data}[${key}]`);
    const result = gen.let('result');
    gen.assign(_`this.steps[${depth}]`, key);
    // Each check is called from a place of its own, where the engine can inline it.
    const cases = new Map<string, Code[]>();
    const counted = new Set(expected.map(([name]) => name));
    for (const [name, check] of Object.entries(fields)) {
      const count = counted.has(name) ? _`if (${result} !== undefined) ${present}++;` : nil;
      const body = String(
        _`${result} = ${use(check)}.call(this, ${value}); ${count} ${bitOf(name) ? _`${seen} |= ${bitOf(name)};` : nil} break;`,
      );
      if (!cases.get(body)?.push(_`case ${name}:`)) cases.set(body, [_`case ${name}:`]);
    }
    const branches = new _Code([...cases].flatMap(([body, labels]) => [...labels, body]).join(' '));
    const otherwise = other ? _`${result} = ${use(other)}.call(this, ${value});` : _`continue;`;
    gen.code(_`switch (${key}) { ${branches} default: ${otherwise} }`);
    const change = use(isPatch ? changedInPatch : changed);
    gen.if(_`${result} !== ${value}`, () => gen.assign(clean, _`${change}(this, ${data}, ${clean}, ${result})`));
  });
  gen.assign(_`this.depth`, depth);

  if (expected.length > 0) {
    const completed = _`${use(complete)}(this, ${data}, ${clean}, ${use(rows)})`;
    gen.if(_`${present} < ${expected.length} && !(${clean} = ${completed})`, () => gen.return(clean));
  }
  /** A field that was dropped or filled in makes the keys that were seen no guide. */
  function isTriggered({ fields: names, spares }: Trigger): Code | boolean {
    if (!names.every(bitOf)) return true;
    const bits = _`(${seen} & ${names.reduce((mask, name) => mask | bitOf(name), 0)})`;
    const several = _`${bits} & ${bits} - 1`;
    return _`${spares === 'none' ? bits : spares === 'atMostOne' ? several : _`!${bits} || ${several}`} || ${clean} !== ${data}`;
  }
  const apply = (rule: Rule<unknown>): unknown => gen.code(_`${use(rule)}(${clean}, this)`);
  if (rules.length > 0) {
    gen.if(_`this.judging`, () => {
      for (const [rule, trigger] of triggers) gen.if(trigger ? isTriggered(trigger) : true, () => apply(rule));
    });
  }
  gen.return(clean);
}
