/** The members of a node that CEL can see. */
import { FACTS, type Node, type View, viewOf } from '../model/node.js';

const TEXT: Node = { type: 'string' };

export const isResource = ({ definition }: View): boolean => !!(definition?.kind ?? definition?.embedded);

/** The fields of an object, in the order of their slots. Of a resource's metadata, rules see only what is declared. */
export function fieldsOf(view: View): [key: string, node: Node][] {
  if (!isResource(view)) return Object.entries(view.fields ?? {});
  const { identity } = view.definition!;
  const { metadata: declared, ...typeMeta } = (identity && viewOf(identity).fields) ?? {};
  const { fields, validations } = declared ? viewOf(declared) : ({} as View);
  const metadata = {
    type: 'object',
    properties: { name: TEXT, generateName: TEXT, ...fields },
    [FACTS]: { validations },
  };
  return Object.entries({ ...view.fields, apiVersion: TEXT, kind: TEXT, ...typeMeta, metadata });
}

/** The values of a map. An object that merely keeps unknown fields is none to CEL. */
export function entriesOf({ fields, values }: View): Node | undefined {
  return !fields && values && viewOf(values).custom ? values : undefined;
}
