/** Prints one JSON Schema by which a YAML editor completes, explains and checks a file of any kinds. */
// oxlint-disable unicorn/no-thenable -- JSON Schema's keyword
import { groupOf, type TypeMeta } from '../../validators/core/kind-facts.js';
import { holds } from '../../validators/core/limits.js';
import type { Server } from '../../validators/core/target.js';
import type { Fields } from '../../validators/core/values.js';
import type { Nodes } from '../../validators/model/lower.js';
import { type Node, type View, viewOf } from '../../validators/model/node.js';
import type { Definition, Model } from '../../validators/model/schema.js';
import { choiceSchema, junctorSchemas } from './editor-choices.js';
import { METADATA_DEFINITIONS, metadataDemands } from './editor-metadata.js';
import { keyOf, reference, valueSchema } from './editor-values.js';
import { definitionsIn, type Files } from './layout.js';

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
  const kinds = [...model.values()].flatMap(({ id, kind, custom }) => (kind ? { id, custom, ...kind } : []));
  const offered = kinds.filter(({ kind, name }) => name ?? !kind.endsWith('List'));
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Kubernetes manifests',
    type: ['object', 'null'],
    required: ['apiVersion', 'kind'],
    properties: {
      apiVersion: suggesting(offered.map(({ apiVersion }) => apiVersion)),
      kind: suggesting(offered.map(({ kind }) => kind)),
    },
    allOf: [
      ...offered.map(({ id, apiVersion, kind }) =>
        given({ apiVersion: { const: apiVersion }, kind: { const: kind } }, reference(id)),
      ),
      given({ kind: { const: 'List' } }, { properties: { items: { items: { $ref: '#' } } } }),
      ...(model.has('core/v1.Pod') ? onlyServed(kinds) : []),
    ],
    definitions: { ...definitions, ...METADATA_DEFINITIONS },
  };
  return [['manifests.schema.json', `${JSON.stringify(schema)}\n`]];
}

function given(properties: Record<string, Node>, then: Node): Node {
  return { if: { type: 'object', required: Object.keys(properties), properties }, then };
}

/** A built-in group, or one without a dot, has no versions and kinds but those of the release. */
function onlyServed(all: (TypeMeta & Pick<Definition, 'custom'>)[]): Node[] {
  const builtIn = all.filter(({ custom }) => !custom);
  const groups = new Set(builtIn.map(({ apiVersion }) => groupOf(apiVersion)).filter((group) => group.includes('.')));
  const pattern = `^(?:[^.]*$|(?:${[...groups].join('|').replaceAll('.', '\\.')})/)`;
  const versions = [...new Set(all.map(({ apiVersion }) => apiVersion))];
  const errorMessage = 'This release of Kubernetes has no such API version.';
  return [
    given(
      { apiVersion: { type: 'string', pattern } },
      { properties: { apiVersion: { enum: versions, errorMessage } } },
    ),
    ...[...new Set(builtIn.map(({ apiVersion }) => apiVersion))].map((version) => {
      const names = all.filter(({ apiVersion }) => apiVersion === version).map(({ kind }) => kind);
      return given(
        { apiVersion: { const: version } },
        { properties: { kind: { enum: [...new Set([...names, 'List'])] } } },
      );
    }),
  ];
}

/** The server drops a field whose feature gate is off, and some releases do not look into another. */
const isUnchecked = ({ gate, uncheckedIn }: View, server: Server): boolean =>
  (!!gate && !server.enabled(gate)) || (!!uncheckedIn && holds(uncheckedIn, server));

function definitionSchema(definition: Definition, node: Node, server: Server): Fields {
  const { description, properties: stated, choices = [], keywords = {} } = definition;
  const fields = Object.entries(viewOf(node).fields!);
  // The server fills in a field that only its Go type requires.
  const required = node.required?.filter((name) => !viewOf(node.properties![name]!).filled) ?? [];
  const unchecked = fields.flatMap(([name, field]) => (isUnchecked(viewOf(field), server) ? name : []));
  const demands = [
    ...choices.filter((choice) => holds(choice, server)).map((choice) => choiceSchema(choice, unchecked)),
    ...junctorSchemas(viewOf(node)),
    ...metadataDemands(definition),
  ];
  const properties = fields.map(([name, field]): [string, Fields] => {
    const value = valueSchema(field, server, !required.includes(name));
    // The first member is there for completion.
    const schema = unchecked.includes(name) ? { anyOf: [value, {}] } : value;
    return [name, { ...schema, description: stated[name]?.description, default: viewOf(field).default }];
  });
  return {
    description,
    type: ['object', 'null'],
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : undefined,
    additionalProperties: node.additionalProperties === false ? false : undefined,
    maxProperties: keywords.maxProperties,
    allOf: demands.length > 0 ? demands : undefined,
  };
}
