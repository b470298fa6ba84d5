/** Ten times as much of something should take about ten times as long. */
import { createCluster } from 'kubeshape/cluster';
import type { Deployment as Manifest } from 'kubeshape/input/apps/v1';
import { Deployment } from 'kubeshape/validators/apps/v1';
import { toYaml, validateYaml } from 'kubeshape/yaml';
import { RELEASE } from './command.js';
import { alternating, perObject, print, ratio } from './measure.js';

const ROUNDS = 7;
const AS = { fieldManager: 'bench' };
const APP = { name: 'app', image: 'app' };

const many = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

const POD_SPECS = {
  containers: (count) => ({ containers: many(count, (i) => ({ name: `c${i}`, image: 'app' })) }),
  variables: (count) => ({ containers: [{ ...APP, env: many(count, (i) => ({ name: `V${i}`, value: 'x' })) }] }),
  ports: (count) => ({
    containers: [{ ...APP, ports: many(count, (i) => ({ name: `p${i}`, containerPort: i + 1, hostPort: i + 1 })) }],
  }),
  mounts: (count) => ({
    volumes: many(count, (i) => ({ name: `v${i}`, emptyDir: {} })),
    containers: [{ ...APP, volumeMounts: many(count, (i) => ({ name: `v${i}`, mountPath: `/${i}` })) }],
  }),
  issues: (count) => ({ containers: many(count, (i) => ({ name: `C_${i}`, image: 'app' })) }),
} satisfies Record<string, (count: number) => object>;

function around(podSpec: object, name = 'app'): Manifest {
  const labels = { app: name };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec } as Manifest;
}

const apps = (count: number): Manifest[] => many(count, (i) => around({ containers: [APP] }, `app-${i}`));

/** How much longer the probe for ten times `count` takes. */
function growth(count: number, probeFor: (count: number) => () => number): string {
  const { small, large } = alternating({ small: probeFor(count), large: probeFor(10 * count) }, ROUNDS);
  return ratio(large, small);
}

export async function benchScaling(): Promise<void> {
  // Past 1,000 items an object is also measured against the size of a request, so the first range has a step in it.
  console.log('The time for ten times the input, from 500 and from 1,500');
  for (const [name, specOf] of Object.entries(POD_SPECS)) {
    const isAsExpected = (given: Manifest): boolean => Deployment.validate(given).ok === (name !== 'issues');
    const from = (count: number): string => growth(count, (size) => perObject([around(specOf(size))], isAsExpected));
    print(`${name} in one object`, `${from(500)}, ${from(1500)}`);
  }
  const areValid = (text: string): boolean => validateYaml(text).every(({ ok }) => ok);
  print(
    'documents in one text',
    growth(500, (count) => perObject([toYaml(apps(count))], areValid)),
  );

  const cluster = await createCluster({ kubernetes: RELEASE });
  const reapplies = (deployment: Manifest): boolean => cluster.apply(deployment, { ...AS, dryRun: true }).ok;
  const ofApply = growth(500, (count) => {
    const deployment = around(POD_SPECS.variables(count), `of-${count}`);
    cluster.apply(deployment, AS);
    return perObject([deployment], reapplies);
  });
  print('variables in an apply', ofApply);

  const empty = await Promise.all(many(2 * (ROUNDS + 1), () => createCluster({ kubernetes: RELEASE })));
  const ofCluster = growth(500, (count) => () => {
    const [fresh, objects] = [empty.pop()!, apps(count)];
    const start = performance.now();
    if (!objects.every((object) => fresh.apply(object, AS).ok)) throw new Error('the cluster refused an object');
    return performance.now() - start;
  });
  print('objects applied to a cluster', ofCluster);
}
