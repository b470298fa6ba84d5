/** Restates generated modules as CommonJS. The emitters write each import and export in one of four forms, at the start of a line. */
import { type Files, HEADER } from '../emit/layout.js';

export function asCommonJs(files: Files): Files {
  return [...files].map(([path, code]) => [path, path.endsWith('.js') ? restated(code) : code]);
}

function restated(code: string): string {
  const body = code
    .slice(HEADER.length)
    .replace(/^import (?:\* as )?(.+) from (".+");$/gm, 'const $1 = require($2);')
    .replace(/^export const (\w+) =/gm, 'const $1 = exports.$1 =')
    .replace(/^export \{ (.+) \};$/gm, (_, pairs: string) => pairs.replace(/(\w+) as (\w+),?/g, 'exports.$2 = $1;'));
  return `${HEADER}"use strict";\n${body}`;
}
