import type { Static, TSchema } from '@sinclair/typebox';
import { UsageError } from '../core/issue.js';
import { checkOptions, type OptionNames } from '../core/options.js';
import { NEWEST } from '../core/target.js';
import { type PartValidator, partValidator, type StandardProps } from '../core/validator.js';
import { isObject } from '../core/values.js';
import { show, typeOf } from '../core/wording.js';
import { bindReferences, DEFINITION, type Node } from '../model/node.js';
import { checkOfSchema } from './any-schema.js';
import { kindOf, type TypeBox1Schema } from './typebox.js';

export interface CompileOptions {
  /** The schemas that a `Type.Ref` may name, each with its `$id`. */
  references?: readonly (TSchema | TypeBox1Schema)[] | undefined;
}

const COMPILE_OPTIONS: OptionNames<CompileOptions> = { references: true };

type Converter = (options: { readonly target: string }) => Record<string, unknown>;

export interface CompiledValidator<T> extends PartValidator<T> {
  /** With the JSON Schema extension of Standard Schema. */
  readonly '~standard': StandardProps<T> & {
    readonly jsonSchema: { readonly input: Converter; readonly output: Converter };
  };
}

/**
 * A validator for a TypeBox schema. Wherever one of kubeshape's schemas stands in it, whole or after `Type.Omit`, `Pick`
 * or `Partial`, the value there gets the API server's rules.
 */
export function compile<S extends TSchema>(schema: S, options?: CompileOptions): CompiledValidator<Static<S>>;
/** For a schema of `typebox` 1.x, give its type: `compile<Static<typeof schema>>(schema)`. */
export function compile<T = unknown>(schema: TypeBox1Schema, options?: CompileOptions): CompiledValidator<T>;
export function compile(schema: unknown, options: CompileOptions = {}): CompiledValidator<unknown> {
  checkOptions(options, COMPILE_OPTIONS);
  const references = (options.references ?? []) as readonly Node[];
  if (!isObject(schema) || 'validate' in schema) {
    throw new UsageError(
      `compile takes a TypeBox schema, not ${isObject(schema) ? 'a validator; import it from kubeshape/schemas' : typeOf(schema)}`,
    );
  }
  const node = schema as Node;
  bindReferences(
    [node, ...references],
    new Map([['#', node], ...references.map((one) => [one.$id ?? '', one] as const)]),
  );
  const { kind, id } = node[DEFINITION] ?? {};
  // As a kind's own validator does, it judges by the newest release that serves the kind.
  const pinned = kind?.removed !== undefined && kind.removed <= NEWEST ? kind.removed - 1 : undefined;
  const validator = partValidator(id ?? 'value', checkOfSchema(node), undefined, pinned);
  const convert: Converter = ({ target }) => jsonSchemaOf(node, target);
  return { ...validator, '~standard': { ...validator['~standard'], jsonSchema: { input: convert, output: convert } } };
}

function jsonSchemaOf(node: Node, target: string): Record<string, unknown> {
  if (target !== 'draft-07' && target !== 'draft-2020-12') {
    throw new UsageError(`the target must be "draft-07" or "draft-2020-12", not ${show(target)}`);
  }
  // TypeBox writes draft 7, from which the later draft differs only in how it states a tuple.
  const text = JSON.stringify(node, (_, value: unknown) => {
    if (target === 'draft-07' || !isObject(value) || kindOf(value) !== 'Tuple') return value;
    const { items, additionalItems: _closed, ...rest } = value;
    return { ...rest, prefixItems: items, items: false };
  });
  return JSON.parse(text) as Record<string, unknown>;
}
