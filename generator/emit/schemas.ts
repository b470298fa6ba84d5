/** Prints the TypeBox schemas: real TypeBox nodes, shared by identity, whose `static` is the emitted type. */
import { moduleOf, referencesOf, type Schema, SHAPES } from '../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../validators/model/shapes.js';
import { sideOf, typeName } from './declarations.js';
import { type JsonSchema, objectSchema } from './json-schema.js';
import { definitionsIn, exportName, type Files, HEADER, Imports, modulesOf, propertyKey } from './layout.js';

export function emitSchemas(shapes: Shapes, minor: number): Files {
  const files: Files = new Map();
  for (const module of modulesOf(shapes)) {
    const definitions = SHAPES.flatMap((shape) => definitionsIn(shapes, module, shape));
    files.set(`schemas/${module}.js`, new SchemaModule(module, minor).print(definitions));
    files.set(`schemas/${module}.d.ts`, declare(module, definitions));
  }
  return files;
}

function declare(module: string, definitions: Shaped[]): string {
  const imports = new Imports();
  const typebox = imports.of('@sinclair/typebox');
  const lines = definitions.map(({ id, shape }) => {
    const name = exportName(id, shape);
    const type = `${imports.of(`../../${sideOf(shape)}/${module}.js`)}.${typeName(id, shape)}`;
    return `export type ${name} = ${type};\nexport declare const ${name}: ${typebox}.TUnsafe<${name}>;\n`;
  });
  return `${HEADER}${imports.print('import type')}\n${lines.join('')}`;
}

/** An item of a List: the kind's schema, with `apiVersion` and `kind` optional. */
const LISTED = `const listed = ({ properties: { apiVersion, kind, ...rest }, additionalProperties }) =>
  t.Object({ apiVersion: t.Optional(apiVersion), kind: t.Optional(kind), ...rest }, { additionalProperties });\n`;

class SchemaModule {
  readonly #imports = new Imports();
  readonly #module: string;
  readonly #minor: number;
  /**
   * The definitions that are or hold a recursive one. An `$id` may appear only once in a schema, so these are printed
   * as functions of the place in which they stand.
   */
  readonly #placed = new Set<string>();
  #places = 0;

  constructor(module: string, minor: number) {
    this.#module = module;
    this.#minor = minor;
  }

  print(definitions: Shaped[]): string {
    const body = definitions.map((definition) => this.#define(definition)).join('');
    const preamble = `import { Type as t } from "@sinclair/typebox";\n${this.#imports.print('import')}`;
    return `${HEADER}${preamble}\n${body.includes('listed(') ? LISTED : ''}${body}`;
  }

  #define(definition: Shaped): string {
    const { id, shape } = definition;
    const name = exportName(id, shape);
    const references = referencesOf(definition);
    const reference = (schema: Schema): JsonSchema => ({ code: this.#reference(schema, definition) });
    const object = typebox(objectSchema(definition, { minor: this.#minor, reference }));
    if (!references.some((other) => other === id || this.#placed.has(other))) {
      return `export const ${name} = /*#__PURE__*/ (() => ${object})();\n`;
    }
    this.#placed.add(id);
    const schema = references.includes(id) ? `t.Recursive((self) => ${object}, { $id })` : object;
    const place = JSON.stringify(`kubeshape.${this.#module.replace('/', '.')}.${name}`);
    return `const at${name} = ($id) => ${schema};\nexport const ${name} = /*#__PURE__*/ at${name}(${place});\n`;
  }

  #reference({ $ref = '', shape = 'input', listed }: Schema, owner: Shaped): string {
    if ($ref === owner.id && shape === owner.shape) return 'self';
    const [module, name] = [moduleOf($ref), exportName($ref, shape)];
    let code = module === this.#module ? name : `${this.#imports.of(`../${module}.js`)}.${name}`;
    if (this.#placed.has($ref)) code = `at${name}($id + ".${this.#places++}")`;
    return listed && !(owner.custom && shape === 'output') ? `listed(${code})` : code;
  }
}

/** The TypeBox calls that build a JSON Schema. */
function typebox(schema: JsonSchema): string {
  const { code, type, anyOf, items, properties = {}, required = [], additionalProperties, ...keywords } = schema;
  if (typeof code === 'string') return code;
  if (anyOf) return `t.Union([${anyOf.map(typebox).join(', ')}])`;
  if ('const' in schema) return `t.Literal(${JSON.stringify(schema.const)})`;
  const options = Object.entries(keywords).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  if (additionalProperties !== undefined) {
    options.push(`additionalProperties: ${typeof additionalProperties === 'object' && typebox(additionalProperties)}`);
  }
  const fields = Object.entries(properties).map(([name, field]) => {
    const key = name === '__proto__' ? '["__proto__"]' : propertyKey(name);
    return `\n  ${key}: ${required.includes(name) ? typebox(field) : `t.Optional(${typebox(field)})`},`;
  });
  const subject = items ? typebox(items) : type === 'object' && `{${fields.join('')}${fields.length > 0 ? '\n' : ''}}`;
  const builder = type ? type[0]!.toUpperCase() + type.slice(1) : 'Unknown';
  return `t.${builder}(${[subject, options.length > 0 && `{ ${options.join(', ')} }`].filter(Boolean).join(', ')})`;
}
