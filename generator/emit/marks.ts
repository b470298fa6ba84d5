/**
 * Lets a compiled check skip a rule that is about fields deep inside its object. The check of such a field sets a bit in
 * the run's `marks`, and the rule, which comes later, is called only if its bit is set.
 */
import { TRIGGERS } from '../../validators/api/triggers.js';
import { type Choice, marking, type Plan } from '../../validators/checks/index.js';
import type { Linker } from '../../validators/model/check-of.js';
import type { Nodes } from '../../validators/model/lower.js';
import { DEFINITION, type Node, viewOf } from '../../validators/model/node.js';
import { type AnyRule, nameOf } from '../../validators/model/schema.js';
import { BITS, innerFieldsOf } from '../../validators/model/triggers.js';

export class Marks {
  /** By the fields that set it. */
  readonly #bits = new Map<string, number>();
  /** By `Type.field`. */
  readonly #masks = new Map<string, number>();

  /** `compiled` are the objects whose choices are to get marks too. */
  constructor({ shapes }: Nodes, compiled: Node[]) {
    const known = new Set(
      [...shapes.model.values()].flatMap(({ id, properties }) =>
        Object.keys(properties).map((name) => fieldId(id, name)),
      ),
    );
    const unknown = [...TRIGGERS.values()].flat().find((field) => !known.has(field));
    if (unknown) throw new Error(`validators/api/triggers.ts names ${unknown}, which does not exist`);
    const ofChoices = compiled.flatMap(
      (struct) => struct[DEFINITION]!.choices?.map((one) => fieldsOf(one, struct)) ?? [],
    );
    for (const fields of [...TRIGGERS.values(), ...ofChoices]) {
      if (!fields || this.#bits.has(String(fields))) continue;
      // Rules that have to share a bit are only called more often than they need be.
      const bit = 1 << (this.#bits.size % BITS);
      this.#bits.set(String(fields), bit);
      for (const field of fields) this.#masks.set(field, (this.#masks.get(field) ?? 0) | bit);
    }
  }

  /** The plan of an object, with fields that set their marks and rules that wait for theirs. */
  add(plan: Plan, struct: Node, make: Linker['make']): Plan {
    const fields = Object.entries(plan.fields).map(([name, check]) => {
      const mask = this.#masks.get(fieldId(struct[DEFINITION]!.id, name));
      return [name, mask ? make(marking, check, mask) : check] as const;
    });
    const markOf = (rule: AnyRule): number | undefined => {
      const choice = plan.choices?.get(rule);
      return this.#bits.get(String(choice ? fieldsOf(choice, struct) : TRIGGERS.get(rule)));
    };
    return { ...plan, fields: Object.fromEntries(fields), marks: plan.rules.map(markOf) };
  }
}

const fieldId = (id: string, name: string): string => `${nameOf(id)}.${name}`;

/** The `innerFieldsOf` a choice, as `Type.field`. */
function fieldsOf(choice: Choice, struct: Node): string[] | undefined {
  const inner = choice.in?.reduce((outer, name) => {
    const view = viewOf(outer.properties![name]!);
    return (view.items ? viewOf(view.items) : view).struct!;
  }, struct);
  return inner && innerFieldsOf(choice)?.map((name) => fieldId(inner[DEFINITION]!.id, name));
}
