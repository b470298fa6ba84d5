/** `kubeshape generate` */

import { existsSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { readOpenApi } from '../generator/standalone/cluster.js';
import { type PinnedModel, pinnedModel } from '../generator/standalone/model.js';
import { emitTree } from '../generator/standalone/tree.js';
import { writeTree } from '../generator/standalone/write.js';
import { contentOf, host } from '../host/index.js';
import { UsageError } from '../validators/core/issue.js';
import { counted, show } from '../validators/core/wording.js';
import { createValidator } from '../validators/crd/index.js';
import { readSchema } from '../validators/project/catalog.js';
import { suppliedBy } from '../validators/project/crds.js';
import { choice, STANDARD_INPUT } from '../validators/project/index.js';
import { knownRelease, parseFlags } from './arguments.js';
import { EXIT, type ExitCode } from './exit.js';
import { printable, stdout } from './terminal.js';

const FLAGS = {
  out: { type: 'string' },
  kubernetes: { type: 'string', short: 'k' },
  crd: { type: 'string', multiple: true },
  openapi: { type: 'string' },
  modules: { type: 'string' },
  format: { type: 'string' },
} as const;

/** tsc refuses a TypeScript file outside its `rootDir`, which is nearly always `src`. */
const isBesideSources = (out: string): boolean => existsSync('src') && !relative('', out).split(sep).includes('src');

/** To Node, a package that states no type is CommonJS. It may be for a bundler all the same, as its tsconfig then shows. */
function isCommonJsProject(): boolean {
  const settingIn = (file: string, key: string): string | undefined =>
    existsSync(file)
      ? (new RegExp(`"${key}"\\s*:\\s*"(module|commonjs|es|preserve)`, 'i').exec(contentOf(file))?.[1] ?? '')
      : undefined;
  const type = settingIn('package.json', 'type');
  return type === 'commonjs' || (type === '' && !/es|preserve/i.test(settingIn('tsconfig.json', 'module') ?? ''));
}

export async function generateCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseFlags(args, FLAGS);
  const { out } = values;
  if (positionals.length > 0)
    throw new UsageError(`unexpected argument ${show(positionals[0])}; give each CRD path its own --crd`);
  if (!out) throw new UsageError('generate needs --out DIR');

  const twins = choice('--modules', values.modules ?? (isBesideSources(out) ? 'js' : 'ts'), ['js', 'ts']) === 'ts';
  const format = choice('--format', values.format ?? (isCommonJsProject() ? 'commonjs' : 'module'), [
    'module',
    'commonjs',
  ]);
  const subject = await readModel(values);
  const files = writeTree(out, emitTree(subject, { twins, format }));
  const kinds = [...subject.model.values()].filter(({ kind }) => kind?.namespaced !== undefined).length;
  stdout.write(`wrote ${files} files for ${counted(kinds, 'kind')} to ${printable(out)}\n`);
  return EXIT.valid;
}

async function readModel({
  kubernetes,
  crd = [],
  openapi,
}: {
  kubernetes?: string;
  crd?: string[];
  openapi?: string;
}): Promise<PinnedModel> {
  const release = kubernetes && knownRelease(kubernetes);
  const { kinds, schemas } = suppliedBy(crd, (await createValidator()).validate, host);
  const customs = [...schemas.map((file) => readSchema(file, host)), ...kinds];
  const cluster =
    openapi === undefined ? undefined : readOpenApi(contentOf(openapi === STANDARD_INPUT ? 0 : openapi), openapi);
  const builtIn = kubernetes !== undefined || cluster !== undefined || crd.length === 0;
  return pinnedModel({ customs, cluster, kubernetes: release, builtIn });
}
