/** Prints the tables by which the package finds a built-in kind at run time. */

import { type Definition, type Model, moduleOf, SHAPES } from '../../validators/model/schema.js';
import { aliasesOf, kindsOf } from '../model/kinds.js';
import { metaModel } from '../model/variants.js';
import { checkName } from './checks.js';
import { linkTo, Printer, type Runtime } from './code.js';
import { definitionsIn, type Files, HEADER, Imports, modulesOf, parsed, table } from './layout.js';
import { factsOf } from './validators.js';

export function emitRegistry(model: Model, runtime: Runtime): Files {
  const kinds = kindsOf(model);
  const definitions = [...model.values()].filter(({ kind }) => kind);
  const facts = definitions.map(({ id, kind }) => {
    const aliases = aliasesOf(kind!, kinds).map(({ apiVersion }) => apiVersion);
    return { ...factsOf(kind!), module: moduleOf(id), aliases };
  });
  const checks = modulesOf(model).flatMap((module) =>
    SHAPES.map((shape): Exports => {
      const names = definitionsIn(model, module, shape).map(({ id }) => checkName(id));
      return [`${shape}/${module}`, names];
    }),
  );
  const schemas = modulesOf(model).map(
    (module): Exports => [module, facts.filter((kind) => kind.module === module).map(({ kind }) => kind)],
  );
  const crds = new Imports();
  const crd = `${crds.of('./validators/apiextensions/v1.js')}.CustomResourceDefinition`;
  const factsType = 'import("../core/kind-facts.js").KindFacts & { module: string; aliases: string[] }';
  return [
    ...table('kinds', 'KINDS', `readonly (${factsType})[]`, parsed(facts)),
    ...moduleTable('checks', 'import("../core/run.js").Check', checks),
    ...moduleTable('schemas', 'import("../model/node.js").Node', schemas),
    ...table('crd-kind', 'CRD', 'unknown', crd, crds),
    ...metaModelTable(model, runtime),
  ];
}

type Exports = [module: string, names: string[]];

/**
 * Gives what each module of a folder exports. The table that imports them all is for bundlers and browsers. Node gets a
 * twin that requires each when it is first asked for; package.json chooses between the two.
 */
function moduleTable(folder: string, type: string, modules: Exports[]): Files {
  const [file, name, imports] = [`all-${folder}`, folder.toUpperCase(), new Imports()];
  const print = (load: (...module: Exports) => string): string =>
    `{\n${modules.map(([module, names]) => `  "${module}": () => ${load(module, names)},\n`).join('')}}`;
  const imported = print((module, names) => {
    const members = names.map((member) => `${member}: ${imports.of(`./${folder}/${module}.js`)}.${member}`);
    return `({ ${members.join(', ')} })`;
  });
  const required = print((module) => `require("./${folder}/${module}.cjs")`);
  return [
    ...table(file, name, `Record<string, () => Record<string, ${type}>>`, imported, imports),
    [`${file}.cjs`, `${HEADER}exports.${name} = ${required};\n`],
  ];
}

function metaModelTable(model: Model, runtime: Runtime): Files {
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
