/** Prints the tables by which the package finds a built-in kind at run time. */

import { type Definition, type Model, moduleOf, nameOf, SHAPES } from '../../validators/model/schema.js';
import { aliasesOf, kindsOf } from '../model/kinds.js';
import { metaModel } from '../model/variants.js';
import { checksPath } from './checks.js';
import { linkTo, Printer, type Runtime } from './code.js';
import { type Files, Imports, parsed, table } from './layout.js';
import { factsOf } from './validators.js';

const list = (lines: string[]): string => `[\n${lines.join(',\n')}\n]`;

export function emitRegistry(model: Model, runtime: Runtime): Files {
  const kinds = kindsOf(model);
  const definitions = [...model.values()].filter(({ kind }) => kind);
  const facts = definitions.map(({ id, kind }) => {
    const aliases = aliasesOf(kind!, kinds).map(({ apiVersion }) => apiVersion);
    return { ...factsOf(kind!), module: moduleOf(id), aliases };
  });
  const imports = new Imports();
  const checks = definitions.map(({ id }) => {
    const byShape = SHAPES.map(
      (shape) => `${shape}: ${imports.of(`./${checksPath(moduleOf(id), shape)}`)}.check${nameOf(id)}`,
    );
    return `{ ${byShape.join(', ')} }`;
  });
  const modules = [...new Set(definitions.map(({ id }) => moduleOf(id)))];
  const loaders = modules.map((module) => {
    const byShape = SHAPES.map((shape) => `${shape}: () => import("./${checksPath(module, shape)}")`);
    return `  "${module}": { ${byShape.join(', ')} },\n`;
  });
  const [schemas, crds] = [new Imports(), new Imports()];
  const nodes = definitions.map(({ id }) => `${schemas.of(`./schemas/${moduleOf(id)}.js`)}.${nameOf(id)}`);
  const types = {
    kinds: 'readonly (import("../core/kind-facts.js").KindFacts & { module: string; aliases: string[] })[]',
    checks: 'readonly Record<import("../core/any-kind.js").Shape, import("../core/run.js").Check>[]',
    loaders:
      'Record<string, Record<import("../core/any-kind.js").Shape, () => Promise<Record<string, import("../core/run.js").Check>>>>',
  };
  return new Map([
    ...table('kinds', 'KINDS', types.kinds, parsed(facts)),
    ...table('all-checks', 'CHECKS', types.checks, list(checks), imports),
    ...table('all-nodes', 'NODES', 'readonly import("../model/node.js").Node[]', list(nodes), schemas),
    ...table('loaders', 'LOADERS', types.loaders, `{\n${loaders.join('')}}`),
    ...table(
      'crd-kind',
      'CRD',
      'unknown',
      `${crds.of('./validators/apiextensions/v1.js')}.CustomResourceDefinition`,
      crds,
    ),
    ...metaModelTable(model, runtime),
  ]);
}

function metaModelTable(model: Model, runtime: Runtime): [string, string][] {
  const imports = new Imports();
  const printer = new Printer(linkTo(runtime, imports, '.'));
  const entries = [...metaModel(model)].map(([id, definition]): [string, Definition] => {
    const fields = Object.entries(definition.properties).map(
      ([name, field]) => [name, { ...field, description: undefined }] as const,
    );
    return [id, { ...definition, description: undefined, properties: Object.fromEntries(fields) }];
  });
  const code = `/*#__PURE__*/ new Map(${printer.print(entries)})`;
  return table('meta-model', 'META', 'import("../model/schema.js").Model', code, imports);
}
