/**
 * What the real kustomize has built, kept for the tests that run without it. A build is known by its request and by all
 * the files that it may read, so other files find no recording. The live tests write the recordings when run with `-u`.
 */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { kustomize } from '../../cli/kustomize.js';
import { ROOT } from '../../generator/paths.js';
import type { BuildRequest, Kustomize } from '../../validators/project/index.js';

/** A workspace, or its place in a mirror. */
const WORKSPACE = /[^"=]*kubeshape-test-\w+/g;
const SCRATCH = /[^\s'"]*kubeshape-\w{6}\b/g;

export const recordingOf = (name: string) => join(ROOT, `test/recordings/${name}.json`);

function filesIn(folder: string): unknown[] {
  const contentOf = (path) => (statSync(path).isDirectory() ? filesIn(path) : readFileSync(path, 'utf8'));
  return readdirSync(folder)
    .sort()
    .map((name) => [name, contentOf(join(folder, name))]);
}

function identityOf(request: BuildRequest) {
  const text = JSON.stringify(typeof request === 'string' ? request : request('/'));
  const roots = [...new Set(text.match(WORKSPACE))].map((path) => join('/', path));
  const content = JSON.stringify([text.replace(WORKSPACE, ''), roots.map(filesIn)]);
  return { root: roots[0], digest: createHash('sha256').update(content).digest('hex').slice(0, 12) };
}

/** The real kustomize, and the text of a recording of all that it has built. */
export function recorder() {
  const builds = new Map<string, string>();
  const recording: Kustomize = async (requests) => {
    const results = (await kustomize(requests))!;
    for (const [i, { root, digest }] of requests.map(identityOf).entries()) {
      const result = JSON.stringify(results[i]).replaceAll(root, '<root>').replace(SCRATCH, '<scratch>');
      // An error may print a Go pointer, which differs on each run.
      builds.set(digest, result.replace(/&\{0x\w+/g, '&{0x0'));
    }
    return results;
  };
  const lines = () => Array.from(builds, ([digest, result]) => `"${digest}": ${result}`).sort();
  return { kustomize: recording, text: () => `{\n${lines().join(',\n')}\n}\n` };
}

export function replayed(name: string): Kustomize {
  const builds = JSON.parse(readFileSync(recordingOf(name), 'utf8'));
  return async (requests) =>
    requests.map(identityOf).map(({ root, digest }) => {
      if (!builds[digest]) throw new Error('no such build is recorded; if it is right, run the live tests with -u');
      return JSON.parse(JSON.stringify(builds[digest]).replaceAll('<root>', root));
    });
}
