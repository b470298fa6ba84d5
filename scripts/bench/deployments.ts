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

export function benchDeployments(objects: KubernetesObject[], sort: string): void {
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
  console.log(`${deployments.length} ${sort} Deployments, each`);
  print('a bare walk', micro(time.walk));
  print("kubernetes-models' schema check", micro(time.models));
  print(
    'structure check',
    `${micro(time.structure)}, ${ratio(time.structure, time.walk)} the walk, ${ratio(time.models, time.structure)} as fast as kubernetes-models`,
  );
  print('every rule on', `${micro(time.rules)}, ${ratio(time.models, time.rules)} as fast as kubernetes-models`);
}
