/** Prints the strict types: each input type, narrowed by all of the server's rules that a type can state. */

import type { Choice } from '../../../validators/checks/choices.js';
import { covers, type When } from '../../../validators/core/limits.js';
import {
  type Definition,
  definitionOf,
  type Field,
  moduleOf,
  nameOf,
  partsOf,
  type Schema,
  type Shape,
} from '../../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../../validators/model/shapes.js';
import { entriesNamed } from '../../model/choices.js';
import { definitionHover } from '../hover.js';
import { definitionsIn, type Files, HEADER, modulesOf, otherNamesOf, propertyKey } from '../layout.js';
import { parametersOf } from '../parameters.js';
import { TypePrinter } from '../type-printer.js';
import { customVariants } from './custom.js';
import {
  independent,
  type Term,
  type Variant,
  type Variants,
  valuesOf,
  variantsOf,
  withTagsJoined,
} from './variants.js';

/** `minor` is the release whose rules they state. A rule that a feature gate lifts is left to the validator. */
export function* emitStrict(shapes: Shapes, minor: number): Files {
  const strictness = new Strictness(shapes, minor);
  for (const module of modulesOf(shapes.model))
    yield [`strict/${module}.d.ts`, new StrictModule(strictness, module).print()];
}

/** The pattern that controller-gen gives a quantity. */
const QUANTITY_PATTERN = /\[KMGTPE\]i/;

class Strictness {
  readonly shapes: Shapes;
  readonly #minor: number;
  readonly #unions = new Map<string, Variants[]>();
  readonly #isStrict = new Map<string, boolean>();

  constructor(shapes: Shapes, minor: number) {
    this.shapes = shapes;
    this.#minor = minor;
  }

  binds(when: When): boolean {
    return covers(when, this.#minor) && !when.with && !when.without;
  }

  unionsOf(definition: Definition): Variants[] {
    if (!this.#unions.has(definition.id)) {
      const choices = (definition.choices ?? []).filter((choice) => this.binds(choice) && !choice.atRunTimeOnly);
      const unions = [...choices.map((choice) => variantsOf(definition, choice)), ...customVariants(definition)];
      this.#unions.set(definition.id, independent(unions));
    }
    return this.#unions.get(definition.id)!;
  }

  /** The forms of a string, or of a map's keys. */
  formsOf({ limits = [] }: Schema, of: 'format' | 'keys'): readonly string[] | undefined {
    return limits.find((one) => this.binds(one) && one[of]?.forms)?.[of]?.forms;
  }

  isQuantity({ format, keywords }: Schema): boolean {
    return format === 'quantity' || (format === 'int64-or-string' && QUANTITY_PATTERN.test(keywords?.pattern ?? ''));
  }

  narrows(field: Schema): boolean {
    return partsOf(field).some(
      (part) =>
        this.isQuantity(part) ||
        !!(this.formsOf(part, 'format') ?? this.formsOf(part, 'keys')) ||
        (!!part.$ref && this.isStrict(part.$ref)),
    );
  }

  /** Whether a type is narrower than the input type of its name. */
  isStrict(id: string): boolean {
    if (!this.#isStrict.has(id)) {
      // A type within itself adds nothing.
      this.#isStrict.set(id, false);
      const definition = definitionOf(this.shapes.model, id);
      const fields = Object.values(definition.properties).filter(({ discarded }) => !discarded);
      const isNarrowed =
        needsName(definition) || this.unionsOf(definition).length > 0 || fields.some((field) => this.narrows(field));
      this.#isStrict.set(id, isNarrowed && !definition.hidden);
    }
    return this.#isStrict.get(id)!;
  }
}

const needsName = ({ kind }: Definition): boolean => !!kind?.name && !kind.namesItself;

/** `*` stands for any text, and `#` for a number. */
function formType(form: string): string {
  if (form === '*') return 'string';
  return /[*#]/.test(form)
    ? `\`${form.replaceAll('*', '${string}').replaceAll('#', '${number}')}\``
    : JSON.stringify(form);
}

class StrictModule extends TypePrinter {
  readonly #strictness: Strictness;

  constructor(strictness: Strictness, module: string) {
    super(strictness.shapes, module);
    this.#strictness = strictness;
  }

  /** The types that need no narrowing are those of the input. The others inherit their fields' hover text from it. */
  print(): string {
    const narrowed = definitionsIn(this.shapes.model, this.module, 'input').filter(({ id }) =>
      this.#strictness.isStrict(id),
    );
    const declarations = narrowed.map(
      ({ id }) => this.#declare(this.shapes.of(id, 'input')) + otherNamesOf(this.shapes.model, id, nameOf),
    );
    const inherited = `export * from "../../input/${this.module}.js";\n`;
    return `${HEADER}${this.imports.print('import type')}${inherited}\n${declarations.join('\n')}`;
  }

  #declare(definition: Shaped): string {
    const { id, properties } = definition;
    const all = this.#strictness.unionsOf(definition);
    const always: Variant = all[0]?.length === 1 ? all[0][0]! : new Map();
    const members = Object.entries(properties).flatMap(([name, field]) => {
      const isNamed = name === 'metadata' && needsName(definition);
      if (field.discarded || !(isNamed || always.has(name) || this.#strictness.narrows(field))) return [];
      const member = this.#member(definition, name, always.get(name));
      return `  ${isNamed ? `${member} & ${this.helper('Named')}` : member};\n`;
    });
    const { declared, passed } = parametersOf(this.shapes.model, id);
    const body = `extends ${this.#inInput(id)}${passed} {\n${members.join('')}}\n`;
    const unions = all.filter(([first]) => first !== always).map((union) => this.#union(definition, union));
    const [name, hover] = [nameOf(id), definitionHover(definition)];
    if (unions.length === 0) return `${hover}export interface ${name}${declared} ${body}`;
    const alias = (fields: string): string =>
      `${hover}export type ${name}${declared} = ${[fields + passed, ...unions].join(' & ')};\n`;
    if (members.length === 0) return alias(this.#inInput(id));
    return `${alias(`${name}.Fields`)}export declare namespace ${name} {\ninterface Fields${declared} ${body}}\n`;
  }

  #inInput(id: string): string {
    return `${this.imports.of(`../../input/${moduleOf(id)}.js`)}.${nameOf(id)}`;
  }

  #union(owner: Shaped, union: Variants): string {
    const objectType = (variant: Variant): string =>
      `{ ${[...variant].map(([name, term]) => this.#member(owner, name, term)).join('; ')} }`;
    // Of variants that fit a value equally well, an error speaks of the last, which had better ask for the least.
    const needs = (variant: Variant): number => [...variant.values()].filter(({ mayBeUnset }) => !mayBeUnset).length;
    const sorted = [...withTagsJoined(union), ...union.toSorted((a, b) => needs(b) - needs(a))];
    return union.length === 1
      ? objectType(union[0]!)
      : `(${sorted.map((one) => `\n  | ${objectType(one)}`).join('')}\n)`;
  }

  #member(owner: Shaped, name: string, term?: Term): string {
    const field = owner.properties[name]!;
    const isOptional = field.presence === 'optional' && (term?.mayBeUnset ?? true);
    const key = `${propertyKey(name)}${isOptional ? '?' : ''}`;
    if (!term?.values)
      return `${key}: ${term?.inner.length ? this.#refined(field, term.inner, owner) : this.fieldType(field, owner)}`;
    const literals = term.values.map((value) => JSON.stringify(value));
    return `${key}: ${[...literals, ...(isOptional ? zerosOf(field) : [])].join(' | ') || 'never'}`;
  }

  /** The type of a field, with what its owner asks of the object in it. */
  #refined(field: Field, choices: readonly Choice[], owner: Shaped): string {
    const held = field.items ?? field;
    const subject: Shaped = held.$ref
      ? this.shapes.of(held.$ref, 'input')
      : { ...owner, properties: entriesNamed(field, choices[0]!) };
    const unions = independent(choices.map((choice) => variantsOf(subject, choice)));
    // An error names the first part that a value does not fit.
    const type = [...unions.map((union) => this.#union(subject, union)), this.type(held, owner)].join(' & ');
    return field.items ? `(${type})[]` : type;
  }

  protected override named(id: string, shape: Shape): string {
    return this.#strictness.isStrict(id)
      ? super.named(id, shape)
      : this.#inInput(id) + parametersOf(this.shapes.model, id).passed;
  }

  protected override alternatives(schema: Schema, owner: Shaped): string[] {
    if (this.#strictness.isQuantity(schema)) return [this.helper('StrictQuantity')];
    const [forms, keys] = [this.#strictness.formsOf(schema, 'format'), this.#strictness.formsOf(schema, 'keys')];
    if (forms) return [...(schema.type ? [] : ['number']), ...forms.map(formType)];
    if (!keys) return super.alternatives(schema, owner);
    const value = this.type(schema.additionalProperties!, owner);
    const entries = keys.map(formType).map((key) => `${key.startsWith('"') ? `${key}?` : `[name: ${key}]`}: ${value}`);
    return [`{ ${entries.join('; ')} }`];
  }
}

/** What a field may hold though it is not set. */
function zerosOf(field: Field): string[] {
  if (!field.zeroIsUnset || field.$ref || (field.type === 'string' && valuesOf(field))) return [];
  const zeros = {
    string: '""',
    boolean: 'false',
    integer: '0',
    number: '0',
    array: '[]',
    object: '{ [key: string]: never }',
  };
  return field.type ? [zeros[field.type]] : [];
}
