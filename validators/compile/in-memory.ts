import type { Check } from '../core/run.js';
import type { Shape } from '../model/schema.js';
import type { Shapes } from '../model/shapes.js';
import { createCompiler } from './compiler.js';
import { type Linker, Term } from './terms.js';

/** Compiles the checks of a model as they are first asked for. */
export function compileOnDemand(shapes: Shapes): (id: string, shape: Shape) => Check {
  const compiled = new Map<string, Check>();
  const linker: Linker = {
    prints: false,
    nameOf: (value) => (typeof value === 'function' || 'expected' in value ? '' : undefined),
    checkOf: (id, shape) => new Term(checkOf(id, shape), ''),
  };
  const compiler = createCompiler((key) => shapes.of(...(JSON.parse(key) as [string, Shape])), linker);

  function checkOf(id: string, shape: Shape): Check {
    const key = JSON.stringify([id, shape]);
    if (!compiled.has(key)) compiled.set(key, compiler.compile({ definition: key }) as Check);
    return compiled.get(key)!;
  }
  return checkOf;
}
