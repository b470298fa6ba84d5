import type { Format } from '../core/format.js';

export const pathWithoutBacksteps: Format = {
  expected: 'a path without ".." as a part',
  pattern: /^(?!(?:[\s\S]*\/)?\.\.(?:\/|$))/,
};

/** A path that stays inside the folder that it starts from. */
export const descendingPath: Format = {
  expected: 'a relative path without ".." as a part',
  pattern: /^(?!\/|(?:[\s\S]*\/)?\.\.(?:\/|$))/,
};
