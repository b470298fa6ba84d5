/** The kubeconfig file of a running server. It holds the token, so only its owner can read it, and it goes with the process. */
import { existsSync, lstatSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { UsageError } from '../../validators/core/issue.js';

/** kubectl drops comments when it edits a kubeconfig, so a file that starts with this holds nothing of its user's. */
const HEADER = '# Written by kubeshape serve, and valid only while that runs.\n';

/** Returns the variables that point clients to it. Without `named`, the file is a temporary one. */
export function writeKubeconfig(
  kubeconfig: string,
  named: string | undefined,
): { KUBECONFIG: string; KUBECACHEDIR: string } {
  if (named !== undefined && !isReplaceable(named)) {
    throw new UsageError(`--kubeconfig would overwrite ${named}; name a file that does not exist`);
  }
  const folder = mkdtempSync(join(tmpdir(), 'kubeshape-'));
  const path = resolve(named ?? join(folder, 'kubeconfig'));
  const text = HEADER + kubeconfig;
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  rmSync(path, { force: true });
  writeFileSync(path, text, { mode: 0o600, flag: 'wx' });
  process.once('exit', () => existsSync(path) && readFileSync(path, 'utf8') === text && rmSync(path));
  // kubectl keeps what it discovers by the server's port, which the next server may have too.
  return { KUBECONFIG: path, KUBECACHEDIR: join(folder, 'cache') };
}

/** No file, an empty one such as `mktemp` makes, or one that a killed server has left. */
function isReplaceable(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && (stats.size === 0 || readFileSync(path, 'utf8').startsWith(HEADER)));
}
