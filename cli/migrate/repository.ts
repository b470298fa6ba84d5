/** Finds the files to migrate, which of them may be written, and the kustomizations that may build on them. */
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { host } from '../../host/index.js';
import type { Hold, Repository, SourceFile } from '../../validators/codemod/index.js';
import { type Ignored, type Input, inputsAt, textOf } from '../../validators/project/index.js';
import { KUSTOMIZATION_FILES, type WalkOptions } from '../../validators/project/paths.js';
import { encodingOf, isWritable } from './write.js';

/** Without a `.git` to say where a repository ends, the search goes no deeper than this. */
const DEEPEST_WITHOUT_GIT = 4;

const isWithin = (path: string, top: string): boolean =>
  path === top || path.startsWith(top.endsWith(sep) ? top : top + sep);
const hasKustomization = (folder: string): boolean =>
  KUSTOMIZATION_FILES.some((name) => host.exists(join(folder, name)));

export function repositoryAt(
  paths: string[],
  { leavesOut, onError }: Required<WalkOptions>,
  willWrite: boolean,
): Repository {
  const inputs = inputsAt(paths, host, { leavesOut, onError });
  const pipes = new Set(inputs.filter(({ isPipe }) => isPipe).map(({ name }) => name));
  const given = paths.filter((path) => !pipes.has(path) && host.exists(path)).map(host.realPath);
  const files = new Map<string, SourceFile>();
  for (const input of [...inputs, ...inputs.flatMap((one) => helpersOf(one, leavesOut))]) {
    try {
      const path = input.isPipe ? input.name : host.realPath(input.name);
      const file = { input, before: textOf(input) };
      if (!files.has(path)) files.set(path, { ...file, hold: holdOn(file, path, given, willWrite) });
    } catch (error) {
      onError(error);
    }
  }
  const tops = [...new Set(given.flatMap(topsOf))];
  return { files, surroundings: tops.flatMap(filesBelow), tops: [...tops, host.realPath('.')] };
}

/** The named templates of a Helm chart, which often choose the `apiVersion`. */
function helpersOf({ name }: Input, leavesOut: Ignored): Input[] {
  const folder = join(dirname(name), 'templates');
  if (basename(name) !== 'Chart.yaml' || !host.exists(folder) || !host.stat(folder).isDirectory()) return [];
  const helpers = host.list(folder).filter((entry) => entry.isFile() && entry.name.endsWith('.tpl'));
  return helpers
    .map((entry) => join(folder, entry.name))
    .filter((path) => !leavesOut(path, folder))
    .map((path) => host.open(path, true));
}

function holdOn(file: SourceFile, path: string, given: string[], willWrite: boolean): Hold | undefined {
  if (file.input.isPipe) return undefined;
  const hold = (message: string): Hold => ({ code: 'forbidden', message });
  if (!given.some((top) => isWithin(path, top)))
    return hold(`is behind a link that leads out of the folder; to migrate it, name ${path}`);
  if (!encodingOf(file))
    return hold('is in a file that is not UTF-8, which cannot be edited without loss; save it as UTF-8');
  return willWrite && !isWritable(path) ? hold('is in a file or folder that is read-only') : undefined;
}

/** The root of the git repository. Without one: the working folder, and the two above a kustomization, where its overlays tend to be. */
function topsOf(path: string): string[] {
  const start = host.stat(path).isDirectory() ? path : dirname(path);
  const above = [start];
  for (const folder of above) if (folder !== dirname(folder)) above.push(dirname(folder));
  const repository = above.find((folder) => host.exists(join(folder, '.git')));
  if (repository) return [repository];
  const shared = [tmpdir(), homedir()].filter(host.exists).map(host.realPath);
  const own = above.filter((folder) => !shared.some((other) => isWithin(other, folder)));
  const outermost = own.findLastIndex(hasKustomization);
  const holder = outermost < 0 ? own[0] : (own[outermost + 2] ?? own.at(-1));
  return own.filter((folder) => folder === holder || folder === host.realPath('.'));
}

function filesBelow(top: string): Input[] {
  const deepest = host.exists(join(top, '.git')) ? Infinity : DEEPEST_WITHOUT_GIT;
  // A link may lead anywhere, and what cannot be read builds on nothing.
  const leavesOut: Ignored = (path, _, isFolder) =>
    path !== top && !isFolder && host.exists(path)
      ? !host.stat(path).isFile()
      : relative(top, path).split(sep).length > deepest;
  return inputsAt([top], host, { leavesOut, onError() {} });
}
