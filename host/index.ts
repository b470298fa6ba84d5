/** The file system and the module loader of Node, as `validators/project` takes them. */
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as path from 'node:path';
import type { Cel } from '../validators/core/cel.js';
import { type Config, type Host, type OpenApi, STANDARD_INPUT } from '../validators/project/index.js';
import { contentOf, fileInput, PipeInput } from './inputs.js';

export { contentOf };

const require = createRequire(import.meta.url);
let cel: Cel | undefined;

export const host: Host = {
  path,
  exists: existsSync,
  stat: (file) => statSync(file),
  list: (folder) => readdirSync(folder, { withFileTypes: true }),
  realPath: (file) => realpathSync.native(file),
  open: fileInput,
  openPipe: (file) => (file === STANDARD_INPUT ? new PipeInput('stdin', 0) : new PipeInput(file)),
  load: require,
  cel: () => (cel ??= (require('#cel') as { cel: Cel }).cel),
};

/** What `settingsOf` needs of the file that `openapi` names. Few runs have one, so its reader is loaded on need. */
export async function openApiOf({ openapi }: Config): Promise<OpenApi | undefined> {
  if (openapi === undefined) return undefined;
  const { readOpenApi } = await import('../generator/standalone/cluster.js');
  return readOpenApi(contentOf(openapi === STANDARD_INPUT ? 0 : openapi), openapi);
}
