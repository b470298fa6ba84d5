/** `--sources`: a repository of overlays beside kustomize alone, and a Pod with many variables. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { kustomizeFolder } from '../compare/conda.js';
import { CLI, streaming } from './command.js';
import { alternating, execute, print, ratio, wallTime } from './measure.js';
import { typicalObjects } from './typical.js';

const OVERLAYS = 100;

export function benchSources(scratch: string): void {
  process.env['PATH'] = kustomizeFolder() + delimiter + process.env['PATH'];
  function write(path: string, ...documents: unknown[]): string {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), documents.map((one) => dump(one, { noRefs: true })).join('---\n'));
    return join(scratch, path);
  }
  const objects = [...new Map(typicalObjects().map((object) => [object.kind, object])).values()];
  write('repository/base/objects.yaml', ...objects);
  write('repository/base/kustomization.yaml', { resources: ['objects.yaml'] });
  const overlays = Array.from({ length: OVERLAYS }, (_, i) => {
    const patch = JSON.stringify([{ op: 'add', path: '/spec/replicas', value: i }]);
    const overlay = {
      resources: ['../base'],
      namespace: `team-${i}`,
      patches: [{ target: { kind: 'Deployment' }, patch }],
    };
    return dirname(write(`repository/team-${i}/kustomization.yaml`, overlay));
  });

  console.log('Sources');
  const ours = wallTime(process.execPath, [...CLI, '--sources', join(scratch, 'repository')]);
  function theirs(): number {
    const start = performance.now();
    for (const overlay of overlays) execute('kustomize', ['build', overlay]);
    return performance.now() - start;
  }
  const time = alternating({ ours, theirs }, 3);
  print(
    `${OVERLAYS} overlays of ${objects.length} objects, against kustomize on each in turn`,
    `${time.ours.toFixed(0)} ms against ${time.theirs.toFixed(0)} ms, ${ratio(time.ours, time.theirs)} the time`,
  );
  for (const count of [3000, 30_000]) {
    const env = Array.from({ length: count }, (_, i) => ({ name: `V${i}`, value: `\${V${i}}` }));
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a' },
      spec: { containers: [{ name: 'a', image: 'a', env }] },
    };
    print(`${count} variables in one Pod`, streaming(write('pod.yaml', pod), '--sources'));
  }
}
