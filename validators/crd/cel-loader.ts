import type { Cel } from '../core/cel.js';
import { loaderOf } from '../core/node-require.js';

/**
 * Gives CEL to code that cannot wait for it. Most objects have none, so under Node it is loaded on the first call.
 * In a browser or a bundle it has to be loaded beforehand.
 */
export async function celOnNeed(): Promise<() => Cel> {
  const load = loaderOf('kubeshape/runtime/cel');
  let module = load ? undefined : await import('../cel/index.js');
  return () => (module ??= load!() as { cel: Cel }).cel;
}
