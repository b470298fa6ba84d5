/**
 * A function that loads a package on the spot, as kubeshape's own files would find it, or a file beside its entry.
 * There is none in a browser, or where the package is not installed.
 */
export function loaderOf(specifier: string, sibling?: string): (() => unknown) | undefined {
  try {
    const module = process.getBuiltinModule('node:module');
    const require = module.createRequire(import.meta.url);
    const entry = require.resolve(specifier);
    const path = sibling ? module.createRequire(entry).resolve(`./${sibling}`) : entry;
    return process.features.require_module ? (): unknown => require(path) : undefined;
  } catch {
    return undefined;
  }
}
