/** tsc copies no JavaScript to its `outDir`, so each module can have a TypeScript twin, which tsc prefers and compiles. */
import { type Files, HEADER } from '../emit/layout.js';

/** It stays in what tsc makes of a twin, which lands on the module where a project has no `outDir`. */
export const TWIN_MARK = '// @ts-nocheck: the twin of a JavaScript module, for tsc to compile.\n';

/** A constant as the emitters declare it, with its hover text. */
const DECLARED = /^(\/\*\*(?:[^*]|\*(?!\/))*\*\/\n)?export declare const (\w+): ([^]*?);\n(?! |\})/gm;
/** These lines are the same in the code, where they export the types too. */
const OTHER_NAMES = /^export \{ .*\n/gm;

export function* twinsOf(files: Map<string, string>): Files {
  for (const [path, code] of files) {
    const declarations = path.endsWith('.js') && files.get(path.replace(/js$/, 'd.ts'));
    if (declarations)
      yield [path.replace(/js$/, 'ts'), twin(code.slice(HEADER.length), declarations.slice(HEADER.length))];
  }
}

function twin(code: string, declarations: string): string {
  const heads = new Map<string, string>();
  const types = declarations
    .replace(OTHER_NAMES, '')
    .replace(DECLARED, (_, hover: string | undefined, name: string, type: string) => {
      heads.set(name, `${hover ?? ''}export const ${name}: ${type}`);
      return '';
    });
  return (
    HEADER + TWIN_MARK + code.replace(/^export const (\w+)/gm, (head, name: string) => heads.get(name) ?? head) + types
  );
}
