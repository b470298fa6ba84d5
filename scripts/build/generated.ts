/** Writes what is printed from the model: types/generated and validators/generated. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readCatalog } from '../../generator/catalog.js';
import { emitChecks } from '../../generator/emit/checks.js';
import { emitClientLayout } from '../../generator/emit/client.js';
import type { Runtime } from '../../generator/emit/code.js';
import { emitDeclarations } from '../../generator/emit/declarations.js';
import { modulesOf } from '../../generator/emit/layout.js';
import { emitQuantities } from '../../generator/emit/pulumi.js';
import { emitRegistry } from '../../generator/emit/registry.js';
import { emitSchemas, SCHEMA_BUILDERS } from '../../generator/emit/schemas.js';
import { emitValidators } from '../../generator/emit/validators.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { describe } from '../../generator/model/describe.js';
import { CATALOG, HELPERS, ROOT } from '../../generator/paths.js';
import { NEWEST, OLDEST } from '../../validators/core/target.js';
import { Nodes } from '../../validators/model/lower.js';
import { Shapes } from '../../validators/model/shapes.js';
import { readDescriptions } from './descriptions.js';

const TYPES = 'types/generated';
const CODE = 'validators/generated';
const RUNTIME_FOLDERS = ['core', 'go', 'formats', 'checks', 'api'];

export async function writeGenerated(typesOnly: boolean): Promise<void> {
  const catalog = readCatalog(CATALOG);
  if (Math.min(...catalog.keys()) !== OLDEST || Math.max(...catalog.keys()) !== NEWEST) {
    throw new Error('the releases in validators/core/target.ts are not those of the catalog');
  }
  const { model, stale } = builtInModel(catalog);
  if (stale.length > 0 && !typesOnly) throw new Error(stale.join('\n'));
  const descriptions = readDescriptions(model);
  describe(model, descriptions);
  const shapes = new Shapes(model);
  const declarations = emitDeclarations(shapes, readFileSync(HELPERS, 'utf8'), NEWEST);
  if (typesOnly) return void write(new Map(declarations));

  const runtime = await sourceRuntime((path, from) => posix.relative(`/${CODE}/${from}`, `/${path}`));
  // The nodes that are published are those that ajv compiles.
  const nodes = new Nodes(shapes);
  const files = new Map([
    ...declarations,
    ...SCHEMA_BUILDERS,
    ...modulesOf(model).flatMap((module) => [...emitSchemas(nodes, module, { runtime })]),
    ...emitChecks(nodes, runtime),
    ...emitValidators(model, runtime, '../../../../dist/types/validators/index.js'),
    ...emitRegistry(model, runtime),
    ...emitClientLayout(model),
    ...emitQuantities(model),
    ['descriptions.json', JSON.stringify(descriptions)],
  ]);
  removeAllBut(new Set(write(files)));
}

/** Finds each exported function and format in the source file that defines it. `path` is from the root. */
export async function sourceRuntime(specifierOf: (path: string, from: string) => string): Promise<Runtime> {
  const homes = new Map<unknown, { path: string; name: string }>();
  for (const folder of RUNTIME_FOLDERS) {
    const files = readdirSync(join(ROOT, 'validators', folder), { recursive: true, encoding: 'utf8' });
    for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
      const exports = (await import(pathToFileURL(join(ROOT, 'validators', folder, file)).href)) as object;
      const path = `validators/${folder}/${file.replaceAll('\\', '/').replace(/\.ts$/, '.js')}`;
      for (const [name, value] of Object.entries(exports)) if (file !== 'index.ts') homes.set(value, { path, name });
    }
  }
  return (value, from) => {
    const home = homes.get(value);
    return home && { specifier: specifierOf(home.path, from), name: home.name };
  };
}

/** Public declarations go to types/generated, and all else to validators/generated. */
function write(files: Map<string, string>): string[] {
  const isInternal = (path: string): boolean =>
    !path.endsWith('.d.ts') || (!path.includes('/') && files.has(path.replace('.d.ts', '.js')));
  return [...files].map(([path, text]) => {
    const target = join(ROOT, isInternal(path) ? CODE : TYPES, path);
    mkdirSync(dirname(target), { recursive: true });
    // An editor or a type checker that is running never sees half a file.
    writeFileSync(`${target}.${process.pid}`, text);
    renameSync(`${target}.${process.pid}`, target);
    return target;
  });
}

function removeAllBut(kept: Set<string>): void {
  for (const folder of [TYPES, CODE]) {
    for (const entry of readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile() && !kept.has(path)) rmSync(path, { force: true });
    }
  }
}
