/** Writes generated files into a folder that may hold the user's own. */

import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UsageError } from '../../validators/core/issue.js';
import { isObject } from '../../validators/core/values.js';
import type { Files } from '../emit/layout.js';
import { TWIN_MARK } from './twins.js';
import { writeWholeFile } from './whole-file.js';

/** Lists the files of the last run, with a digest of each. */
const RECORD = '.kubeshape.json';
const FORMAT = 1;
const LISTED_CLASHES = 10;
/** The state of a module that tsc has made of its twin. */
const COMPILED = 'compiled';

/** Git may change line ends on checkout. */
const digestOf = (text: string): string =>
  createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 16);

const isInside = (path: string): boolean => path.split('/').every((part) => /^[\w-][\w.-]*$/.test(part));

/**
 * Changes nothing unless every file in the way is one that an earlier run wrote, and is still as it wrote it. Returns the
 * number of files.
 */
export function writeTree(folder: string, texts: Files): number {
  const recorded = readRecord(folder);
  const [files, digests] = [new Map<string, Buffer>(), new Map<string, string>()];
  for (const [path, text] of texts) {
    // One character beyond Latin-1 doubles the size of a string.
    files.set(path, Buffer.from(text));
    digests.set(path, digestOf(text));
  }
  const onDisk = new Map([...digests.keys(), ...recorded.keys()].map((path) => [path, stateOf(folder, path)]));
  const isOurs = (path: string): boolean =>
    [recorded.get(path), digests.get(path), recorded.has(path) && COMPILED].includes(onDisk.get(path) ?? 'absent');

  const clashes = [...files.keys()].filter(
    (path) => !isInside(path) || (onDisk.get(path) !== undefined && !isOurs(path)),
  );
  if (clashes.length > 0) {
    const listed = clashes.slice(0, LISTED_CLASHES).map((path) => `\n  ${join(folder, path)}`);
    const more = clashes.length > LISTED_CLASHES ? `\n  and ${clashes.length - LISTED_CLASHES} more` : '';
    throw new UsageError(
      `nothing was written, since kubeshape did not write these files as they are; move them, or choose another --out:${listed.join('')}${more}`,
    );
  }

  const written = new Map([...recorded].filter(([path]) => isOurs(path)).map(([path]) => [path, onDisk.get(path)]));
  try {
    for (const [path, bytes] of files) {
      if (onDisk.get(path) !== digests.get(path)) writeWhole(join(folder, path), bytes);
      written.set(path, digests.get(path));
    }
  } catch (error) {
    // With a record of what is there now, the next run can finish the work, whatever it is asked to write.
    try {
      writeRecord(folder, written);
    } catch {
      // The disk that refused the file may refuse this too, and the file's error says more.
    }
    throw error;
  }
  for (const path of recorded.keys()) if (!files.has(path) && isOurs(path)) remove(folder, path);
  writeRecord(folder, digests);
  return files.size;
}

/** A file is never left cut short. */
function writeWhole(path: string, content: string | Buffer): void {
  try {
    writeWholeFile(path, content);
  } catch (error) {
    throw new UsageError(`could not write ${path}: ${(error as Error).message}`);
  }
}

function writeRecord(folder: string, digests: Map<string, unknown>): void {
  const files = Object.fromEntries([...digests].sort(([a], [b]) => (a < b ? -1 : 1)));
  writeWhole(join(folder, RECORD), `${JSON.stringify({ format: FORMAT, files }, null, 2)}\n`);
}

/** The digest of a file, nothing if the place is free, or `other` if a link or something of the wrong sort is in the way. */
function stateOf(folder: string, path: string): string | undefined {
  let place = folder;
  const parts = path.split('/');
  for (const [i, part] of parts.entries()) {
    const stats = lstatSync((place = join(place, part)), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!(i === parts.length - 1 ? stats.isFile() : stats.isDirectory())) return 'other';
  }
  const text = readFileSync(place, 'utf8');
  return path.endsWith('.js') && text.includes(TWIN_MARK.trim()) ? COMPILED : digestOf(text);
}

function readRecord(folder: string): Map<string, unknown> {
  const [path, state] = [join(folder, RECORD), stateOf(folder, RECORD)];
  if (state === undefined) return new Map();
  let record: unknown;
  try {
    record = state === 'other' ? undefined : JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    // It is refused below.
  }
  if (!isObject(record) || record['format'] !== FORMAT || !isObject(record['files'])) {
    throw new UsageError(`${path} is not a record that this kubeshape can read; restore it, or choose another --out`);
  }
  return new Map(Object.entries(record['files']).filter(([file]) => isInside(file)));
}

function remove(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (
    let parent = posix.dirname(path);
    parent !== '.' && readdirSync(join(folder, parent)).length === 0;
    parent = posix.dirname(parent)
  ) {
    rmdirSync(join(folder, parent));
  }
}
