const UTF8 = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

/** Bytes as text, as kubectl has it: UTF-8, unless a byte order mark says UTF-16. */
export function* decoded(chunks: Iterable<Uint8Array>): Generator<string> {
  let encoding: string | undefined;
  let streaming: typeof UTF8 | undefined;
  for (const chunk of chunks) {
    const mark = (chunk[0]! << 8) | chunk[1]!;
    encoding ??= mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
    // Streaming is several times slower, and needed only where a chunk may end within a character.
    if (encoding !== 'utf-8' || chunk.at(-1)! >= 0x80) {
      yield (streaming ??= new TextDecoder(encoding, { ignoreBOM: true })).decode(chunk, { stream: true });
    } else {
      yield (streaming ?? UTF8).decode(chunk);
      streaming = undefined;
    }
  }
  if (streaming) yield streaming.decode();
}
