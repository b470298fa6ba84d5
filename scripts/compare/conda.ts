/** Real programs from conda-forge, installed once into the cache. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../generator/paths.js';
import { UsageError } from '../../validators/core/issue.js';

/** The folder of the programs of some packages. `name` tells this set of packages from the others in the cache. */
export function condaPackages(name: string, packages: string[]): string {
  const prefix = join(ROOT, '.cache', 'servers', name);
  if (existsSync(join(prefix, 'bin'))) return join(prefix, 'bin');
  try {
    execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', ...packages], {
      stdio: 'pipe',
    });
  } catch (error) {
    throw new UsageError(`micromamba, which must be on PATH, could not install ${name}: ${(error as Error).message}`);
  }
  return join(prefix, 'bin');
}

/** The folder of the kustomize that made test/recordings. */
export const kustomizeFolder = (): string => condaPackages('kustomize', ['kustomize=5.8']);
