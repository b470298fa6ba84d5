/** What git would leave out, by the .gitignore files from the repository's root down. */

import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { contentOf } from './input.js';
import type { Ignored } from './paths.js';

/** A path that is named on the command line is never left out. */
export function ignoredByGit(): Ignored {
  const known = new Map<string, [folder: string, rules: Ignore][]>();

  function rulesFor(folder: string): [string, Ignore][] {
    if (!known.has(folder)) {
      const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
      const file = join(folder, '.gitignore');
      const own: [string, Ignore][] = existsSync(file)
        ? [[folder, ignore({ ignorecase: false }).add(contentOf(file))]]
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
