/**
 * Prints validators that stand outside the package. They compile their own structure, and take their rules from the
 * installed kubeshape, so that `kubeshape/runtime` stays small and a corrected rule reaches them with an upgrade.
 */
import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import type { CustomKind } from '../../validators/model/crd.js';
import {
  copyOf,
  type Definition,
  type Model,
  moduleOf,
  nameOf,
  partsOf,
  SHAPES,
  type Shape,
} from '../../validators/model/schema.js';
import { type Shaped, Shapes } from '../../validators/model/shapes.js';
import * as exported from '../../validators/runtime.js';
import { emitChecks, type Runtime } from '../emit/checks.js';
import { exportName, type Files, HEADER, Imports, parsed } from '../emit/layout.js';
import { emitValidators } from '../emit/validators.js';

const RUNTIME = 'kubeshape/runtime';

export interface Subjects {
  shapes: Shapes;
  /** By id. */
  customs: Map<string, CustomKind>;
  /** The ids of the kinds that kubeshape ships. */
  shipped: Set<string>;
  pinned: number | undefined;
}

const names = new Map(Object.entries(exported).map(([name, value]) => [value as unknown, name]));
const runtime: Runtime = (value) => (names.has(value) ? { specifier: RUNTIME, name: names.get(value)! } : undefined);

export function emitStandalone({ shapes, customs, shipped, pinned }: Subjects): Files {
  const schemasPath = (id: string): string => `checks/crds/${moduleOf(id)}.js`;
  const files: Files = new Map();
  const usingCel = new Set<string>();
  for (const [id, { schema, hasStatus, scale }] of customs) {
    const code = parsed({ schema: withoutText(schema), hasStatus, scale });
    if (code.includes('x-kubernetes-validations')) usingCel.add(id);
    const line = `export const of${nameOf(id)} = ${code};\n`;
    files.set(schemasPath(id), (files.get(schemasPath(id)) ?? HEADER) + line);
  }

  function refine(check: string, id: string, shape: Shape, imports: Imports): string {
    if (shape === 'output' || !(customs.has(id) || shipped.has(id))) return check;
    const call = (name: keyof typeof exported, ...args: (string | false)[]): string =>
      `/*#__PURE__*/ ${imports.of(RUNTIME)}.${name}(${[check, ...args].filter(Boolean).join(', ')})`;
    if (!customs.has(id))
      return call('withRulesOf', `${imports.of(`kubeshape/validators/${moduleOf(id)}`)}.${exportName(id, shape)}`);
    const cel = usingCel.has(id) && `() => ${imports.of(`${RUNTIME}/cel`)}.cel`;
    return call('withCustomRules', `${imports.of(`../../${schemasPath(id)}`)}.of${nameOf(id)}`, `"${shape}"`, cel);
  }

  return new Map([
    ...files,
    ...emitChecks(new StructureOnly(shapes.model, shipped), runtime),
    ...emitValidators(shapes, { runtime, interfaces: RUNTIME, pinned, refine }),
    ...emitIndex(shapes.model, pinned),
  ]);
}

/** The shapes of a model, less the limits and rules that the shipped validators bring. */
class StructureOnly extends Shapes {
  readonly #shipped: Set<string>;

  constructor(model: Model, shipped: Set<string>) {
    super(new Map([...model].map(([id, definition]) => [id, definition.custom ? definition : bare(definition)])));
    this.#shipped = shipped;
  }

  override of(id: string, shape: Shape): Shaped {
    const shaped = super.of(id, shape);
    if (!shaped.kind || !this.#shipped.has(id)) return shaped;
    const { name: _format, ...kind } = shaped.kind;
    return { ...shaped, kind, rules: [] };
  }
}

export function bare(definition: Definition): Definition {
  const fields = Object.entries(definition.properties).map(([name, field]) => [name, copyOf(field)] as const);
  for (const [, field] of fields) for (const part of partsOf(field)) delete part.limits;
  return { ...definition, properties: Object.fromEntries(fields), rules: [], invariants: [], choices: [] };
}

function withoutText({ description: _description, ...schema }: JSONSchemaProps): JSONSchemaProps {
  const { properties, items, additionalProperties: values } = schema;
  return {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, withoutText(field)])),
    }),
    ...(items && !Array.isArray(items) && { items: withoutText(items) }),
    ...(typeof values === 'object' && { additionalProperties: withoutText(values) }),
  };
}

/** A `validate` for every generated kind. */
function emitIndex(model: Model, pinned: number | undefined): Files {
  const imports = new Imports();
  const rows = [...model.values()].flatMap(({ id, kind }) => {
    const validator = (shape: Shape): string =>
      `${shape}: ${imports.of(`./${moduleOf(id)}.js`)}.${exportName(id, shape)}`;
    return kind ? `  { ${SHAPES.map(validator).join(', ')} },\n` : [];
  });
  const code = `export const validate = ${imports.of(RUNTIME)}.anyOf([\n${rows.join('')}], ${pinned});\n`;
  const declaration = `import type { AnyKindOptions, Result, Shape } from "${RUNTIME}";
import type { LiveObject, Manifest, ManifestPatch } from "../index.js";

/** The server's verdict on an object of any generated kind. */
export declare function validate<S extends Shape = "input">(
  value: unknown,
  options?: AnyKindOptions<S>,
): Result<{ input: Manifest; patch: ManifestPatch; output: LiveObject }[S]>;
`;
  return new Map([
    ['validators/index.js', `${HEADER}${imports.print('import')}\n${code}`],
    ['validators/index.d.ts', HEADER + declaration],
  ]);
}
