/** Prints the TypeBox nodes, shared by identity as they are in memory, and declares them with the emitted types. */

import type { Nodes } from '../../validators/model/lower.js';
import {
  DEFINITION,
  type DefinitionFacts,
  FACTS,
  type Facts,
  KIND,
  type Node,
  OPTIONAL,
  WHOLE,
} from '../../validators/model/node.js';
import { type Model, moduleOf, SHAPES } from '../../validators/model/schema.js';
import { linkTo, Printer, type Runtime } from './code.js';
import { definitionsIn, exportName, type Files, HEADER, Imports, otherNamesOf, sideOf, typeName } from './layout.js';
import { parametersOf } from './parameters.js';

export interface SchemaOptions {
  runtime: Runtime;
  /** What is printed of the facts, if not all. */
  facts?(this: void, facts: Facts): Facts;
  definition?(this: void, facts: DefinitionFacts): DefinitionFacts;
}

const mark = (symbol: symbol): string => `[Symbol.for(${JSON.stringify(symbol.description)})]`;

const BUILDERS = `${HEADER}export const node = (kind, keywords) => ({ ${mark(KIND)}: kind, ...keywords });
export const optional = (schema) => ({ ...schema, ${mark(OPTIONAL)}: "Optional" });
export const placed = (schema, facts = {}) => ({ ...schema, ${mark(FACTS)}: facts });
export const defined = (schema, facts) => ({ ...schema, properties: { ...schema.properties, ${mark(WHOLE)}: true }, ${mark(DEFINITION)}: facts });
`;

const OBJECT_SCHEMA = `${HEADER}import type { Kind, TObject, TOptional, TSchema, TUnsafe } from "@sinclair/typebox";

/** The schemas of an object's fields. */
export type FieldSchemas<T> = {
  -readonly [K in keyof T as string extends K ? never : K]-?: {} extends Pick<T, K>
    ? TOptional<TUnsafe<Exclude<T[K], undefined>>>
    : TUnsafe<T[K]>;
};

/** The schema of an object. \`Static\` gives \`T\` itself, and \`Type.Omit\`, \`Pick\` and \`Partial\` see its fields. */
export interface ObjectSchema<T> extends TSchema {
  [Kind]: "Object";
  static: T;
  type: "object";
  properties: FieldSchemas<T>;
  required: TObject<FieldSchemas<T>>["required"];
}
`;

/** What every module of schemas imports. */
export const SCHEMA_BUILDERS: Files = [
  ['schemas/nodes.js', BUILDERS],
  ['schemas/nodes.d.ts', OBJECT_SCHEMA],
];

type Export = Pick<DefinitionFacts, 'id' | 'shape'>;

export function* emitSchemas(nodes: Nodes, module: string, options: SchemaOptions): Files {
  const { model } = nodes.shapes;
  const definitions = SHAPES.flatMap((shape) => definitionsIn(model, module, shape).map(({ id }) => ({ id, shape })));
  yield [`schemas/${module}.js`, new SchemaModule(nodes, module, options).print(definitions)];
  yield [`schemas/${module}.d.ts`, declare(model, module, definitions)];
}

function declare(model: Model, module: string, definitions: Export[]): string {
  const imports = new Imports();
  const lines = definitions.map(({ id, shape }) => {
    const name = exportName(id, shape);
    const type = `${imports.of(`../../${sideOf(shape)}/${module}.js`)}.${typeName(id, shape)}`;
    const { declared, passed } = parametersOf(model, id);
    return `export type ${name}${declared} = ${type}${passed};\nexport declare const ${name}: ${imports.of('../nodes.js')}.ObjectSchema<${name}>;\n${otherNamesOf(model, id, (one) => exportName(one, shape))}`;
  });
  return `${HEADER}${imports.print('import type')}\n${lines.join('')}`;
}

class SchemaModule {
  readonly #imports = new Imports();
  readonly #nodes: Nodes;
  readonly #module: string;
  readonly #options: SchemaOptions;
  readonly #printer: Printer;
  /** The name of each scalar's node, by its code. Most fields are one of a few dozen. */
  readonly #scalars = new Map<string, string>();

  constructor(nodes: Nodes, module: string, options: SchemaOptions) {
    this.#nodes = nodes;
    this.#module = module;
    this.#options = options;
    const link = linkTo(options.runtime, this.#imports, 'schemas/group');
    this.#printer = new Printer((value) => (KIND in value ? this.#place(value as Node) : link(value)));
  }

  print(definitions: Export[]): string {
    const lines = definitions.map(({ id, shape }) => {
      const others = otherNamesOf(this.#nodes.shapes.model, id, (one) => exportName(one, shape));
      return `export const ${exportName(id, shape)} = /*#__PURE__*/ (() => ${this.#body(this.#nodes.of(id, shape))})();\n${others}`;
    });
    const scalars = [...this.#scalars].map(([code, name]) => `const ${name} = /*#__PURE__*/ (() => ${code})();\n`);
    const preamble = `import { defined, node, optional, placed } from "../nodes.js";\n${this.#imports.print('import')}`;
    return `${HEADER}${preamble}\n${scalars.join('')}${lines.join('')}`;
  }

  /** A node with the marks of its place. */
  #place(node: Node): string {
    let code = this.#exported(node) ?? this.#body(node);
    const facts = node[FACTS] && this.#printer.print(this.#options.facts?.(node[FACTS]) ?? node[FACTS]);
    if (facts) code = facts === '{}' ? `placed(${code})` : `placed(${code},${facts})`;
    if (OPTIONAL in node) code = `optional(${code})`;
    // The shared nodes are declared first, so none can hold a definition, as a branch might.
    const { allOf, anyOf, oneOf, not } = node[FACTS]?.keywords ?? {};
    if (!node.type || node.type === 'object' || node.type === 'array' || allOf || anyOf || oneOf || not) return code;
    if (!this.#scalars.has(code)) this.#scalars.set(code, `${node.type}${this.#scalars.size}`);
    return this.#scalars.get(code)!;
  }

  #exported({ [DEFINITION]: definition, properties }: Node): string | undefined {
    if (!definition) return undefined;
    const { id, shape } = definition;
    if (this.#nodes.shapes.model.get(id)!.hidden || this.#nodes.of(id, shape).properties !== properties)
      return undefined;
    return (
      (moduleOf(id) === this.#module ? '' : `${this.#imports.of(`../${moduleOf(id)}.js`)}.`) + exportName(id, shape)
    );
  }

  #body(node: Node): string {
    const { [DEFINITION]: definition, [KIND]: kind } = node;
    const code = `node("${kind}",${this.#printer.print(Object.fromEntries(Object.entries(node)))})`;
    return definition
      ? `defined(${code},${this.#printer.print(this.#options.definition?.(definition) ?? definition)})`
      : code;
  }
}
