import type { Cel } from '../cel/index.js';
import { type StandardParser, syntaxChecker } from '../cel/syntax.js';
import type { CelChecker } from '../core/cel.js';
import { loaderOf } from '../core/node-require.js';

export interface CelOnNeed {
  cel: () => Cel;
  parse: CelChecker;
}

/**
 * Gives CEL to code that cannot wait for it. It is slow to load, so under Node that happens on the first call.
 * In a browser or a bundle it has to be loaded beforehand.
 */
export async function celOnNeed(): Promise<CelOnNeed> {
  const loadWhole = loaderOf('kubeshape/runtime/cel');
  let whole = loadWhole ? undefined : await import('../cel/index.js');
  const cel = (): Cel => (whole ??= loadWhole!() as { cel: Cel }).cel;
  let parse: CelChecker | undefined;
  return { cel, parse: (expression) => (parse ??= parserAlone() ?? cel().parse)(expression) };
}

/** The library's parser loads in a tenth of the time of the library. Its file is not exported, so the version is pinned. */
function parserAlone(): CelChecker | undefined {
  const library = loaderOf('@bufbuild/cel', 'parser.js')?.() as
    | { parse(source: string): { expr: ReturnType<StandardParser> } }
    | undefined;
  return library && syntaxChecker((source) => library.parse(source).expr);
}
