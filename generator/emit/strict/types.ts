/** Works out the strict types: which input and Patch types are narrowed, and how. */
import type { Choice } from '../../../validators/checks/choices.js';
import { covers, type When } from '../../../validators/core/limits.js';
import { type Field, moduleOf, nameOf, partsOf, type Schema, type Shape } from '../../../validators/model/schema.js';
import type { Shaped, Shapes } from '../../../validators/model/shapes.js';
import { customRules } from './custom.js';
import { adjustmentOf, isUnconditional, type Rule, ruleOf, wordingOf } from './rules.js';
import { and, type Row, rowsOf } from './table.js';
import { type Union, unionOf } from './unions.js';

export interface StrictType extends Shaped {
  /** The definition whose input type it narrows. That is another where an owner asks more of a part than others do. */
  base: string;
  /** The fields whose types are narrower than in the input type. */
  narrowed: string[];
  /** What its rules leave, which is an interface if it has one member, and their text. */
  union: Union;
  says: string;
  /** Its owner only forbids things, so a value of the base type is let in and only a literal is checked. */
  checksLiteralsOnly: boolean;
}

const OBJECT_META = 'meta/v1.ObjectMeta';

/** A name is required, so that a program can read it. Objects of these kinds are often left to the server to name. */
const OFTEN_GENERATED = ['CertificateSigningRequest', 'Event', 'Job', 'Pod'];
const GENERATED_META = 'meta/v1.GeneratedObjectMeta';
const TEMPLATE_META = 'meta/v1.TemplateObjectMeta';

/**
 * Helpers return these types for the places that need the field, so under their own names they require it. The
 * places that do without it have other types.
 */
const REQUIRED_BY_NAME: Record<string, string> = { [OBJECT_META]: 'name', 'core/v1.PodTemplateSpec': 'metadata' };

/** The pattern that controller-gen gives a quantity. */
const QUANTITY_PATTERN = /\[KMGTPE\]i/;

export const isQuantity = ({ format, keywords }: Schema): boolean =>
  format === 'quantity' || (format === 'int64-or-string' && QUANTITY_PATTERN.test(keywords?.pattern ?? ''));

export class StrictTypes {
  readonly shapes: Shapes;
  readonly #minor: number;
  readonly #types = new Map<string, StrictType | undefined>();

  /** `minor` is the release whose rules they state. */
  constructor(shapes: Shapes, minor: number) {
    this.shapes = shapes;
    this.#minor = minor;
    const named = { among: ['name', 'generateName'], count: 'atLeastOne' } as const;
    this.#define(GENERATED_META, shapes.of(OBJECT_META, 'input'), [named]);
    this.#define(TEMPLATE_META, shapes.of(OBJECT_META, 'input'), []);
  }

  /** `undefined` where the input or Patch type needs no narrowing. */
  of(id: string, shape: Shape): StrictType | undefined {
    const key = `${id} ${shape}`;
    if (!this.#types.has(key)) {
      // A type within itself adds nothing.
      this.#types.set(key, undefined);
      const required = shape === 'input' && REQUIRED_BY_NAME[id];
      const definition = this.shapes.of(id, shape);
      if (!definition.hidden) this.#define(id, definition, required ? [{ has: { [required]: true } }] : []);
    }
    return this.#types.get(key);
  }

  /** The types that have been made for the parts of those asked for so far. */
  derivedIn(module: string): StrictType[] {
    const all = [...this.#types.values()].filter((type) => type !== undefined);
    return all.filter(({ id, base }) => id !== base && moduleOf(id) === module);
  }

  isUnion({ $ref, shape }: Schema): boolean {
    return !!$ref && (this.of($ref, shape!)?.union.members.length ?? 1) > 1;
  }

  /** The forms of a string, or of a map's keys. */
  formsOf({ limits = [] }: Schema, of: 'format' | 'keys'): readonly string[] | undefined {
    return limits.find((one) => this.#binds(one) && one[of]?.forms)?.[of]?.forms;
  }

  /** A rule that a feature gate lifts is left to the validator. */
  #binds(when: When): boolean {
    return covers(when, this.#minor) && !when.with && !when.without;
  }

  /** `asked` is what is asked of the type beyond its own choices. */
  #define(id: string, definition: Shaped, asked: Choice[]): void {
    const { properties, shape } = definition;
    const checksLiteralsOnly = asked.length > 0 && asked.every(onlyForbids);
    const choices = checksLiteralsOnly ? asked : [...this.#choicesOf(definition), ...asked];
    const narrowed = new Set(Object.keys(properties).filter((name) => this.#narrows(properties[name]!)));

    for (const [name, field] of Object.entries(properties)) {
      // An owner asks nothing more of a union, or else a value of the part's own type would not fit.
      const about = this.isUnion(field.items ?? field)
        ? []
        : choices.filter((choice) => choice.in?.[0] === name && isUnconditional(choice));
      const isNamed = name === 'metadata' && shape === 'input' && definition.kind?.name && !definition.kind.namesItself;
      if (isNamed) {
        const isGenerated = definition.custom || OFTEN_GENERATED.includes(definition.kind!.kind);
        field.$ref = isGenerated ? GENERATED_META : OBJECT_META;
      } else if (about.length > 0) {
        properties[name] = this.#narrowPart(id.replace(/(?:PodTemplate)?Spec$/, ''), field, about);
      } else if (field.$ref === OBJECT_META && field.shape === 'input') {
        field.$ref = TEMPLATE_META;
      }
      if (isNamed || about.length > 0) narrowed.add(name);
    }

    const rules = choices.filter((choice) => !choice.in?.length).map((choice) => ruleOf(definition, choice));
    if (shape === 'input') rules.push(...customRules(this.shapes.model, definition));
    const { rows, kept } = tabulate(definition, rules);
    if (id === definition.id && narrowed.size === 0 && kept.length === 0) return;
    this.#types.set(`${id} ${shape}`, {
      ...definition,
      id,
      base: definition.id,
      narrowed: [...narrowed],
      union: unionOf(properties, rows),
      says: wordingOf(definition, kept),
      checksLiteralsOnly,
    });
  }

  /** A patch is merged with a live object, so its type states only the values that an owner allows in its parts. */
  #choicesOf(definition: Shaped): Choice[] {
    const all = (definition.choices ?? []).filter((choice) => this.#binds(choice));
    const stated = adjustmentOf(definition).choices?.(all) ?? all;
    if (definition.shape === 'input') return stated;
    return stated.flatMap((choice) => {
      const values = Object.entries(choice.has ?? {}).flatMap(([name, state]) =>
        typeof state === 'boolean' ? [] : [[name, [...state, null]] as const],
      );
      const isKept = choice.in && isUnconditional(choice) && values.length > 0;
      return isKept ? { in: choice.in, has: Object.fromEntries(values) } : [];
    });
  }

  #narrows(field: Field): boolean {
    const isNarrowed = (part: Schema): boolean =>
      isQuantity(part) ||
      !!(this.formsOf(part, 'format') ?? this.formsOf(part, 'keys')) ||
      (!!part.$ref && part.$ref !== OBJECT_META && !!this.of(part.$ref, part.shape!));
    return !field.discarded && partsOf(field).some(isNarrowed);
  }

  /** A field whose part keeps to its owner's choices. The part's type is named by `prefix` and its usual name. */
  #narrowPart(prefix: string, field: Field, choices: Choice[]): Field {
    const part = field.items ?? field;
    const asked = choices.map(({ in: path = [], only, has, among, count }) => ({
      in: path.slice(1),
      if: only,
      has,
      among,
      count,
    }));
    if (!part.$ref) return { ...field, keywords: { required: asked.flatMap(({ has = {} }) => Object.keys(has)) } };
    const id = prefix + nameOf(part.$ref);
    if (!this.#types.has(`${id} ${part.shape}`)) this.#define(id, this.shapes.of(part.$ref, part.shape!), asked);
    return field.items ? { ...field, items: { ...part, $ref: id } } : { ...field, $ref: id };
  }
}

const onlyForbids = ({ in: path, if: premise, has = {}, count }: Choice): boolean =>
  !path?.length &&
  !premise &&
  !count &&
  Object.values(has).every((state) => state === false || (state !== true && state.includes(null)));

/** Takes each rule in turn that forbids something more, as long as the table stays short. */
function tabulate(definition: Shaped, rules: Rule[]): { rows: Row[]; kept: Rule[] } {
  const kept: Rule[] = [];
  let rows: Row[] = [new Map()];
  for (const rule of rules.filter(({ tests }) => tests.length > 0)) {
    const before = rowsOf(definition, and(...kept, { tests: rule.tests, holds: () => true }));
    const after = rowsOf(definition, and(...kept, rule));
    if (!after?.length || after.length === before?.length) continue;
    kept.push(rule);
    rows = after;
  }
  return { rows, kept };
}
