/** `kubeshape/migrate`: from a removed or deprecated API version to its successor. */
import type { Result } from '../core/issue.js';
import { checkOptions } from '../core/options.js';
import { OPTIONS, type Options } from '../core/target.js';
import { migrationOf } from './migration.js';
import type { Migrated } from './successors.js';

export type { Migrated };

/**
 * The object in the best version that the release `kubernetes` serves, by default the newest, with its behaviour
 * kept and validated as that version. What could not be carried over is a warning. An object whose version is not on
 * its way out is only validated.
 */
export function migrate<const T, const O extends Options | undefined = undefined>(
  object: T,
  options?: O,
): Result<Migrated<T, O extends unknown ? ('kubernetes' extends keyof O ? O['kubernetes'] : undefined) : never>>;
export function migrate(object: unknown, options?: Options): Result<unknown> {
  checkOptions(options, OPTIONS);
  const { remarks, verdict } = migrationOf(object, options);
  if (!verdict) return { ok: false, ...remarks };
  return { ...verdict, warnings: [...remarks.warnings, ...verdict.warnings] };
}
