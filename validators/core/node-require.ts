/**
 * A function that loads a package on the spot, as kubeshape's own files would find it.
 * There is none in a browser, or where the package is not installed.
 */
export function loaderOf(specifier: string): (() => unknown) | undefined {
  try {
    const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
    const path = require.resolve(specifier);
    return process.features.require_module ? (): unknown => require(path) : undefined;
  } catch {
    return undefined;
  }
}
