import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Mirror } from '../../validators/codemod/index.js';

/** Only its owner can read the folder, and it holds no copy of a file that does not change. */
export const mirror: Mirror = async (files, use) => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kubeshape-')));
  const at = (path: string): string => join(folder, path.replace(':', ''));
  const isBelowAlias = (path: string): boolean =>
    path !== dirname(path) && ('alias' in (files.get(dirname(path)) ?? {}) || isBelowAlias(dirname(path)));
  try {
    for (const [path, file] of files) {
      if (isBelowAlias(path)) continue;
      mkdirSync(dirname(at(path)), { recursive: true });
      if ('text' in file) writeFileSync(at(path), file.text, { flag: 'wx' });
      else symlinkSync('alias' in file ? at(file.alias) : file.original, at(path));
    }
    return await use(at);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
