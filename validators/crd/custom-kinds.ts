/** Checks for custom kinds, each compiled when it is first needed. */

import type { Cel } from '../cel/index.js';
import { compileOnDemand } from '../compile/in-memory.js';
import type { KnownKind, Shape } from '../core/any-kind.js';
import type { Check } from '../core/run.js';
import { type CustomKind, CustomModule, factsOfCustom } from '../model/crd.js';
import type { Model } from '../model/schema.js';
import { Shapes } from '../model/shapes.js';
import { withCustomRules } from './custom-rules.js';

/** `meta` holds the definitions that a custom kind takes from the built-in ones. */
export function customKind(custom: CustomKind, meta: Model, cel: () => Cel): KnownKind {
  const checks = new Map<Shape, Check>();
  function compile(shape: Shape): Check {
    const model = new Map(meta);
    const [id = ''] = new CustomModule(model, 'custom/v1').add([custom]);
    const structure = compileOnDemand(new Shapes(model))(id, shape);
    return shape === 'output' ? structure : withCustomRules(structure, custom, shape, cel);
  }
  return {
    facts: factsOfCustom(custom),
    check: (shape) => checks.get(shape) ?? checks.set(shape, compile(shape)).get(shape)!,
  };
}
