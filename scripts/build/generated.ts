/** Writes what is printed from the model: types/generated and validators/generated. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { moduleOf, nameOf, SHAPES } from '../../model/schema.js';
import { Shapes } from '../../model/shapes.js';
import { NEWEST, OLDEST } from '../../validators/run/releases.js';
import { readCatalog } from '../catalog/catalog.js';
import { checksPath, emitChecks, type Runtime } from '../emit/checks.js';
import { emitDeclarations } from '../emit/declarations.js';
import { type Files, HEADER, Imports } from '../emit/layout.js';
import { emitSchemas } from '../emit/schemas.js';
import { emitValidators, factsOf } from '../emit/validators.js';
import { builtInModel } from '../model/built-in.js';
import { describe } from '../model/describe.js';
import { readDescriptions } from '../model/descriptions.js';
import { aliasesOf, kindsOf } from '../model/kinds.js';
import { CATALOG, ROOT } from '../project.js';

const TYPES = 'types/generated';
const CODE = 'validators/generated';
const RUNTIME_FOLDERS = ['checks', 'formats', 'rules', 'run'];

export async function writeGenerated(typesOnly: boolean): Promise<void> {
  const catalog = readCatalog(CATALOG);
  if (Math.min(...catalog.keys()) !== OLDEST || Math.max(...catalog.keys()) !== NEWEST) {
    throw new Error('the releases in validators/run/releases.ts are not those of the catalog');
  }
  const { model, stale } = builtInModel(catalog);
  if (stale.length > 0 && !typesOnly && !process.env['STALE_OK']) throw new Error(stale.join('\n'));
  const descriptions = readDescriptions(model);
  describe(model, descriptions);
  const shapes = new Shapes(model);
  const declarations = emitDeclarations(shapes, readFileSync(join(ROOT, 'types/helpers.d.ts'), 'utf8'));
  if (typesOnly) return write(declarations);

  const runtime = await sourceRuntime();
  write(
    new Map([
      ...declarations,
      ...emitSchemas(shapes, NEWEST),
      ...emitChecks(shapes, runtime),
      ...emitValidators(shapes, { runtime, interfaces: '../../../../dist/types/validators/run/kind.js' }),
      ...registry(shapes),
      ['descriptions.json', JSON.stringify(descriptions)],
    ]),
  );
}

/** Finds each exported function and format in the source file that defines it. */
async function sourceRuntime(): Promise<Runtime> {
  const homes = new Map<unknown, { path: string; name: string }>();
  for (const folder of RUNTIME_FOLDERS) {
    for (const file of readdirSync(join(ROOT, 'validators', folder)).sort()) {
      const exports = (await import(pathToFileURL(join(ROOT, 'validators', folder, file)).href)) as object;
      const path = `validators/${folder}/${file.replace(/\.ts$/, '.js')}`;
      for (const [name, value] of Object.entries(exports)) if (file !== 'index.ts') homes.set(value, { path, name });
    }
  }
  return (value, from) => {
    const home = homes.get(value);
    return home && { specifier: posix.relative(`/${CODE}/${from}`, `/${home.path}`), name: home.name };
  };
}

/** What `validate` and `lifecycle` know of every kind. */
function registry({ model }: Shapes): Files {
  const kinds = kindsOf(model);
  const imports = new Imports();
  const rows = [...model.values()].flatMap(({ id, kind }) => {
    if (!kind) return [];
    const checks = SHAPES.map((shape) => `${shape}: ${imports.of(`./${checksPath(moduleOf(id), shape)}`)}.check${nameOf(id)}`);
    const aliases = aliasesOf(kind, kinds).map(({ apiVersion }) => apiVersion);
    return { facts: JSON.stringify({ ...factsOf(kind), id, aliases }), checks: `{ ${checks.join(', ')} }` };
  });
  const list = (lines: string[]): string => `[\n${lines.join(',\n')}\n];\n`;
  const facts = 'import("../run/kind-facts.js").KindFacts & { id: string; aliases: string[] }';
  const checks = 'Record<import("../run/any-kind.js").Shape, import("../run/run.js").Check>';
  return new Map([
    ['kinds.js', `${HEADER}export const KINDS = ${list(rows.map((row) => row.facts))}`],
    ['kinds.d.ts', `${HEADER}export declare const KINDS: readonly (${facts})[];\n`],
    ['all-checks.js', `${HEADER}${imports.print('import')}export const CHECKS = ${list(rows.map((row) => row.checks))}`],
    ['all-checks.d.ts', `${HEADER}/** In the order of KINDS. */\nexport declare const CHECKS: readonly ${checks}[];\n`],
  ]);
}

/** Public declarations go to types/generated, and all else to validators/generated. */
function write(files: Files): void {
  const isPublic = (path: string): boolean => path.endsWith('.d.ts') && (path.includes('/') || !files.has(path.replace('.d.ts', '.js')));
  for (const [path, text] of files) {
    const target = join(ROOT, isPublic(path) ? TYPES : CODE, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(`${target}.${process.pid}`, text);
    renameSync(`${target}.${process.pid}`, target);
  }
}

export function removeGenerated(): void {
  for (const folder of [TYPES, CODE, 'dist']) rmSync(join(ROOT, folder), { recursive: true, force: true });
}
