/** Prints each module's validators, which tie a kind's facts to its checks. */

import { inputValidator, outputValidator, patchValidator } from '../../validators/core/kind.js';
import type { KindFacts } from '../../validators/core/kind-facts.js';
import { type Kind, nameOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import type { Shapes } from '../../validators/model/shapes.js';
import { checksPath, linkTo, type Runtime } from './checks.js';
import { sideOf, typeName } from './declarations.js';
import { definitionHover } from './hover.js';
import { definitionsIn, exportName, type Files, HEADER, Imports, modulesOf } from './layout.js';

const FACTORIES = { input: inputValidator, patch: patchValidator, output: outputValidator };
const INTERFACES = { input: 'InputValidator', patch: 'PatchValidator', output: 'Validator' };

export interface ValidatorOptions {
  runtime: Runtime;
  /** Where the declarations find the interfaces of validators. */
  interfaces: string;
  /** The release to judge by when the caller names none. */
  pinned?: number | undefined;
  /** The code of a kind's check, given that of its compiled structure check. */
  refine?(check: string, id: string, shape: Shape, imports: Imports): string;
}

/** The part of a kind that its validators need. */
export function factsOf({
  name: _name,
  namespaced: _namespaced,
  namesItself: _namesItself,
  ...facts
}: Kind): KindFacts {
  return facts;
}

export function emitValidators(shapes: Shapes, options: ValidatorOptions): Files {
  const files: Files = new Map();
  for (const module of modulesOf(shapes)) {
    const [values, types] = [new Imports(), new Imports()];
    const link = linkTo(options.runtime, values, 'validators/group');
    let [code, declarations] = ['', ''];
    for (const definition of definitionsIn(shapes, module, 'input')) {
      const { id, kind } = definition;
      if (!kind) continue;
      const { introduced: _introduced, replacement: _replacement, ...facts } = factsOf(kind);
      const typeIn = (shape: Shape): string =>
        `${types.of(`../../${sideOf(shape)}/${module}.js`)}.${typeName(id, shape)}`;
      code += `const facts${nameOf(id)} = ${JSON.stringify(facts)};\n`;
      for (const shape of SHAPES) {
        const name = exportName(id, shape);
        const structure = `${values.of(`../../${checksPath(module, shape)}`)}.check${nameOf(id)}`;
        const args = [
          `facts${nameOf(id)}`,
          options.refine?.(structure, id, shape, values) ?? structure,
          options.pinned,
        ];
        code += `export const ${name} = /*#__PURE__*/ ${link(FACTORIES[shape])}(${args.filter(Boolean).join(', ')});\n`;
        const parameters = shape === 'input' ? `${name}, ${typeIn('output')}` : name;
        declarations += `export type ${name} = ${typeIn(shape)};\n${definitionHover(definition)}`;
        declarations += `export declare const ${name}: ${types.of(options.interfaces)}.${INTERFACES[shape]}<${parameters}>;\n`;
      }
    }
    if (code === '') continue;
    files.set(`validators/${module}.js`, `${HEADER}${values.print('import')}\n${code}`);
    files.set(`validators/${module}.d.ts`, `${HEADER}${types.print('import type')}\n${declarations}`);
  }
  return files;
}
