/**
 * Compiles the TypeBox node of an object with ajv. Stock ajv probes for every declared property and builds a path for
 * each. The keyword here switches on the keys that are present and tests the common case of each in place. Any other
 * value goes to the field's ordinary check, which alone decides and words a fault.
 */

import { _Code } from 'ajv/dist/compile/codegen/code.js';
import { _, type Code, type CodeGen, Name, nil } from 'ajv/dist/compile/codegen/index.js';
import core from 'ajv/dist/core.js';
import type { Inlining } from '../model/inlining.js';
import type { Node } from '../model/node.js';
import { BITS, type Trigger } from '../model/triggers.js';
import { Inliner, type Use } from './inline.js';

// Bundlers and Node disagree on what the default import of this CommonJS module is.
export const Ajv =
  (core as { default?: unknown }).default === undefined ? (core as unknown as typeof core.default) : core.default;
export type Compiler = InstanceType<typeof Ajv>;

/** A node as ajv is handed it. It stands behind a function, or ajv would search all of it for `$id`s and print it. */
export const schemaFor = (node: Node): object => ({ kubeshape: () => node });

/** ajv takes quadratic time over the values that one function uses, and the engine would not optimize so long a one. */
export const MOST_FIELDS = 500;

/** An ajv that compiles `schemaFor(node)` to a `Check`. With `print`, which names values, it keeps the source. */
export function createCompiler(inliningOf: (node: Node) => Inlining, print?: (value: object) => string): Compiler {
  // ajv's ES5 signature leaves out a destructured parameter that we do not use, and that takes a tenth of the time.
  const code = { source: !!print, esm: true, es5: true, lines: !!print, optimize: false };
  return new Ajv({ meta: false, validateSchema: false, passContext: true, code }).addKeyword({
    keyword: 'kubeshape',
    code({ gen, data, schema }) {
      const use: Use = (ref) => {
        const code = print?.(ref);
        if (code === undefined) return gen.scopeValue('obj', { ref });
        if (/^[\w$.]+$/.test(code)) return new _Code(code);
        return gen.scopeValue('obj', { key: code, ref, code: new _Code(code) });
      };
      writeCheck(gen, data, inliningOf((schema as () => Node)()), use);
    },
  });
}

/**
 * The same steps as `objectOf`. The code counts the expected fields that are `present`, and keeps a bit in `seen` for each
 * field that a trigger names. Where a value is undefined or dropped, these `keysMislead`, and `finish` takes over.
 */
function writeCheck(gen: CodeGen, data: Code, inlining: Inlining, use: Use): void {
  const { expected, rules, helpers } = inlining;
  const inliner = new Inliner(use, helpers);
  const watched = [...new Set(rules.flatMap(({ trigger }) => trigger?.fields ?? []))].slice(0, BITS);

  gen.if(_`!${inliner.isObject(data)}`, () => gen.return(_`${use(helpers.notAnObject)}(this, ${data})`));
  gen.code(_`const judging = this.judging, depth = this.depth++`);
  gen.code(_`let clean = ${data}, characters = 0, present = 0, seen = 0, keysMislead = false`);
  gen.forIn(new Name('key'), data, () => {
    gen.code(_`const value = ${data}[key]`).code(_`let result`);
    gen.code(switchOnKey(inlining, watched, inliner));
    gen.if(_`result !== value`, _`clean = ${use(helpers.changed)}(this, ${data}, clean, result)`);
    gen.if(_`result === undefined`, _`keysMislead = true`);
  });
  gen.code(_`this.depth = depth`).code(_`this.characters += characters`);

  if (expected.length + rules.length > 0) {
    const rows = listOf(expected.map((row) => listOf(row.map((cell) => literalOf(cell, use)))));
    const all = listOf(rules.map(({ rule }) => use(rule)));
    gen.if(_`keysMislead || present < ${expected.length} || this.unknowns > 0`, () =>
      gen.return(_`${use(helpers.finish)}(this, ${data}, clean, ${rows}, ${all})`),
    );
    gen.if(rules.length > 0 && _`judging`, () => {
      for (const { rule, trigger, mark } of rules) {
        gen.if(mark ? _`this.marks & ${mark}` : isTriggered(trigger, watched), _`${use(rule)}(clean, this)`);
      }
    });
  }
  gen.return(_`clean`);
}

/** Passes over a value that fits its field's shortcut, and has the `result` of its check for any other. */
function switchOnKey({ fields, other, expected }: Inlining, watched: string[], inliner: Inliner): Code {
  const required = new Set(expected.map(([name]) => name));
  // Fields that are treated alike share a case.
  const cases = new Map<string, Code>();
  for (const { name, check, shortcut } of fields) {
    const bit = maskOf([name], watched);
    const noted = _`${required.has(name) ? _`present++;` : nil}${bit ? _`seen |= ${bit};` : nil}`;
    const body = String(_`${noted}${inliner.field(check, shortcut)} break;`);
    cases.set(body, _`${cases.get(body) ?? nil}case ${name}: `);
  }
  const branches = new _Code([...cases].map(([body, labels]) => `${labels.toString()}${body}\n`).join(''));
  return _`switch (key) {\n${branches}default: ${other ? inliner.field(other) : _`continue;`} }`;
}

/** The bits of `seen` that stand for some fields, or nothing if one of them has none. */
function maskOf(names: readonly string[], watched: string[]): number | undefined {
  if (!names.every((name) => watched.includes(name))) return undefined;
  return names.reduce((mask, name) => mask | (1 << watched.indexOf(name)), 0);
}

function isTriggered(trigger: Trigger | undefined, watched: string[]): Code | true {
  const mask = trigger && maskOf(trigger.fields, watched);
  if (!trigger || mask === undefined) return true;
  const bits = _`(seen & ${mask})`;
  const several = _`${bits} & ${bits} - 1`;
  return { none: bits, atMostOne: several, exactlyOne: _`!${bits} || ${several}` }[trigger.spares];
}

const literalOf = (value: unknown, use: Use): Code =>
  Object(value) === value ? use(value as object) : _`${value as string}`;

const listOf = (items: Code[]): Code => new _Code(`[${items.join(', ')}]`);
