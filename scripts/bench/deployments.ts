/** The time to validate a Deployment. */
import { validate as schemaOfModels } from 'kubernetes-models/_schemas/IoK8sApiAppsV1Deployment';
import { Deployment } from 'kubeshape/validators/apps/v1';
import type { KubernetesObject } from '../compare/client.js';
import { alternating, perObject, print, ratio } from './measure.js';

/** The least that any validator must do: look at every value. */
function walk(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value !== undefined;
  if (Array.isArray(value)) {
    for (const item of value) if (!walk(item)) return false;
  } else {
    for (const key in value) if (!walk((value as Record<string, unknown>)[key])) return false;
  }
  return true;
}

function around(podSpec: unknown): object {
  const labels = { app: 'app' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'app' }, spec };
}

export function benchDeployments(objects: KubernetesObject[]): void {
  const models = (object: unknown): boolean => schemaOfModels(object) as boolean;
  const deployments = objects.filter(
    (object: unknown) => Deployment.validate(object).ok && Deployment.is(object) && models(object),
  );
  const time = alternating({
    walk: perObject(deployments, walk),
    structure: perObject(deployments, Deployment.is),
    rules: perObject(deployments, (object) => Deployment.validate(object).ok),
    models: perObject(deployments, models),
  });
  const micro = (figure: number): string => `${figure.toFixed(2)} µs`;
  console.log(`${deployments.length} Deployments, each`);
  print('a bare walk', micro(time.walk));
  print("kubernetes-models' schema check", micro(time.models));
  print(
    'structure check',
    `${micro(time.structure)}, ${ratio(time.structure, time.walk)} the walk, ${ratio(time.models, time.structure)} as fast as kubernetes-models`,
  );
  print('every rule on', `${micro(time.rules)}, ${ratio(time.models, time.rules)} as fast as kubernetes-models`);
}

/** Ten times as much of something should take about ten times as long. */
export function benchScaling(): void {
  const many = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
  const one = { name: 'app', image: 'app' };
  const specs: Record<string, (count: number) => object> = {
    containers: (count) => ({ containers: many(count, (i) => ({ name: `c${i}`, image: 'app' })) }),
    variables: (count) => ({ containers: [{ ...one, env: many(count, (i) => ({ name: `V${i}`, value: 'x' })) }] }),
    ports: (count) => ({
      containers: [{ ...one, ports: many(count, (i) => ({ name: `p${i}`, containerPort: i + 1, hostPort: i + 1 })) }],
    }),
    mounts: (count) => ({
      volumes: many(count, (i) => ({ name: `v${i}`, emptyDir: {} })),
      containers: [{ ...one, volumeMounts: many(count, (i) => ({ name: `v${i}`, mountPath: `/${i}` })) }],
    }),
    issues: (count) => ({ containers: many(count, (i) => ({ name: `C_${i}`, image: 'app' })) }),
  };
  console.log('From 500 to 5,000');
  for (const [name, specOf] of Object.entries(specs)) {
    const timeOf = (count: number): (() => number) => {
      return perObject([around(specOf(count))], (given) => Deployment.validate(given).ok === (name !== 'issues'));
    };
    const { small, large } = alternating({ small: timeOf(500), large: timeOf(5000) }, 7);
    print(name, `${ratio(large, small)} the time`);
  }
}
