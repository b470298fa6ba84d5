/** Links checks in memory, for the schemas that are known only at run time. */

import { objectOf } from '../../checks/index.js';
import { lazily } from '../../checks/objects.js';
import type { Check } from '../../core/run.js';
import { type Linker, planOf } from '../../model/check-of.js';
import { inliningOf } from '../../model/inlining.js';
import { DEFINITION, type Node, viewOf } from '../../model/node.js';
import { linkageOf, type Precompiled } from '../../model/precompiled.js';
import type { AnyRule } from '../../model/schema.js';
import { make } from '../../model/shortcuts.js';
import { finalizersShouldHaveDomain, managedFieldsAreLeftOut, metadataRule } from '../meta/metadata.js';
import { embeddedResourceIsSound } from './embedded.js';
import { scaleRule } from './scale.js';

/** `build` makes the check of an object, when a value first reaches it. By default it generates no code. */
export function linkerWith(build?: (struct: Node) => Check): Linker {
  /** By `properties`, which the copies share that TypeBox and we make of a node to put it in a place. */
  const built = new WeakMap<object, { struct: Node; check: Check }>();
  const linker: Linker = {
    make,
    resourceRules: (struct) => resourceRules(struct, linker),
    objectCheck(struct) {
      const known = built.get(struct.properties!);
      if (
        known &&
        (['required', 'additionalProperties', DEFINITION] as const).every((key) => known.struct[key] === struct[key])
      ) {
        return known.check;
      }
      const check = lazily(() => build?.(struct) ?? objectOf(planOf(struct, linker)));
      built.set(struct.properties!, { struct, check });
      return check;
    },
  };
  return linker;
}

/** Uses the compiled check of each object that has one. */
export function linkerOf(compiled: Precompiled): Linker {
  const linker: Linker = linkerWith((struct) => {
    const plan = planOf(struct, linker);
    const { signature, links } = linkageOf(inliningOf(plan, make), struct);
    return compiled[signature]?.(links) ?? objectOf(plan);
  });
  return linker;
}

/** The rules that an object has by being a resource. */
export function resourceRules(struct: Node, { make }: Linker): AnyRule[] {
  const { shape, kind, custom, embedded, scale } = struct[DEFINITION]!;
  if (shape === 'output') return [];
  const rules: (AnyRule | false | undefined)[] = [
    kind?.name && make(metadataRule, kind.name, !!kind.namespaced, kind.namesItself),
    kind?.name && shape === 'patch' && managedFieldsAreLeftOut,
    kind?.name && custom && finalizersShouldHaveDomain,
    embedded && embeddedResourceIsSound,
    scale && scaleRule(viewOf(struct), scale),
  ];
  return rules.filter((rule) => !!rule);
}
