/** Prints the input, Patch and output types, and the namespaces that hold all types. */

import { type Definition, definitionOf, type Field, nameOf, type Shape } from '../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../validators/model/shapes.js';
import { definitionHover, fieldHover } from './hover.js';
import {
  definitionsIn,
  exportName,
  type Files,
  HEADER,
  modulesOf,
  namespaceOf,
  otherNamesOf,
  propertyKey,
  typeName,
} from './layout.js';
import { parametersOf } from './parameters.js';
import { declareRoot } from './root.js';
import { emitStrict } from './strict/declarations.js';
import { TypePrinter } from './type-printer.js';

/** `helpers` is the text of types/helpers.d.ts, which the declarations take with them. */
export function* emitDeclarations(shapes: Shapes, helpers: string, minor: number): Files {
  const modules = modulesOf(shapes.model);
  yield ['helpers.d.ts', HEADER + helpers];
  yield ['index.d.ts', declareRoot(shapes.model)];
  yield* emitStrict(shapes, minor);
  for (const side of ['input', 'output'] as const) {
    for (const module of modules) yield [`${side}/${module}.d.ts`, new Declarations(shapes, module).print(side)];
  }
  for (const side of ['input', 'output', 'strict']) {
    const groups = [...new Set(modules.map((module) => module.split('/')[0]!))];
    yield [`${side}/index.d.ts`, namespaces(groups, '/index.js')];
    for (const group of groups) {
      const versions = modules
        .filter((module) => module.startsWith(`${group}/`))
        .map((module) => module.slice(group.length + 1));
      yield [`${side}/${group}/index.d.ts`, namespaces(versions, '.js')];
    }
  }
}

function namespaces(folders: string[], ending: string): string {
  return HEADER + folders.map((folder) => `export * as ${namespaceOf(folder)} from "./${folder}${ending}";\n`).join('');
}

const CONDITION = 'meta/v1.Condition';

class Declarations extends TypePrinter {
  print(side: 'input' | 'output'): string {
    const all = (shape: Shape): Shaped[] =>
      definitionsIn(this.shapes.model, this.module, shape)
        .map(({ id }) => id)
        .sort()
        .map((id) => this.shapes.of(id, shape));
    const declarations =
      side === 'input'
        ? [...all('input'), ...all('patch')].map((definition) => this.#declare(definition))
        : all('output').flatMap((definition) => [this.#declare(definition), this.#partialView(definition)]);
    return `${HEADER}${this.imports.print('import type')}\n${declarations.join('\n')}`;
  }

  #declare(definition: Shaped): string {
    const { id, shape, properties } = definition;
    const aliases = otherNamesOf(this.shapes.model, id, (one) => typeName(one, shape));
    if (this.#isCondition(id))
      return `export type ${typeName(id, shape)} = ${this.named(CONDITION, shape)};\n${aliases}`;
    const readonly = shape === 'output' ? 'readonly ' : '';
    const members = Object.entries(properties)
      .filter(([, { discarded }]) => !discarded)
      .map(([name, field]) => {
        const key = `${readonly}${propertyKey(name)}${field.presence === 'optional' ? '?' : ''}`;
        return `${fieldHover(field)}  ${key}: ${this.fieldType(field, definition)};\n`;
      });
    if (this.shapes.model.get(id)?.open) members.push(`  ${readonly}[key: string]: unknown;\n`);
    // An empty interface would take any value but null.
    else if (members.length === 0) members.push(`  ${readonly}[key: string]: ${readonly ? 'unknown' : 'never'};\n`);
    return `${definitionHover(definition)}export interface ${typeName(id, shape)}${parametersOf(this.shapes.model, id).declared} {\n${members.join('')}}\n${aliases}`;
  }

  /** Whether a CRD repeats the standard condition, so that code that handles conditions can be shared between kinds. */
  #isCondition(id: string): boolean {
    const [own, standard] = [definitionOf(this.shapes.model, id), this.shapes.model.get(CONDITION)];
    if (!own.custom || own.open || !standard) return false;
    const outline = ({ properties }: Definition): string =>
      String(
        Object.entries(properties)
          .map(([name, { type = 'string' }]) => `${name} ${type}`)
          .sort(),
      );
    const isWritten = ([name, { presence, nullable }]: [string, Field]): boolean =>
      !nullable && (name === 'observedGeneration' || presence === 'required');
    return outline(own) === outline(standard) && Object.entries(own.properties).every(isWritten);
  }

  #partialView({ id }: Shaped): string {
    const { declared, passed } = parametersOf(this.shapes.model, id);
    return `export type ${exportName(id, 'patch')}${declared} = ${this.helper('DeepPartial')}<${nameOf(id)}${passed}>;\n${otherNamesOf(this.shapes.model, id, (one) => exportName(one, 'patch'))}`;
  }
}
