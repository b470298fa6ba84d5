/** Runs the user's kustomize, or else the one that is part of kubectl. */
import { type ExecFileException, execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { BuildRequest, BuildResult } from '../validators/project/index.js';

const COMMANDS = [
  ['kustomize', 'build'],
  ['kubectl', 'kustomize'],
] as const;

const MOST_SECONDS = 120;
const MOST_MEBIBYTES = 256;

/** Gives nothing if neither program is installed. `onBuilt` hears of each build that has ended. */
export async function kustomize(requests: BuildRequest[], onBuilt?: () => void): Promise<BuildResult[] | undefined> {
  for (const command of COMMANDS) {
    const results: (BuildResult | undefined)[] = [];
    const queue = requests.entries();
    async function work(): Promise<void> {
      for (const [i, request] of queue) {
        results[i] = await build(command, request);
        if (!results[i]) return;
        onBuilt?.();
      }
    }
    await Promise.all(Array.from({ length: availableParallelism() }, work));
    if (results.every((result) => result !== undefined)) return results;
  }
  return undefined;
}

async function build(command: readonly [string, string], request: BuildRequest): Promise<BuildResult | undefined> {
  if (typeof request === 'string') return run(command, [request]);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kubeshape-')));
  try {
    writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify(request(folder)));
    return await run(command, [folder, '--load-restrictor', 'LoadRestrictionsNone']);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function run([program, verb]: readonly [string, string], args: string[]): Promise<BuildResult | undefined> {
  try {
    const { stdout } = await promisify(execFile)(program, [verb, ...args], {
      timeout: MOST_SECONDS * 1000,
      maxBuffer: MOST_MEBIBYTES << 20,
      // No tree with a remote base gets here. Should one ever, git refuses to fetch it. A kuberc could add flags.
      env: { ...process.env, GIT_ALLOW_PROTOCOL: 'none', KUBERC: 'off' },
    });
    return { output: stdout };
  } catch (thrown) {
    const { code, killed, signal, stderr } = thrown as ExecFileException & { stderr?: string };
    if (code === 'ENOENT') return undefined;
    if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return { error: `its output is over ${MOST_MEBIBYTES} MiB` };
    if (killed) return { error: `it takes more than ${MOST_SECONDS} seconds` };
    if (typeof code === 'string') throw thrown;
    return { error: stderr?.trim() || `${program} ended with ${signal ?? `status ${code}`}` };
  }
}
