/** Repositories with old objects, and a migration of one in this process. */
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { mirror } from '../../cli/migrate/mirror.js';
import { repositoryAt } from '../../cli/migrate/repository.js';
import { writeAll } from '../../cli/migrate/write.js';
import { host } from '../../host/index.js';
import { migrateRepository } from '../../validators/codemod/index.js';
import { workspace } from './workspace.js';

export const DEPLOYMENT = `apiVersion: extensions/v1beta1
kind: Deployment
metadata:
  name: web
  labels: {tier: front}
spec:
  replicas: 1
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: nginx}
`;

export const INGRESS = `apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata:
  name: door
  labels: {tier: front}
spec:
  backend:
    serviceName: shop
    servicePort: 80
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            backend: {serviceName: shop, servicePort: 80}
`;

export const AUTOSCALER = `apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics:
    - type: Resource
      resource: {name: cpu, targetAverageUtilization: 70}
`;

export const repository = (files) => workspace({ '.git/HEAD': '', ...files }, { linked: false });

/** Migrates and writes. `failures` has `file: message` for each issue, and `changed` the files in order. */
export async function migrated({ root, path }, kustomize, paths = ['.']) {
  const rethrow = (error) => {
    throw error;
  };
  const found = repositoryAt(paths.map(path), { leavesOut: () => false, onError: rethrow }, true);
  const files = await migrateRepository(found, { kubernetes: '1.34' }, host, { kustomize, mirror });
  const nameOf = ({ input }) => relative(root, input.name);
  const changed = files.filter(({ text, before }) => text !== before);
  writeAll(changed);
  const said = (sort) =>
    files.flatMap((file) =>
      file.attempts.flatMap((one) => one[sort].map(({ message }) => `${nameOf(file)}: ${message}`)),
    );
  const read = (name) => readFileSync(path(name), 'utf8');
  return { files, changed: changed.map(nameOf), failures: said('issues'), warnings: said('warnings'), read };
}
