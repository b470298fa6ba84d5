/** Prints the structure checks, as ajv's standalone code: a file for each module and shape. */
import standalone from 'ajv/dist/standalone/index.js';
import { createCompiler } from '../../validators/compile/compiler.js';
import { type Linker, Term } from '../../validators/compile/terms.js';
import type { Check } from '../../validators/core/run.js';
import { moduleOf, nameOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import type { Shapes } from '../../validators/model/shapes.js';
import { definitionsIn, type Files, HEADER, Imports, modulesOf } from './layout.js';

/** Where generated code finds a function or format of the run time. `from` is the folder of the importing file. */
export type Runtime = (value: object, from: string) => { specifier: string; name: string } | undefined;

const standaloneCode =
  typeof standalone === 'function' ? standalone : (standalone as typeof import('ajv/dist/standalone/index.js')).default;

export const checksPath = (module: string, shape: Shape): string => `checks/${shape}/${module}.js`;

/** The name under which a file sees something of the run time. */
export function linkTo(runtime: Runtime, imports: Imports, from: string): (value: object) => string | undefined {
  return (value) => {
    const home = runtime(value, from);
    return home && `${imports.of(home.specifier)}.${home.name}`;
  };
}

export function emitChecks(shapes: Shapes, runtime: Runtime): Files {
  const files: Files = new Map();
  for (const module of modulesOf(shapes)) {
    for (const shape of SHAPES) files.set(checksPath(module, shape), printChecks(shapes, module, shape, runtime));
  }
  return files;
}

function printChecks(shapes: Shapes, module: string, shape: Shape, runtime: Runtime): string {
  const imports = new Imports();
  /** What ajv has named the check of each definition so far. */
  const functions = new Map<string, string>();
  const linker: Linker = {
    prints: true,
    nameOf: linkTo(runtime, imports, `checks/${shape}/group`),
    checkOf(id, wanted) {
      const isOwn = moduleOf(id) === module && wanted === shape;
      const code = isOwn
        ? functions.get(id)!
        : `${imports.of(`../../../${checksPath(moduleOf(id), wanted)}`)}.check${nameOf(id)}`;
      return new Term<Check>((value) => value, code);
    },
  };
  const definitions = new Map(definitionsIn(shapes, module, shape).map((definition) => [definition.id, definition]));
  const compiler = createCompiler((id) => definitions.get(id)!, linker);
  for (const id of definitions.keys()) {
    const key = `check${nameOf(id)}`;
    functions.set(id, String(compiler.addSchema({ definition: id }, key).getSchema(key)!.source!.validateName));
  }
  const names = [...definitions.keys()].map((id) => `check${nameOf(id)}`);
  const code = standaloneCode(compiler, Object.fromEntries(names.map((name) => [name, name])));
  return `${HEADER}${imports.print('import')}${code}\n`;
}
