import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

/**
 * Writes a file whole or not at all, through a link and with the mode and owner that it had. The `atomically` package takes a
 * short write for success, and so puts a cut file in its place when the disk fills up.
 */
export function writeWholeFile(path: string, content: string | Uint8Array): void {
  const isThere = existsSync(path);
  const target = isThere ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    const old = isThere ? statSync(target) : undefined;
    writeFileSync(draft, content, { mode: old?.mode, flush: isThere });
    if (old) chmodSync(draft, old.mode);
    // No one else may give a file away.
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
