/** Prints the strict types: the input and Patch types, narrowed by the server's rules that a type states well. */
import { pascalCase } from '../../../validators/model/crd.js';
import { type Field, moduleOf, type Schema, type Shape } from '../../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../../validators/model/shapes.js';
import { definitionHover, fieldHover } from '../hover.js';
import { definitionsIn, type Files, HEADER, modulesOf, otherNamesOf, propertyKey, typeName } from '../layout.js';
import { parametersOf } from '../parameters.js';
import { TypePrinter } from '../type-printer.js';
import { OTHER, valuesOf } from './table.js';
import { isQuantity, type StrictType, StrictTypes } from './types.js';
import { type Term, type Terms, tagAgainst, type Union } from './unions.js';

/** `minor` is the release whose rules they state. */
export function* emitStrict(shapes: Shapes, minor: number): Files {
  const types = new StrictTypes(shapes, minor);
  for (const module of modulesOf(shapes.model))
    yield [`strict/${module}.d.ts`, new StrictModule(types, module).print()];
}

/** No literal names this many alternatives, so a member that requires them all needs no `Merged` key. */
const MANY_ALTERNATIVES = 4;

class StrictModule extends TypePrinter {
  readonly #types: StrictTypes;

  constructor(types: StrictTypes, module: string) {
    super(types.shapes, module);
    this.#types = types;
  }

  /** The types that need no narrowing are those of the input. */
  print(): string {
    const { model } = this.shapes;
    const own = (['input', 'patch'] as const).flatMap((shape) =>
      definitionsIn(model, this.module, shape).flatMap(({ id }) => {
        const type = this.#types.of(id, shape);
        return type ? this.#declare(type) + otherNamesOf(model, id, (one) => typeName(one, shape)) : [];
      }),
    );
    const derived = this.#types.derivedIn(this.module).map((type) => this.#declare(type));
    const inherited = `export * from "../../input/${this.module}.js";\n`;
    return `${HEADER}${this.imports.print('import type')}${inherited}\n${[...own, ...derived].join('\n')}`;
  }

  #declare(type: StrictType): string {
    const { union } = type;
    if (type.checksLiteralsOnly) return this.#forLiterals(type, union.always);
    if (union.members.length > 1) return this.#union(type, union);
    const { declared, passed } = parametersOf(this.shapes.model, type.base);
    const head = `export interface ${typeName(type.id, type.shape)}${declared} extends ${this.#inInput(type.base, type.shape)}${passed}`;
    return `${definitionHover(type)}${head} ${this.#body(type, restated(type), union.always)}`;
  }

  /** The compiler checks a literal's fields against the members that have them. Any other value fits the member that has not. */
  #forLiterals(type: StrictType, terms: Terms): string {
    const base = typeName(type.base, type.shape);
    const allowed = [...terms.keys()].filter((name) => terms.get(name) !== 'absent');
    return this.#alias(
      type,
      [`Any${base}`, `${base}Literal`],
      [
        `interface Any${base} extends ${this.#without(this.named(type.base, type.shape), [...terms.keys()])} {}\n`,
        `interface ${base}Literal extends Any${base} ${this.#body(type, allowed, terms)}`,
      ],
    );
  }

  /**
   * An editor shows a field's description only if all the members that fit a literal have the same declaration of
   * it. So each field that members require, and each value of a tag, is declared once in an interface of its own.
   * Those extend nothing, since the compiler may copy the fields of one that does for each member.
   */
  #union(type: StrictType, union: Union): string {
    const { always, members, tags, merged } = union;
    const declarations = new Map<string, string>();
    const declare = (wanted: string, rest: string): string => {
      let name = wanted;
      for (let n = 2; (declarations.get(name) ?? rest) !== rest; n++) name = `${wanted}${n}`;
      declarations.set(name, rest);
      return name;
    };
    const apart = [...members[0]!.keys()].filter((name) => members.some((terms) => isDemand(terms.get(name)!)));
    const declareAbsence = (name: string, tag?: string): string => {
      const field = type.properties[name]!;
      if (!tag || !field.$ref || this.#types.isUnion(field))
        return this.#absence(type, name, tag && `with this ${tag}`);
      // This says what `Forbidden` does, and its error is a line shorter.
      const parts = `extends ${this.fieldType(field, type)}, ${this.helper('Merged')} {}\n`;
      return `${propertyKey(name)}?: ${declare(`ForbiddenWithThis${pascalCase(tag)}`, parts)};`;
    };
    const declareMember = (wanted: string, terms: Terms, key: string[]): string => {
      const shared = apart
        .filter((name) => terms.get(name) !== 'absent')
        .map((name) =>
          declare(`Has${pascalCase(name)}`, `{\n${this.#member(type, name, terms.get(name), !!merged)}}\n`),
        );
      const absent = [...terms.keys()]
        .filter((name) => terms.get(name) === 'absent')
        .map((name) => declareAbsence(name, tagAgainst(union, terms, name)));
      return declare(wanted, `extends ${['Fields', ...shared, ...key].join(', ')} { ${absent.join(' ')} }\n`);
    };

    const needsKey = !!merged && [...merged.values()].filter(isDemand).length < MANY_ALTERNATIVES;
    const key = (helper: string): string[] => (needsKey ? [this.helper(helper)] : []);
    const own = restated(type).filter((name) => !apart.includes(name));
    const inherited = this.#without(this.#inInput(type.base, type.shape), [...apart, ...own]);
    const narrowed = own.length > 0 ? [declare('Narrowed', this.#body(type, own, always))] : [];
    declare('Fields', `extends ${[inherited, ...narrowed].join(', ')} {}\n`);
    const names = [
      ...members.map((terms) => declareMember(nameOfMember(terms, tags), terms, key('Mergeable'))),
      ...(merged ? [declareMember('Merged', merged, key('Merged'))] : []),
    ];
    return this.#alias(
      type,
      names,
      [...declarations].map(([name, rest]) => `interface ${name} ${rest}`),
    );
  }

  /**
   * A field that a tag forbids says so, since an error that ends in "not assignable to type 'undefined'" explains
   * nothing. Otherwise its absence is what tells members apart, which takes `never` or a single value.
   */
  #absence(owner: Shaped, name: string, reason?: string): string {
    const field = owner.properties[name]!;
    const zero = reason || (field.type !== 'array' && field.type !== 'object') ? zerosOf(field)[0] : undefined;
    const forbidden =
      reason && `${this.helper('Forbidden')}<${JSON.stringify(reason)}, ${this.fieldType(field, owner)}>`;
    return `${propertyKey(name)}?: ${zero ?? forbidden ?? 'never'};`;
  }

  /** The rule is the default of a type parameter, so that the compiler prints it wherever it names the type. */
  #alias(type: StrictType, members: string[], declarations: string[]): string {
    const name = typeName(type.id, type.shape);
    const union = [...members.map((member) => `${name}.${member}`), `${this.helper('Stated')}<Rule>`].join(' | ');
    const alias = `export type ${name}<Rule = ${JSON.stringify(type.says)}> = ${union};\n`;
    return `${definitionHover(type)}${alias}export declare namespace ${name} {\n${declarations.join('')}}\n`;
  }

  #body(type: StrictType, names: string[], terms: Terms): string {
    return `{\n${names.map((name) => this.#member(type, name, terms.get(name))).join('')}}\n`;
  }

  #member(owner: Shaped, name: string, term: Term = 'optional', mayBeUndefined = false): string {
    const field = owner.properties[name]!;
    if (term === 'absent') return `  ${this.#absence(owner, name, 'here')}\n`;
    const isOptional = term === 'optional' ? field.presence === 'optional' : term !== 'present' && term.includes(null);
    const listed = typeof term === 'object' && !term.includes(OTHER);
    const types = listed
      ? [
          ...term.filter((value) => value !== null).map((value) => JSON.stringify(value)),
          ...(isOptional ? zerosOf(field) : []),
        ]
      : [this.fieldType(field, owner), ...(mayBeUndefined && term === 'present' ? [this.helper('Unset')] : [])];
    return `${fieldHover(field)}  ${propertyKey(name)}${isOptional ? '?' : ''}: ${types.join(' | ') || 'never'};\n`;
  }

  #without(type: string, names: string[]): string {
    return names.length > 0
      ? `${this.helper('Without')}<${type}, ${names.map((name) => JSON.stringify(name)).join(' | ')}>`
      : type;
  }

  #inInput(id: string, shape: Shape): string {
    return `${this.imports.of(`../../input/${moduleOf(id)}.js`)}.${typeName(id, shape)}`;
  }

  protected override named(id: string, shape: Shape): string {
    return this.#types.of(id, shape)
      ? super.named(id, shape)
      : this.#inInput(id, shape) + parametersOf(this.shapes.model, id).passed;
  }

  protected override alternatives(schema: Schema, owner: Shaped): string[] {
    if (isQuantity(schema)) return [this.helper('StrictQuantity')];
    const [forms, keys] = [this.#types.formsOf(schema, 'format'), this.#types.formsOf(schema, 'keys')];
    if (forms) return [...(schema.type ? [] : ['number']), ...forms.map(formType)];
    // Programs take the amounts of resources from their settings, as plain text.
    if (keys)
      return [`{\n${keys.map((key) => this.#entry(formType(key), false, this.helper('Quantity'))).join('')}  }`];
    const required = schema.custom ? undefined : schema.keywords?.required;
    if (!required) return super.alternatives(schema, owner);
    const value = this.type(schema.additionalProperties!, owner);
    return [`{\n${[...required.map(formType), 'string'].map((key) => this.#entry(key, true, value)).join('')}  }`];
  }

  #entry(key: string, isRequired: boolean, value: string): string {
    const hover = '/** The amount of this resource, such as `2`, `"500m"` or `"1Gi"`. */';
    return `    ${hover}\n    ${key.startsWith('"') ? key + (isRequired ? '' : '?') : `[name: ${key}]`}: ${value};\n`;
  }
}

const isDemand = (term: Term): boolean => term !== 'absent' && term !== 'optional';

/** The fields of which a type says more than its input type, whichever member a value is of. */
const restated = ({ properties, narrowed, union }: StrictType): string[] =>
  Object.keys(properties).filter(
    (name) => narrowed.includes(name) || (union.always.get(name) ?? 'optional') !== 'optional',
  );

/** `WhenRecreate` or `WithExec`. An error names the member that comes closest. */
function nameOfMember(terms: Terms, tags: string[]): string {
  const values = tags.flatMap((tag) => [terms.get(tag)].flat().find((value) => typeof value !== 'symbol') ?? []);
  if (tags.length > 0) return `When${pascalCase(values.join(' '))}`;
  return `With${pascalCase([...terms.keys()].find((name) => terms.get(name) !== 'absent') ?? 'none')}`;
}

const ZEROS = {
  string: '""',
  boolean: 'false',
  integer: '0',
  number: '0',
  array: '[]',
  object: '{ [key: string]: never }',
};

/** What a field may hold though it is not set. */
function zerosOf(field: Field): string[] {
  const hasNone = !field.zeroIsUnset || field.$ref || (field.type === 'string' && valuesOf(field));
  return hasNone || !field.type ? [] : [ZEROS[field.type]];
}

/** `*` stands for any text, and `#` for a number. */
function formType(form: string): string {
  if (form === '*') return 'string';
  return /[*#]/.test(form)
    ? `\`${form.replaceAll('*', '${string}').replaceAll('#', '${number}')}\``
    : JSON.stringify(form);
}
