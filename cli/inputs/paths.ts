/** Turns the paths on a command line into inputs. */
import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileInput, type Input, PipeInput } from './input.js';

export const STANDARD_INPUT = '-';

const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
const PASSED_OVER = new Set(['node_modules', '.git']);

/** Whether a path is to be left out. `root` is the path on the command line that led to it. */
export type Ignored = (path: string, root: string, isFolder?: boolean) => boolean;

/** What `--ignore` and `--gitignore` leave out. */
export async function leftOutBy({
  ignore = [],
  gitignore,
}: {
  ignore?: string[];
  gitignore?: boolean;
}): Promise<Ignored> {
  const tests = [await ignoredBy(ignore), ...(gitignore ? [(await import('./gitignore.js')).ignoredByGit()] : [])];
  return (...place) => tests.some((test) => test(...place));
}

/** A glob applies at any depth, as in a .gitignore, and to all that is below a folder. */
export async function ignoredBy(globs: string[]): Promise<Ignored> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/+$/g, '')).filter(Boolean);
  const matches = picomatch(
    patterns.flatMap((glob) => [glob, `${glob}/**`, `**/${glob}`, `**/${glob}/**`]),
    { dot: true },
  );
  return (path, root) =>
    [path, relative('', path), relative(root, path)].some((form) => matches(form.replaceAll(sep, '/')));
}

export function rethrow(error: unknown): never {
  throw error;
}

/** In the order given, and by name within a folder. A path that cannot be listed goes to `fail`. */
export function inputsAt(paths: string[], fail: (error: unknown) => void, ignored: Ignored = () => false): Input[] {
  const inputs: Input[] = [];
  const visited = new Set<string>();

  function visit(path: string, root: string, listed?: Dirent): void {
    if (ignored(path, root, listed?.isDirectory())) return;
    try {
      const entry = listed && !listed.isSymbolicLink() ? listed : followed(path, listed);
      if (entry?.isDirectory()) enter(path, root);
      else if (entry?.isFile() && (!listed || MANIFEST_FILE.test(path))) inputs.push(fileInput(path, !!listed));
      else if (!listed) inputs.push(new PipeInput(path));
    } catch (error) {
      fail(error);
    }
  }

  function enter(folder: string, root: string): void {
    const real = realpathSync.native(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) if (!PASSED_OVER.has(entry.name)) visit(join(folder, entry.name), root, entry);
  }

  for (const path of new Set(paths)) {
    if (path === STANDARD_INPUT) inputs.push(new PipeInput('stdin', 0));
    else visit(path, path);
  }
  return inputs;
}

/** A broken link in a folder matters only if it stands for a manifest. */
function followed(path: string, listed: Dirent | undefined): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (listed && !MANIFEST_FILE.test(path)) return undefined;
    throw error;
  }
}
