/** Prints each module's validators, which tie a kind's facts, or a part's name, to its checks. */
import { alone, statusPatch } from '../../validators/checks/index.js';
import { holding } from '../../validators/core/holder.js';
import { inputValidator, outputValidator, patchValidator } from '../../validators/core/kind.js';
import type { KindFacts } from '../../validators/core/kind-facts.js';
import type { Check } from '../../validators/core/run.js';
import { partValidator } from '../../validators/core/validator.js';
import {
  type Definition,
  type Kind,
  type Model,
  moduleOf,
  nameOf,
  SHAPES,
  type Shape,
} from '../../validators/model/schema.js';
import { checkName, checksPath } from './checks.js';
import { linkTo, Printer, type Runtime } from './code.js';
import { definitionsIn, exportName, type Files, HEADER, Imports, modulesOf } from './layout.js';
import { placesOfObjects } from './parameters.js';
import { declareValidators, statusOf } from './validator-types.js';

const FACTORIES = { input: inputValidator, patch: patchValidator, output: outputValidator };

/** The part of a kind that its validators need. */
export function factsOf({ name: _name, namesItself: _namesItself, hasStatus: _hasStatus, ...facts }: Kind): KindFacts {
  return facts;
}

/** `interfaces` is where the declarations find the interfaces of validators. */
export function* emitValidators(model: Model, runtime: Runtime, interfaces: string): Files {
  for (const module of modulesOf(model)) {
    const definitions = definitionsIn(model, module, 'input');
    yield [`validators/${module}.js`, printValidators(model, definitions, runtime)];
    yield [`validators/${module}.d.ts`, declareValidators(model, definitions, interfaces)];
  }
}

function printValidators(model: Model, definitions: Definition[], runtime: Runtime): string {
  const imports = new Imports();
  const printer = new Printer(linkTo(runtime, imports, 'validators/group'));
  const { make, print } = printer;
  const checkOf = (id: string, shape: Shape): Check =>
    printer.standIn(`${imports.of(`../../${checksPath(moduleOf(id), shape)}`)}.${checkName(id)}`);

  const lines = definitions.flatMap((definition) => {
    const { id, kind, alone: rules } = definition;
    if (!kind) {
      const check = rules ? make(alone, checkOf(id, 'input'), rules) : checkOf(id, 'input');
      return `export const ${nameOf(id)} = ${print(make(partValidator, nameOf(id), check))};\n`;
    }
    const { introduced: _introduced, replacement: _replacement, ...facts } = factsOf(kind);
    const status = statusOf(definition);
    const ofStatus =
      status?.$ref && make(statusPatch, kind.apiVersion, checkOf(id, 'input'), checkOf(status.$ref, 'patch'));
    const places = placesOfObjects(model, id);
    const validators = SHAPES.map((shape) => {
      const args = [
        `facts${nameOf(id)}`,
        print(checkOf(id, shape)),
        ...(ofStatus && shape === 'input' ? ['undefined', print(ofStatus)] : []),
      ];
      const plain = `/*#__PURE__*/ ${print(FACTORIES[shape])}(${args.join(', ')})`;
      const code = places.length > 0 ? `/*#__PURE__*/ ${print(holding)}(${plain}, ${print(places)})` : plain;
      return `export const ${exportName(id, shape)} = ${code};\n`;
    });
    return [`const facts${nameOf(id)} = ${print(facts)};\n`, ...validators];
  });
  return `${HEADER}${imports.print('import')}\n${lines.join('')}`;
}
