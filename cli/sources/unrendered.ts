import type { Result } from '../../validators/core/issue.js';
import type { Fields } from '../../validators/core/values.js';
import { judgePatch, withUnknowns } from '../../validators/project/index.js';

export type Judge = (object: unknown) => Result<unknown>;

export const judgeUnrendered = (source: Fields, judge: Judge, _places: unknown, role: unknown): Result<unknown> =>
  role ? judgePatch(withUnknowns(source), judge) : judge(withUnknowns(source));
