/** The nodes of what a CRD declares. */
import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { type CustomKind, CustomModule } from './crd.js';
import { Nodes } from './lower.js';
import type { Node } from './node.js';
import type { Model, Shape } from './schema.js';
import { Shapes } from './shapes.js';

const MODULE = 'custom/v1';

/** `meta` holds the definitions that a custom kind takes from the built-in ones. */
export function nodesOfKind(custom: CustomKind, meta: Model): (shape: Shape) => Node {
  const model = new Map(meta);
  const [id = ''] = new CustomModule(model, MODULE).add([custom]);
  const nodes = new Nodes(new Shapes(model));
  return (shape) => nodes.of(id, shape);
}

/** The node of any part of a CRD's schema. The `metadata` of an embedded resource is any JSON in it. */
export function nodeOfPart(source: JSONSchemaProps, role: 'members' | 'branch' | 'default' = 'members'): Node {
  const model: Model = new Map();
  const schema = new CustomModule(model, MODULE).read(source, role);
  return new Nodes(new Shapes(model)).ofValue(schema);
}
