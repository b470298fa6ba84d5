import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../generator/paths.js';

export const CLI = join(ROOT, 'dist/cjs/cli.cjs');

const folders: string[] = [];

export function removeWorkspaces() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** A user's project with the given files, in which this checkout is installed as kubeshape. */
export function workspace(files = {}, { linked = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kubeshape-test-')));
  folders.push(root);
  const place = (path) => (mkdirSync(dirname(join(root, path)), { recursive: true }), join(root, path));
  const write = (path, content) =>
    writeFileSync(
      place(path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  const link = (path, target) => symlinkSync(target, place(path));
  for (const [path, content] of Object.entries(files)) write(path, content);
  if (linked) link('node_modules/kubeshape', ROOT);
  if (linked) link('node_modules/@sinclair', join(ROOT, 'node_modules/@sinclair'));

  const { NO_COLOR: _off, FORCE_COLOR: _on, ...plain } = process.env;
  const run = (program, args, { env = {}, ...options } = {}) =>
    spawnSync(program, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      env: { ...plain, ...env },
      ...options,
    });
  const kubeshape = (args, options?) => run(process.execPath, [CLI, ...args], options);
  /** What the compiler says against the files; `""` if they compile. */
  const compile = (paths, { compiler = join(ROOT, 'node_modules/typescript'), ...settings } = {}) => {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      module: 'nodenext',
      target: 'es2023',
      lib: ['es2023'],
      types: [],
      ...settings,
    };
    write('tsconfig.json', { compilerOptions, include: paths });
    const { stdout, stderr } = run(process.execPath, [join(compiler, 'bin/tsc'), '-p', '.']);
    return stdout + stderr;
  };
  return { root, write, link, run, kubeshape, compile, path: (path) => join(root, path) };
}
