/** Prints one JSON Schema by which a YAML editor completes, explains and checks a file of any kinds. */
import type { Field, Schema } from '../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../validators/model/shapes.js';
import { type JsonSchema, objectSchema } from './json-schema.js';
import type { Files } from './layout.js';

const keyOf = (id: string): string => id.replace('/', '.');
const reference = ({ $ref = '' }: Schema): JsonSchema => ({ $ref: `#/definitions/${keyOf($ref)}` });

/** The values complete, and others are let be: they may be kinds that this schema was not made for. */
const suggesting = (values: string[]): JsonSchema => ({
  anyOf: [{ enum: [...new Set(values)].sort() }, { type: 'string' }],
});

export function emitEditorSchema(shapes: Shapes, minor: number): Files {
  const all = [...shapes.model.values()]
    .filter(({ only = 'input' }) => only === 'input')
    .map(({ id }) => shapes.of(id, 'input'));
  const kinds = all.flatMap(({ id, kind }) => (kind && !kind.kind.endsWith('List') ? { id, ...kind } : []));
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Kubernetes manifests',
    type: ['object', 'null'],
    required: ['apiVersion', 'kind'],
    properties: {
      apiVersion: suggesting(kinds.map(({ apiVersion }) => apiVersion)),
      kind: suggesting(kinds.map(({ kind }) => kind)),
    },
    allOf: kinds.map(({ id, apiVersion, kind }) => ({
      if: {
        type: 'object',
        required: ['apiVersion', 'kind'],
        properties: { apiVersion: { const: apiVersion }, kind: { const: kind } },
      },
      // oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's keyword
      then: reference({ $ref: id }),
    })),
    definitions: Object.fromEntries(
      all.map((definition) => [keyOf(definition.id), definitionSchema(definition, minor)]),
    ),
  };
  return new Map([['manifests.schema.json', `${JSON.stringify(schema, withEnums, 1)}\n`]]);
}

function definitionSchema(definition: Shaped, minor: number): JsonSchema {
  // Tools write `creationTimestamp: null` into the manifests that they make.
  const fields = Object.entries(definition.properties).map(([name, field]): [string, Field] => [
    name,
    field.format === 'date-time' ? { ...field, nullable: true } : field,
  ]);
  const schema = objectSchema({ ...definition, properties: Object.fromEntries(fields) }, { minor, reference });
  for (const [name, { description, default: fallback }] of fields)
    Object.assign(schema.properties![name]!, { description, default: fallback });
  return { description: definition.description, ...schema };
}

/** An editor words a fault better for an `enum` than for a union of constants. */
function withEnums(_key: string, value: JsonSchema | null): unknown {
  if (!Array.isArray(value?.anyOf) || !value.anyOf.every((member) => member?.const !== undefined)) return value;
  return { ...value, anyOf: undefined, enum: value.anyOf.map((member) => member.const) };
}
