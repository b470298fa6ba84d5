import { linkerWith } from '../api/custom-resource/linker.js';
import { objectOf, type Plan } from '../checks/index.js';
import type { Check } from '../core/run.js';
import { type Linker, planOf } from '../model/check-of.js';
import { inliningOf } from '../model/inlining.js';
import type { Node } from '../model/node.js';
import { createCompiler, MOST_FIELDS, schemaFor } from './keyword.js';

/** Has ajv compile each object's check when a value first reaches it. */
export function compilingLinker(plan: (struct: Node, linker: Linker) => Plan = planOf): Linker {
  const compiler = createCompiler((struct) => inliningOf(plan(struct, linker), linker.make));
  const linker: Linker = linkerWith((struct) =>
    Object.keys(struct.properties!).length > MOST_FIELDS
      ? objectOf(plan(struct, linker))
      : (compiler.compile(schemaFor(struct)) as Check),
  );
  return linker;
}
