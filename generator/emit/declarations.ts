/** Prints the input, Patch and output types. */
import { type Field, moduleOf, nameOf, type Schema, type Shape } from '../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../validators/model/shapes.js';
import { definitionHover, fieldHover } from './hover.js';
import {
  definitionsIn,
  exportName,
  type Files,
  HEADER,
  Imports,
  modulesOf,
  namespaceOf,
  propertyKey,
  typeName,
} from './layout.js';
import { parametersOf } from './parameters.js';
import { declareRoot } from './root.js';

/** `helpers` is the text of types/helpers.d.ts, which the declarations take with them. */
export function emitDeclarations(shapes: Shapes, helpers: string): Files {
  const modules = modulesOf(shapes);
  const files: Files = new Map([
    ['helpers.d.ts', HEADER + helpers],
    ['index.d.ts', declareRoot(shapes.model)],
  ]);
  for (const side of ['input', 'output'] as const) {
    for (const module of modules) files.set(`${side}/${module}.d.ts`, new Declarations(shapes, module).print(side));
    const groups = [...new Set(modules.map((module) => module.split('/')[0]!))];
    files.set(`${side}/index.d.ts`, namespaces(groups, '/index.js'));
    for (const group of groups) {
      const versions = modules
        .filter((module) => module.startsWith(`${group}/`))
        .map((module) => module.slice(group.length + 1));
      files.set(`${side}/${group}/index.d.ts`, namespaces(versions, '.js'));
    }
  }
  return files;
}

function namespaces(folders: string[], ending: string): string {
  return HEADER + folders.map((folder) => `export * as ${namespaceOf(folder)} from "./${folder}${ending}";\n`).join('');
}

class Declarations {
  readonly #imports = new Imports();
  readonly #shapes: Shapes;
  readonly #module: string;

  constructor(shapes: Shapes, module: string) {
    this.#shapes = shapes;
    this.#module = module;
  }

  print(side: 'input' | 'output'): string {
    const all = (shape: Shape): Shaped[] =>
      definitionsIn(this.#shapes, this.#module, shape).sort((a, b) => (a.id < b.id ? -1 : 1));
    const declarations =
      side === 'input'
        ? [...all('input'), ...all('patch')].map((definition) => this.#declare(definition))
        : all('output').flatMap((definition) => [this.#declare(definition), this.#partialView(definition)]);
    return `${HEADER}${this.#imports.print('import type')}\n${declarations.join('\n')}`;
  }

  #declare(definition: Shaped): string {
    const { id, shape, properties } = definition;
    const readonly = shape === 'output' ? 'readonly ' : '';
    const members = Object.entries(properties)
      .filter(([, { discarded }]) => !discarded)
      .map(([name, field]) => {
        const key = `${readonly}${propertyKey(name)}${field.presence === 'optional' ? '?' : ''}`;
        return `${fieldHover(field)}  ${key}: ${this.#fieldType(field, definition)};\n`;
      });
    if (this.#shapes.model.get(id)?.open) members.push(`  ${readonly}[key: string]: unknown;\n`);
    // An empty interface would take any value but null.
    else if (members.length === 0) members.push(`  ${readonly}[key: string]: ${readonly ? 'unknown' : 'never'};\n`);
    return `${definitionHover(definition)}export interface ${typeName(id, shape)}${parametersOf(this.#shapes.model, id).declared} {\n${members.join('')}}\n`;
  }

  #partialView({ id }: Shaped): string {
    const { declared, passed } = parametersOf(this.#shapes.model, id);
    return `export type ${exportName(id, 'patch')}${declared} = ${this.#helper('DeepPartial')}<${nameOf(id)}${passed}>;\n`;
  }

  #helper(name: string): string {
    return `${this.#imports.of('../../helpers.js')}.${name}`;
  }

  #fieldType(field: Field, owner: Shaped): string {
    if (!field.generic) return this.#type(field, owner);
    return `${field.items ? `${owner.shape === 'output' ? 'readonly ' : ''}T[]` : 'T'}${field.nullable ? ' | null' : ''}`;
  }

  #type(schema: Schema, owner: Shaped): string {
    const alternatives = this.#alternatives(schema, owner);
    return [...alternatives, ...(schema.nullable && alternatives[0] !== 'unknown' ? ['null'] : [])].join(' | ');
  }

  #alternatives(schema: Schema, owner: Shaped): string[] {
    const { type, format, items, additionalProperties: values, anyOf } = schema;
    const readonly = owner.shape === 'output' ? 'readonly ' : '';
    if (schema.$ref) return [this.#reference(schema)];
    if (anyOf) return anyOf.map((member) => this.#type(member, owner));
    if (values) return [`{ ${readonly}[key: string]: ${this.#type(values, owner)} }`];
    if (items) {
      const item = this.#type(items, owner);
      return [`${readonly}${/^[\w.<>[\]]+$/.test(item) ? item : `(${item})`}[]`];
    }
    if (format && !type && !schema.enum) return [this.#helper(format === 'quantity' ? 'Quantity' : 'IntOrString')];
    const primitives = type ? [type === 'integer' ? 'number' : type] : format ? ['string', 'number'] : ['unknown'];
    const literals = schema.enum?.map((value) => JSON.stringify(value));
    if (!literals || (schema.open && primitives[0] === 'unknown')) return primitives;
    // Without the `& {}`, TypeScript would fold the literals into the primitive, and an editor would not offer them.
    return schema.open ? [...literals, ...primitives.map((primitive) => `(${primitive} & {})`)] : literals;
  }

  #reference({ $ref = '', shape = 'input', listed }: Schema): string {
    const module = moduleOf($ref);
    const name = typeName($ref, shape) + parametersOf(this.#shapes.model, $ref).passed;
    const type = module === this.#module ? name : `${this.#imports.of(`../${module}.js`)}.${name}`;
    if (!listed) return type;
    return `${this.#helper(shape === 'output' ? 'ListedOutput' : 'Listed')}<${type}>`;
  }
}
