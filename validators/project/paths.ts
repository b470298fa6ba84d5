/** Turns the paths that a user names into inputs. */
import type { Entry, FolderEntry, Host, Input } from './host.js';

export const STANDARD_INPUT = '-';
export const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
export const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const PASSED_OVER = new Set(['node_modules', '.git']);

/** Whether a path is to be left out. `root` is the path that the user named, and that led to it. */
export type Ignored = (path: string, root: string, isFolder?: boolean) => boolean;

export interface WalkOptions {
  leavesOut?: Ignored;
  /** Hears of a path that cannot be listed. Without it, the error is thrown. */
  onError?: (error: unknown) => void;
}

/** A glob applies at any depth, as in a .gitignore, and to all that is below a folder. */
export function ignoredBy(globs: string[], { path: { relative, sep }, load }: Host): Ignored {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/+$/g, '')).filter(Boolean);
  const matches = load('picomatch')(
    patterns.flatMap((glob) => [glob, `${glob}/**`, `**/${glob}`, `**/${glob}/**`]),
    { dot: true },
  );
  // `**` does not match a leading `..`, which a file outside the working folder has.
  const matchesPath = (path: string): boolean => {
    const text = path.replaceAll(sep, '/');
    return matches(text) || matches(text.replace(/^(?:\.\.\/)+/, ''));
  };
  return (path, root) => [path, relative('', path), relative(root, path)].some(matchesPath);
}

/** In the order given, and by name within a folder. */
export function inputsAt(paths: string[], host: Host, { leavesOut, onError }: WalkOptions = {}): Input[] {
  const inputs: Input[] = [];
  const visited = new Set<string>();

  function visit(path: string, root: string, listed?: FolderEntry): void {
    if (leavesOut?.(path, root, listed?.isDirectory())) return;
    try {
      const entry = listed && !listed.isSymbolicLink() ? listed : followed(path, listed);
      if (entry?.isDirectory()) enter(path, root);
      else if (entry?.isFile() && (!listed || MANIFEST_FILE.test(path) || KUSTOMIZATION_FILES.includes(listed.name)))
        inputs.push(host.open(path, !!listed));
      else if (!listed) inputs.push(host.openPipe(path));
    } catch (error) {
      if (!onError) throw error;
      onError(error);
    }
  }

  /** A broken link in a folder matters only if it stands for a manifest. */
  function followed(path: string, listed: FolderEntry | undefined): Entry | undefined {
    return listed && !MANIFEST_FILE.test(path) && !host.exists(path) ? undefined : host.stat(path);
  }

  function enter(folder: string, root: string): void {
    const real = host.realPath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of host.list(folder).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (!PASSED_OVER.has(entry.name)) visit(host.path.join(folder, entry.name), root, entry);
    }
  }

  for (const path of new Set(paths)) {
    if (path === STANDARD_INPUT) inputs.push(host.openPipe(path));
    else visit(path, path);
  }
  return inputs;
}
