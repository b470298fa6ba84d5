import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { toYaml } from 'kubeshape/yaml';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../scripts/compare/server.js';
import { kubeconfigOf } from '../support/kubeconfig.js';
import { awkwardString, holding } from '../support/strings.js';
import { removeWorkspaces } from '../support/workspace.js';

const { SEED = '1', CASES = '3000' } = process.env;

afterAll(removeWorkspaces);

test('kubectl reads every string back as it was', async () => {
  const server = await startServer(34);
  onTestFinished(() => server.stop());
  const objects = fc.sample(awkwardString, { seed: Number(SEED), numRuns: Number(CASES) }).map(holding);
  const args = [`--kubeconfig=${kubeconfigOf(server.connection)}`, ...'label --local -f - -o json a=b'.split(' ')];
  const json = execFileSync(join(server.bin, 'kubectl'), args, {
    input: toYaml(objects),
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  const read = JSON.parse(`[${json.replaceAll('\n}\n{', '},{')}]`);
  const changed = objects.filter(({ spec, last }, i) => !isDeepStrictEqual([spec, last], [read[i].spec, read[i].last]));
  expect(changed.map(({ last }) => encodeURI(last))).toEqual([]);
});
