/** Prints the tables by which the package finds a built-in kind at run time. */
import { type Definition, definitionOf, type Model, moduleOf, nameOf, referencesOf, SHAPES } from '../../model/schema.js';
import { METADATA } from '../../model/shapes.js';
import { term } from '../../validators/compile/terms.js';
import { aliasesOf, kindsOf } from '../model/kinds.js';
import { checksPath, linkTo, type Runtime } from './checks.js';
import { type Files, HEADER, Imports } from './layout.js';
import { factsOf } from './validators.js';

const list = (lines: string[]): string => `[\n${lines.join(',\n')}\n]`;

/** A module with one export, and its declaration. */
function table(file: string, name: string, type: string, code: string, imports = new Imports()): [string, string][] {
  return [
    [`${file}.js`, `${HEADER}${imports.print('import')}export const ${name} = ${code};\n`],
    [`${file}.d.ts`, `${HEADER}export declare const ${name}: ${type};\n`],
  ];
}

export function emitRegistry(model: Model, runtime: Runtime): Files {
  const kinds = kindsOf(model);
  const definitions = [...model.values()].filter(({ kind }) => kind);
  const facts = definitions.map(({ id, kind }) => {
    const aliases = aliasesOf(kind!, kinds).map(({ apiVersion }) => apiVersion);
    return JSON.stringify({ ...factsOf(kind!), module: moduleOf(id), aliases });
  });
  const imports = new Imports();
  const checks = definitions.map(({ id }) => {
    const byShape = SHAPES.map((shape) => `${shape}: ${imports.of(`./${checksPath(moduleOf(id), shape)}`)}.check${nameOf(id)}`);
    return `{ ${byShape.join(', ')} }`;
  });
  const modules = [...new Set(definitions.map(({ id }) => moduleOf(id)))];
  const loaders = modules.map((module) => `  "${module}": () => import("./validators/${module}.js"),\n`);
  const types = {
    kinds: 'readonly (import("../run/kind-facts.js").KindFacts & { module: string; aliases: string[] })[]',
    checks: 'readonly Record<import("../run/any-kind.js").Shape, import("../run/run.js").Check>[]',
    loaders: 'Record<string, () => Promise<Record<string, unknown>>>',
  };
  return new Map([
    ...table('kinds', 'KINDS', types.kinds, list(facts)),
    ...table('all-checks', 'CHECKS', types.checks, list(checks), imports),
    ...table('loaders', 'LOADERS', types.loaders, `{\n${loaders.join('')}}`),
    ...metaModelTable(model, runtime),
  ]);
}

/** The definitions that a custom kind takes from the built-in ones. */
export function metaModel(model: Model): Model {
  const ids = new Set(['meta/v1.ObjectMeta', 'meta/v1.ListMeta', ...Object.values(METADATA)]);
  for (const id of ids) for (const other of referencesOf(definitionOf(model, id))) ids.add(other);
  return new Map([...ids].map((id) => [id, definitionOf(model, id)]));
}

function metaModelTable(model: Model, runtime: Runtime): [string, string][] {
  const imports = new Imports();
  const linker = { nameOf: linkTo(runtime, imports, '.') };
  const entries = [...metaModel(model)].map(([id, definition]): [string, Definition] => {
    const fields = Object.entries(definition.properties).map(([name, field]) => [name, { ...field, description: undefined }] as const);
    return [id, { ...definition, description: undefined, properties: Object.fromEntries(fields) }];
  });
  const code = `/*#__PURE__*/ new Map(${term(linker, entries).code})`;
  return table('meta-model', 'META', 'import("../../model/schema.js").Model', code, imports);
}
