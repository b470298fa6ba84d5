/**
 * Prints validators that stand outside the package. They hand their schemas to `kubeshape/contract`, and take the rules
 * of built-in kinds from the installed kubeshape, so that a corrected rule reaches them with an upgrade.
 */
import type { Nodes } from '../../validators/model/lower.js';
import type { DefinitionFacts } from '../../validators/model/node.js';
import { type Definition, type Model, moduleOf, SHAPES, type Shape } from '../../validators/model/schema.js';
import { hasValidations } from '../../validators/model/walk.js';
import { definitionsIn, exportName, type Files, HEADER, Imports } from '../emit/layout.js';
import { placesOfObjects } from '../emit/parameters.js';
import { emitSchemas } from '../emit/schemas.js';
import { declareValidators } from '../emit/validator-types.js';
import { CompiledChecks } from './checks.js';

const CONTRACT = 'kubeshape/contract';
const PREAMBLE = `import { contract } from "${CONTRACT}";\n`;
const OPENING = '\nconst kubeshape = contract(2);\n';

export interface Subjects {
  nodes: Nodes;
  /** The ids of the kinds that kubeshape ships. */
  shipped: Set<string>;
  pinned: number | undefined;
}

/** Rules are code, which stays in the installed kubeshape. */
function asPrinted(shipped: Subjects['shipped']): (facts: DefinitionFacts) => DefinitionFacts {
  return ({ rules: _rules, invariants: _invariants, alone: _alone, choices: _choices, ...facts }) => {
    if (facts.custom || facts.id.startsWith('meta/')) return facts;
    return {
      ...facts,
      bare: true,
      ...(facts.kind && shipped.has(facts.id) && { kind: { ...facts.kind, name: undefined } }),
    };
  };
}

/** The schemas and validators of one module. */
export function* emitStandalone(module: string, subjects: Subjects): Files {
  const { nodes, shipped } = subjects;
  yield* emitSchemas(nodes, module, {
    runtime: () => undefined,
    facts: (facts) => ({ ...facts, limits: undefined }),
    definition: asPrinted(shipped),
  });
  const kinds = definitionsIn(nodes.shapes.model, module, 'input').filter(({ kind }) => kind);
  if (kinds.length === 0) return;
  yield [`validators/${module}.js`, printValidators(module, kinds, subjects)];
  yield [`validators/${module}.d.ts`, declareValidators(nodes.shapes.model, kinds, CONTRACT)];
}

function printValidators(module: string, kinds: Definition[], { nodes, shipped, pinned }: Subjects): string {
  const imports = new Imports();
  const schemas = imports.of(`../../schemas/${module}.js`);
  const checks = new CompiledChecks(asPrinted(shipped));
  const lines = kinds.flatMap(({ id, kind, custom }) =>
    SHAPES.map((shape) => {
      const name = exportName(id, shape);
      const places = placesOfObjects(nodes.shapes.model, id);
      const extras = [
        pinned !== undefined && `pinned: ${pinned}`,
        shape === 'input' && kind!.hasStatus && `patch: ${schemas}.${exportName(id, 'patch')}`,
        places.length > 0 && `places: ${JSON.stringify(places)}`,
        shape !== 'output' &&
          shipped.has(id) &&
          `shipped: ${imports.of(`kubeshape/validators/${moduleOf(id)}`)}.${name}`,
        shape !== 'output' &&
          hasValidations(nodes.of(id, shape)) &&
          `cel: () => ${imports.of('kubeshape/runtime/cel')}.cel`,
        shape === 'input' && custom && `compiled: ${checks.of(nodes.of(id, shape))}`,
      ];
      return `export const ${name} = /*#__PURE__*/ kubeshape.kind(${schemas}.${name}, { ${extras.filter(Boolean).join(', ')} });\n`;
    }),
  );
  return `${HEADER}${PREAMBLE}${imports.print('import')}${OPENING}${checks.print()}${lines.join('')}`;
}

/** A `validate` for every generated kind. */
export function emitIndex(model: Model, pinned: number | undefined): Files {
  const imports = new Imports();
  const rows = [...model.values()].flatMap(({ id, kind }) => {
    const validator = (shape: Shape): string =>
      `${shape}: ${imports.of(`./${moduleOf(id)}.js`)}.${exportName(id, shape)}`;
    return kind ? `  { ${SHAPES.map(validator).join(', ')} },\n` : [];
  });
  const code = `export const validate = kubeshape.anyOf([\n${rows.join('')}], ${pinned});\n`;
  const declaration = `import type { AnyKindOptions, Result, Shape } from "${CONTRACT}";
import type { LiveObject, Manifest, ManifestPatch } from "../index.js";

/** The server's verdict on an object of any generated kind. */
export declare const validate: <S extends Shape = "input">(value: unknown, options?: AnyKindOptions<S>) => Result<{ input: Manifest; patch: ManifestPatch; output: LiveObject }[S]>;
`;
  return [
    ['validators/index.js', `${HEADER}${PREAMBLE}${imports.print('import')}${OPENING}${code}`],
    ['validators/index.d.ts', HEADER + declaration],
  ];
}
