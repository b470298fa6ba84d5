/** Our side of a comparison, compiled in memory from the sources as they are now. */

import { readCatalog } from '../../generator/catalog.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { CATALOG } from '../../generator/paths.js';
import { readCrd } from '../../validators/api/custom-resource/definitions.js';
import { cel } from '../../validators/cel/index.js';
import { compilingLinker } from '../../validators/compile/in-memory.js';
import { type AnyKindValidator, anyKindValidator, type KnownKind } from '../../validators/core/any-kind.js';
import { customKind } from '../../validators/crd/custom-kinds.js';
import { CustomModule } from '../../validators/model/crd.js';
import { Nodes } from '../../validators/model/lower.js';
import type { Model } from '../../validators/model/schema.js';
import { Shapes } from '../../validators/model/shapes.js';

export interface Subject {
  validate: AnyKindValidator;
  model: Model;
  stale: string[];
}

export function loadSubject(crds: unknown[] = []): Subject {
  const { model, stale } = builtInModel(readCatalog(CATALOG));
  const [nodes, linker] = [new Nodes(new Shapes(model)), compilingLinker()];
  const builtIn = [...model.values()].flatMap(({ id, kind }): KnownKind | [] =>
    kind ? { facts: kind, check: (shape) => linker.objectCheck(nodes.of(id, shape)) } : [],
  );
  const validateBuiltIn = anyKindValidator(builtIn);
  const customs = crds.flatMap((crd) => readCrd(crd, validateBuiltIn));
  const kinds = [...builtIn, ...customs.map((custom) => customKind(custom, model, () => cel))];
  const withCustoms = new Map(model);
  for (const custom of customs) new CustomModule(withCustoms, `${custom.group}/${custom.version}`).add([custom]);
  return { validate: anyKindValidator(kinds, () => cel), model: withCustoms, stale };
}
