/** Writes migrated files in the encodings that they had, all or none. */
import { accessSync, constants, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeWholeFile } from '../../generator/standalone/whole-file.js';
import type { MigratedFile, SourceFile } from '../../validators/codemod/index.js';

type Encode = (text: string) => Buffer;

const ENCODINGS: Encode[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
];

/** The encoding that gives a file's bytes back from its text, if one does. */
export function encodingOf({ input, before }: SourceFile): Encode | undefined {
  // An input may remember its bytes, and would then hide an edit that was made since.
  const bytes = readFileSync(input.name);
  return ENCODINGS.find((encode) => encode(before).equals(bytes));
}

/** A rename would replace even a file that is read-only. */
export function isWritable(path: string): boolean {
  try {
    for (const place of [path, dirname(path)]) accessSync(place, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** An object and its patches are right only together, so a write that fails takes back those before it. */
export function writeAll(files: MigratedFile[]): void {
  const undoings: (() => void)[] = [];
  try {
    for (const file of files) {
      const encode = encodingOf(file);
      if (!encode) throw new Error(`${file.input.name} has changed since it was read`);
      writeWholeFile(file.input.name, encode(file.text));
      undoings.push(() => writeWholeFile(file.input.name, encode(file.before)));
    }
  } catch (error) {
    for (const undo of undoings) undo();
    throw error;
  }
}
