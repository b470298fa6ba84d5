/** Prints the TypeScript type of a value, for one file of declarations. */
import { type Field, moduleOf, type Schema, type Shape } from '../../validators/model/schema.js';
import { type Shaped, Shapes } from '../../validators/model/shapes.js';
import { Imports, typeName } from './layout.js';
import { parametersOf } from './parameters.js';

export class TypePrinter {
  protected readonly imports = new Imports();
  protected readonly shapes: Shapes;
  protected readonly module: string;

  constructor(shapes: Shapes, module: string) {
    this.shapes = shapes;
    this.module = module;
  }

  protected helper(name: string): string {
    return `${this.imports.of('../../helpers.js')}.${name}`;
  }

  protected fieldType(field: Field, owner: Shaped): string {
    if (!field.generic) return this.type(field, owner);
    return `${field.items ? `${owner.shape === 'output' ? 'readonly ' : ''}T[]` : 'T'}${field.nullable ? ' | null' : ''}`;
  }

  protected type(schema: Schema, owner: Shaped): string {
    const alternatives = this.alternatives(schema, owner);
    return [...alternatives, ...(schema.nullable && alternatives[0] !== 'unknown' ? ['null'] : [])].join(' | ');
  }

  protected alternatives(schema: Schema, owner: Shaped): string[] {
    const { type, format, items, additionalProperties: values, anyOf } = schema;
    const readonly = owner.shape === 'output' ? 'readonly ' : '';
    if (schema.$ref) return [this.#reference(schema)];
    if (anyOf) return anyOf.map((member) => this.type(member, owner));
    if (values) return [`{ ${readonly}[key: string]: ${this.type(values, owner)} }`];
    if (items) {
      const item = this.type(items, owner);
      return [`${readonly}${/^[\w.<>[\]]+$/.test(item) ? item : `(${item})`}[]`];
    }
    if (format && !type && !schema.enum) return [this.helper(format === 'quantity' ? 'Quantity' : 'IntOrString')];
    const primitives = type ? [type === 'integer' ? 'number' : type] : format ? ['string', 'number'] : ['unknown'];
    const literals = schema.enum?.map((value) => JSON.stringify(value));
    if (!literals || (schema.open && primitives[0] === 'unknown')) return primitives;
    // Without the `& {}`, TypeScript would fold the literals into the primitive, and an editor would not offer them.
    return schema.open ? [...literals, ...primitives.map((primitive) => `(${primitive} & {})`)] : literals;
  }

  protected named(id: string, shape: Shape): string {
    const name = typeName(id, shape) + parametersOf(this.shapes.model, id).passed;
    return moduleOf(id) === this.module ? name : `${this.imports.of(`../${moduleOf(id)}.js`)}.${name}`;
  }

  #reference({ $ref = '', shape = 'input', listed }: Schema): string {
    const type = this.named($ref, shape);
    return listed ? `${this.helper(shape === 'output' ? 'ListedOutput' : 'Listed')}<${type}>` : type;
  }
}
