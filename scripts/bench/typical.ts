/** Manifests as teams write them, for a benchmark that is given none. The test seeds set every field, which nobody does. */
import type { Container } from 'kubeshape/input/core/v1';
import type { KubernetesObject } from '../compare/client.js';

const APPS = 60;

/** Each feature turns up in a different share of the apps, so that no two have the same shape. */
const every = (n: number, app: number): true | undefined => app % n === 0 || undefined;

function container(name: string, app: number): Container {
  const probe = app % 2 ? { httpGet: { path: '/healthz', port: 'http' } } : { tcpSocket: { port: 8080 } };
  const secret = { name: 'DATABASE_PASSWORD', valueFrom: { secretKeyRef: { name, key: 'password' } } };
  return {
    name,
    image: `example.com/shop/${name}:1.${app}.0`,
    imagePullPolicy: every(3, app) && 'IfNotPresent',
    args: every(2, app) && ['--listen=:8080', '--log-level=info', `--config=/etc/${name}/config.yaml`],
    ports: [{ name: 'http', containerPort: 8080, protocol: every(2, app) && 'TCP' }],
    env: [...Array.from({ length: app % 5 }, (_, i) => ({ name: `OPTION_${i}`, value: `${i * app}` })), secret],
    resources: app % 4 ? { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } } : undefined,
    readinessProbe: app % 5 ? { ...probe, periodSeconds: 10 } : undefined,
    livenessProbe: every(2, app) && { ...probe, initialDelaySeconds: 30 },
    securityContext: every(3, app + 1) && { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
    volumeMounts: every(2, app) && [{ name: 'config', mountPath: `/etc/${name}`, readOnly: true }],
  } as Container;
}

function objectsOf(app: number): object[] {
  const name = `app-${app}`;
  const selector = { 'app.kubernetes.io/name': name };
  const labels = { ...selector, 'app.kubernetes.io/part-of': 'shop', 'app.kubernetes.io/version': `1.${app}.0` };
  const metadata = { name, namespace: 'shop', labels };
  const pod = {
    serviceAccountName: name,
    securityContext: every(3, app) && { runAsNonRoot: true, runAsUser: 65534, fsGroup: 65534 },
    containers: [container(name, app), ...(every(7, app) ? [{ name: 'proxy', image: 'example.com/proxy:2' }] : [])],
    nodeSelector: every(5, app) && { 'kubernetes.io/os': 'linux' },
    volumes: every(2, app) && [{ name: 'config', configMap: { name } }],
  };
  const annotations = every(4, app) && { 'prometheus.io/scrape': 'true' };
  const template = { metadata: { labels, annotations }, spec: pod };
  const rules = [{ apiGroups: [''], resources: ['configmaps', 'endpoints'], verbs: ['get', 'list', 'watch'] }];
  const ports = [{ name: 'http', port: 80, targetPort: 'http' }];
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 1 + (app % 3), selector: { matchLabels: selector }, template },
    },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector, ports } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'config.yaml': `workers: ${app}\ntimeout: 30s\n` } },
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata, rules },
  ];
}

/** They pass through JSON, as objects that were read from a file have. */
export const typicalObjects = (): KubernetesObject[] =>
  JSON.parse(JSON.stringify(Array.from({ length: APPS }, (_, app) => objectsOf(app)).flat())) as KubernetesObject[];
