import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { workspace } from '../support/workspace.js';

/** The folder of a package that only these tests have. */
export const installed = (name) => join(dirname(fileURLToPath(import.meta.url)), 'node_modules', name);

/** A user's project that has kubeshape and the named packages. */
export function projectWith(names, files) {
  const project = workspace(files);
  for (const name of names) project.link(`node_modules/${name}`, installed(name));
  return project;
}
