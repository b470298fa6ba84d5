import { linkerWith } from '../api/custom-resource/linker.js';
import type { Plan } from '../checks/index.js';
import type { Check } from '../core/run.js';
import { type Linker, planOf } from '../model/check-of.js';
import type { Node } from '../model/node.js';
import { createCompiler, schemaFor } from './keyword.js';

/** Has ajv compile each object's check when a value first reaches it. */
export function compilingLinker(plan: (struct: Node, linker: Linker) => Plan = planOf): Linker {
  const compiler = createCompiler((struct) => plan(struct, linker));
  const linker = linkerWith((struct) => compiler.compile(schemaFor(struct)) as Check);
  return linker;
}
