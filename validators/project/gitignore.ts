/** What git would leave out, by the .gitignore files from the repository's root down. Flux's .sourceignore is alike. */

import type { Ignore } from 'ignore';
import { textOf } from './documents.js';
import type { Host } from './host.js';
import type { Ignored } from './paths.js';

/** A path that is named on the command line is never left out. */
export function ignoredByFiles(
  name: '.gitignore' | '.sourceignore',
  { path: { dirname, join, relative, resolve, sep }, exists, open, load }: Host,
): Ignored {
  const known = new Map<string, [folder: string, rules: Ignore][]>();

  function rulesFor(folder: string): [string, Ignore][] {
    if (!known.has(folder)) {
      const isTop = dirname(folder) === folder || exists(join(folder, '.git'));
      const file = join(folder, name);
      const own: [string, Ignore][] = exists(file)
        ? [[folder, load('ignore')({ ignorecase: false }).add(textOf(open(file, false)))]]
        : [];
      known.set(folder, [...(isTop ? [] : rulesFor(dirname(folder))), ...own]);
    }
    return known.get(folder)!;
  }

  return (given, root, isFolder) => {
    const path = resolve(given);
    const verdicts = rulesFor(dirname(path)).map(([folder, rules]) =>
      rules.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : '')),
    );
    return given !== root && !!verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored;
  };
}
