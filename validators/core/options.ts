/** Refuses the options that a public function does not have, since it would ignore them in silence. */
import { UsageError } from './issue.js';
import { isObject } from './values.js';
import { closest, didYouMean, either, show } from './wording.js';

/** The names of the options `T`. A literal of this type compiles only if it has them all, and no other. */
export type OptionNames<T> = { readonly [Name in keyof T]-?: true };

/** Throws a `UsageError` that proposes the nearest of `names`. */
export function checkOptions(options: unknown, names: Readonly<Record<string, true>>): void {
  // `objects.map(validate)` passes an index.
  if (options === undefined || options === null || Number.isInteger(options)) return;
  if (!isObject(options)) {
    const hint = typeof options === 'string' && names['kubernetes'] ? `, such as { kubernetes: ${show(options)} }` : '';
    throw new UsageError(`the options must be an object${hint}, not ${show(options)}`);
  }
  for (const name in options) {
    if (names[name] === true) continue;
    const known = Object.keys(names);
    throw new UsageError(
      `unknown option ${show(name)}${didYouMean(closest(name, known)) || `; give ${either(known)}`}`,
    );
  }
}
