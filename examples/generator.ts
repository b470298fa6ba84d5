/**
 * Prints the manifests of a few web services. Types catch what they can as you write, and `create` the rest.
 *
 *     npx tsx examples/generator.ts | kubectl apply -f -
 */
import type { Manifest } from 'kubeshape';
import { Deployment } from 'kubeshape/validators/apps/v1';
import { Service } from 'kubeshape/validators/core/v1';

interface WebService {
  name: string;
  image: string;
  replicas: number;
}

const target = { kubernetes: '1.34' };

function manifestsOf({ name, image, replicas }: WebService): Manifest[] {
  const labels = { app: name };
  const container = { name, image, ports: [{ name: 'http', containerPort: 8080 }] };
  const template = { metadata: { labels }, spec: { containers: [container] } };
  return [
    Deployment.create({ metadata: { name }, spec: { replicas, selector: { matchLabels: labels }, template } }, target),
    Service.create(
      { metadata: { name }, spec: { selector: labels, ports: [{ port: 80, targetPort: 'http' }] } },
      target,
    ),
  ];
}

const services: WebService[] = [
  { name: 'shop', image: 'bakery/shop:1.4', replicas: 3 },
  { name: 'orders', image: 'bakery/orders:2.0', replicas: 1 },
];

console.log(JSON.stringify({ apiVersion: 'v1', kind: 'List', items: services.flatMap(manifestsOf) }, null, 2));
