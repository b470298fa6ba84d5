/** Reads files and pipes a chunk at a time. */
import { closeSync, mkdtempSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Input } from '../validators/project/index.js';
import { decoded } from '../validators/yaml/decode.js';
import { patiently } from './patiently.js';

const CHUNK = 1 << 16;
/** How much of a pipe is kept in memory. The rest goes to a temporary file. */
const KEPT_CHUNKS = 256;

/** Every reader decodes a chunk before it yields to another, so they can share one buffer. */
const buffer = Buffer.allocUnsafe(CHUNK);

/** Reads until the buffer is full or the input ends. */
function readChunk(fd: number, position: number | null): Buffer {
  let size = 0;
  for (let read = 1; read > 0 && size < CHUNK; size += read) {
    read = patiently(() => readSync(fd, buffer, size, CHUNK - size, position === null ? null : position + size));
  }
  return buffer.subarray(0, size);
}

/** How many more bytes of small files may be kept, so that looking ahead does not read them twice. */
let spare = 32 << 20;

export function fileInput(path: string, found: boolean): Input {
  let kept: Uint8Array[] | undefined;
  function* read(): Generator<Uint8Array> {
    const fd = openSync(path, 'r');
    try {
      // Only at its end does a file give fewer bytes than it is asked for.
      for (let [size, isFirst] = [CHUNK, true]; size === CHUNK; isFirst = false) {
        size = readSync(fd, buffer);
        if (isFirst && size < CHUNK && (spare -= size) > 0) kept = [Buffer.from(buffer.subarray(0, size))];
        if (size > 0) yield buffer.subarray(0, size);
      }
    } finally {
      closeSync(fd);
    }
  }
  return { name: path, found, chunks: () => kept ?? read() };
}

export const contentOf = (path: string | 0): string => [...decoded([readFileSync(path)])].join('');

/** Standard input, or a named pipe such as the shell's `<(…)`. */
export class PipeInput implements Input {
  readonly name: string;
  readonly found = false;
  readonly isPipe = true;
  #fd: number | undefined;
  #ended = false;
  /** Each chunk so far, or its position in the temporary file. */
  readonly #seen: (Buffer | number)[] = [];
  #spool: number | undefined;

  constructor(name: string, fd?: number) {
    this.name = name;
    this.#fd = fd;
  }

  *chunks(): Generator<Uint8Array> {
    for (let i = 0; i < this.#seen.length || this.#readMore(); i++) {
      const chunk = this.#seen[i]!;
      yield typeof chunk === 'number' ? readChunk(this.#spool!, chunk) : chunk;
    }
  }

  #readMore(): boolean {
    if (this.#ended) return false;
    const chunk = readChunk((this.#fd ??= openSync(this.name, 'r')), null);
    this.#ended = chunk.length < CHUNK;
    if (chunk.length === 0) return false;
    if (this.#seen.length === KEPT_CHUNKS) this.#spool = openSpool();
    if (this.#spool === undefined) {
      this.#seen.push(Buffer.from(chunk));
    } else {
      writeFileSync(this.#spool, chunk);
      this.#seen.push((this.#seen.length - KEPT_CHUNKS) * CHUNK);
    }
    return true;
  }
}

/** A file that has no name, since the stream may hold Secrets. Where none can be had, memory must do. */
function openSpool(): number | undefined {
  try {
    const folder = mkdtempSync(join(process.getBuiltinModule('node:os').tmpdir(), 'kubeshape-'));
    const fd = openSync(join(folder, 'input'), 'w+', 0o600);
    rmSync(folder, { recursive: true });
    return fd;
  } catch {
    return undefined;
  }
}
