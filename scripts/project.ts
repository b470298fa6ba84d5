/** What every script shares: where things are, and how it ends. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Found by the package's name, since this file also runs from a bundle in dist. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('kubeshape/package.json'));
export const CATALOG = join(ROOT, 'catalog');
export const HELPERS = join(ROOT, 'types/helpers.d.ts');
/** Hover text, which the build reads from packages that an installed kubeshape does not have. */
export const DESCRIPTIONS = join(ROOT, 'dist/descriptions.json');

/** Runs a script, and ends a failed one with its cause in place of a stack trace. */
export async function main(script: () => void | Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    console.error(process.env['DEBUG'] || !(error instanceof Error) ? error : error.message);
    process.exitCode = 1;
  }
}
