/** How kustomize is run, with shell scripts in its place. */
import { chmodSync, existsSync } from 'node:fs';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { kustomize } from '../../cli/kustomize.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);
afterEach(() => vi.unstubAllEnvs());

function install(scripts: Record<string, string>) {
  const { root, path, write } = workspace({}, { linked: false });
  for (const [name, script] of Object.entries(scripts)) {
    write(name, `#!/bin/sh\n${script}\n`);
    chmodSync(path(name), 0o755);
  }
  vi.stubEnv('PATH', root);
}

test.each([
  [{ kustomize: 'echo "$@" $GIT_ALLOW_PROTOCOL', kubectl: 'exit 1' }, [{ output: 'build a none\n' }]],
  [{ kubectl: 'echo "$@" $KUBERC' }, [{ output: 'kustomize a off\n' }]],
  [{ kustomize: 'echo why >&2; exit 1' }, [{ error: 'why' }]],
  [{ kustomize: 'exit 3' }, [{ error: 'kustomize ended with status 3' }]],
  [{}, undefined],
])('with %j', async (scripts, expected) => {
  install(scripts);
  const onBuilt = vi.fn();
  expect(await kustomize(['a'], onBuilt)).toEqual(expected);
  expect(onBuilt).toHaveBeenCalledTimes(expected?.length ?? 0);
});

test('a kustomization of our own is built in a folder that is then removed', async () => {
  install({ kustomize: 'read -r text < "$2/kustomization.yaml"; echo "$text"' });
  const [{ output }] = await kustomize([(folder) => ({ folder })]);
  expect(existsSync(JSON.parse(output).folder)).toBe(false);
});
