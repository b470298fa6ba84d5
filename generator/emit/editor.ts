/** Prints one JSON Schema by which a YAML editor completes, explains and checks a file of any kinds. */

import { holds } from '../../validators/core/limits.js';
import type { Server } from '../../validators/core/target.js';
import type { Nodes } from '../../validators/model/lower.js';
import { DEFINITION, type Node, viewOf } from '../../validators/model/node.js';
import type { Definition, Model } from '../../validators/model/schema.js';
import { choiceSchema } from './editor-choices.js';
import { definitionsIn, type Files } from './layout.js';

const keyOf = (id: string): string => id.replace('/', '.');
const reference = (id: string): Node => ({ $ref: `#/definitions/${keyOf(id)}` });

/** The values complete, and others are let be: they may be kinds that this schema was not made for. */
const suggesting = (values: string[]): Node => ({
  anyOf: [{ enum: [...new Set(values)].sort() }, { type: 'string' }],
});

export function editorDefinitions(nodes: Nodes, module: string): Record<string, Node> {
  return Object.fromEntries(
    definitionsIn(nodes.shapes.model, module, 'input').map((definition) => [
      keyOf(definition.id),
      definitionSchema(definition, nodes.of(definition.id, 'input'), nodes.target),
    ]),
  );
}

/** `definitions` are those of every module. */
export function emitEditorSchema(model: Model, definitions: Record<string, Node>): Files {
  const kinds = [...model.values()].flatMap(({ id, kind }) =>
    kind && !kind.kind.endsWith('List') ? { id, ...kind } : [],
  );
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
      then: reference(id),
    })),
    definitions,
  };
  return [['manifests.schema.json', `${JSON.stringify(schema)}\n`]];
}

function definitionSchema(
  { description, properties: stated, choices = [] }: Definition,
  node: Node,
  server: Server,
): Node {
  const demands = choices.filter((choice) => holds(choice, server)).map(choiceSchema);
  const fields = Object.entries(viewOf(node).fields!).map(([name, field]): [string, Node] => {
    const { format, default: fallback } = viewOf(field);
    // Tools write `creationTimestamp: null` into the manifests that they make.
    const schema = format === 'date-time' ? { anyOf: [field, { type: 'null' }] } : inEditor(field);
    return [name, { ...schema, description: stated[name]?.description, default: fallback }];
  });
  return {
    description,
    ...node,
    $id: undefined,
    properties: Object.fromEntries(fields),
    additionalProperties: node.additionalProperties === false ? false : undefined,
    allOf: demands.length > 0 ? demands : undefined,
  };
}

function inEditor(node: Node): Node {
  const { anyOf, items, additionalProperties: values } = node;
  if (DEFINITION in node || node.$ref) return reference(viewOf(node).definition!.id);
  // An editor words a fault better for an `enum` than for a union of constants.
  if (anyOf?.every((member) => 'const' in member)) return { enum: anyOf.map((member) => member.const) };
  return {
    ...node,
    ...(anyOf && { anyOf: anyOf.map(inEditor) }),
    ...(items && { items: inEditor(items) }),
    ...(typeof values === 'object' && { additionalProperties: inEditor(values) }),
  };
}
