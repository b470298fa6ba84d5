/** Where the package's own files are. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Found by the package's name, since this file also runs from a bundle in dist. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('kubeshape/package.json'));
export const CATALOG = join(ROOT, 'catalog');
export const HELPERS = join(ROOT, 'types/helpers.d.ts');
/** Hover text, which the build reads from packages that an installed kubeshape does not have. */
export const DESCRIPTIONS = join(ROOT, 'dist/descriptions.json');
