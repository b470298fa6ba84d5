/** Checks for custom kinds, each compiled when it is first needed. */
import { withCelRules } from '../api/custom-resource/cel-rules.js';
import { compilingLinker } from '../compile/in-memory.js';
import type { KnownKind, Shape } from '../core/any-kind.js';
import type { Cel } from '../core/cel.js';
import type { Check } from '../core/run.js';
import { checkOf } from '../model/check-of.js';
import { type CustomKind, factsOfCustom } from '../model/crd.js';
import { nodesOfKind } from '../model/custom-nodes.js';
import type { Model } from '../model/schema.js';

/** `meta` holds the definitions that a custom kind takes from the built-in ones. */
export function customKind(custom: CustomKind, meta: Model, cel: () => Cel): KnownKind {
  const checks: Partial<Record<Shape, Check>> = {};
  function compile(shape: Shape): Check {
    const node = nodesOfKind(custom, meta)(shape);
    return withCelRules(checkOf(node, compilingLinker()), node, cel);
  }
  return { facts: factsOfCustom(custom), check: (shape) => (checks[shape] ??= compile(shape)) };
}
