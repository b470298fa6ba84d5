/** Migrates the documents of one file. */
import { isUtf8 } from 'node:buffer';
import { decoded } from '../../validators/yaml/decode.js';
import { documentsOf } from '../../validators/yaml/documents.js';
import type { Input } from '../inputs/input.js';
import type { Lines } from './diff.js';
import { type Attempt, migratedDocument, type Settings } from './documents.js';

export interface MigratedFile {
  before: string;
  after: string;
  attempts: Attempt[];
  /** The lines of `before` that may be a Secret's. */
  secrets: Lines[];
}

export function migratedFile(input: Input, options: Omit<Settings, 'lineEnd' | 'isLenient'>): MigratedFile {
  const bytes = Buffer.concat(Array.from(input.chunks(), (chunk) => Buffer.from(chunk)));
  const before = [...decoded([bytes])].join('');
  const file: MigratedFile = { before, after: '', attempts: [], secrets: [] };
  let done = 0;
  for (const document of documentsOf([before], Infinity)) {
    const { text, line } = document;
    const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
    const migrated = migratedDocument(document, { ...options, lineEnd, isLenient: input.found });
    const start = before.indexOf(text, done);
    file.after += before.slice(done, start) + migrated.text;
    done = start + text.length;
    for (const attempt of migrated.attempts) file.attempts.push(attempt);
    const lines = text.trimEnd().split('\n').length;
    if (migrated.mayHoldSecret) file.secrets.push([line + Number(text.startsWith('---')), line + lines - 1]);
  }
  file.after += before.slice(done);
  if (file.after !== before && !isUtf8(bytes)) {
    throw new Error(`${input.name}: it is not UTF-8, so it cannot be edited without loss; save it as UTF-8`);
  }
  return file;
}
