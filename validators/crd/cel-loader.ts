import type { Cel } from '../cel/index.js';
import { loaderOf } from '../node-require.js';

/**
 * Gives CEL to code that cannot wait for it. It is slow to load, so under Node that happens on the first call.
 * In a browser or a bundle it has to be loaded beforehand.
 */
export async function celOnNeed(): Promise<() => Cel> {
  const load = loaderOf('kubeshape/runtime/cel');
  let loaded = load ? undefined : await import('../cel/index.js');
  return () => (loaded ??= load!() as { cel: Cel }).cel;
}
