/** Enough of PEM and DER to tell what a text holds. Bytes are the characters of a string, as `atob` gives them. */

import { conforms } from '../core/format.js';
import { base64 } from './encodings.js';

export interface PemBlock {
  readonly type: string;
  readonly hasHeaders: boolean;
  readonly bytes: string;
}

export interface DerElement {
  readonly tag: number;
  readonly content: string;
}

/** The well-formed blocks. Like Go, it passes over broken ones and over any text around them. */
export function pemBlocks(text: string): PemBlock[] {
  const [, ...candidates] = text.split(/(?:^|\n)-----BEGIN /);
  return candidates.flatMap((candidate) => {
    const [opening = '', ...lines] = candidate.split('\n').map((line) => line.trimEnd());
    const type = opening.slice(0, -'-----'.length);
    const start = lines.findIndex((line) => !line.includes(':'));
    const end = lines.indexOf(`-----END ${type}-----`);
    const body = lines.slice(start, end).join('').replace(/[ \t]/g, '');
    const wellFormed = opening.endsWith('-----') && end >= 0 && conforms(body, base64);
    return wellFormed ? { type, hasHeaders: start > 0, bytes: atob(body) } : [];
  });
}

/** The elements that follow one another in `bytes`, or none unless they fill it exactly. */
export function derElements(bytes: string): DerElement[] {
  const elements: DerElement[] = [];
  for (let next = 0; next < bytes.length; ) {
    const tag = bytes.charCodeAt(next++);
    const size = bytes.charCodeAt(next++);
    // A size of 128 or more says how many bytes the length takes.
    let length = size < 128 ? size : 0;
    for (let digits = size - 128; digits > 0; digits--) length = length * 256 + bytes.charCodeAt(next++);
    if (!(next + length <= bytes.length)) return [];
    elements.push({ tag, content: bytes.slice(next, next + length) });
    next += length;
  }
  return elements;
}
