/** The members of a node that CEL can see. */
import { FACTS, type Node, type View, viewOf } from '../model/node.js';
import { isReserved } from './lexer.js';

const TEXT: Node = { type: 'string' };

const ESCAPES: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** The name of a field in expressions. */
export function escaped(key: string): string {
  return isReserved(key) ? `__${key}__` : key.replace(/__|[-./]/g, (found) => `__${ESCAPES[found]}__`);
}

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

/** Whether a resource's schema declares all that every resource has. Otherwise the estimate knows nothing of its name. */
export function declaresIdentity({ definition }: View): boolean {
  const { apiVersion, kind, metadata } = (definition?.identity && viewOf(definition.identity).fields) ?? {};
  const { name, generateName } = (metadata && viewOf(metadata).fields) ?? {};
  return !!(apiVersion && kind && name && generateName);
}

/** The values of a map. An object that merely keeps unknown fields is none to CEL. */
export function entriesOf({ fields, values }: View): Node | undefined {
  return !fields && values && viewOf(values).custom ? values : undefined;
}
