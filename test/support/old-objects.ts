/** Objects of removed versions that lean on what those versions implied. */
import { changed } from './changed.js';

const metadata = { name: 'loom' };
const template = { metadata: { labels: { app: 'loom' } }, spec: { containers: [{ name: 'c', image: 'loom:1' }] } };
const reference = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'loom' };
const selector = { matchLabels: { yarn: 'wool' } };
const of = (apiVersion, kind, fields) => ({ apiVersion, kind, metadata, ...fields });

export const OLD = {
  deployment: of('extensions/v1beta1', 'Deployment', { spec: { template } }),
  appsDeployment: of('apps/v1beta1', 'Deployment', { spec: { template } }),
  daemonSet: of('extensions/v1beta1', 'DaemonSet', { spec: { template } }),
  replicaSet: of('extensions/v1beta1', 'ReplicaSet', { spec: { template } }),
  statefulSet: of('apps/v1beta1', 'StatefulSet', { spec: { serviceName: 'loom', template } }),
  ingress: of('extensions/v1beta1', 'Ingress', {
    spec: {
      backend: { serviceName: 'loom', servicePort: 80 },
      rules: [{ http: { paths: [{ path: '/', backend: { serviceName: 'loom', servicePort: 'web' } }] } }],
    },
  }),
  autoscaler: of('autoscaling/v2beta1', 'HorizontalPodAutoscaler', {
    spec: {
      scaleTargetRef: reference,
      maxReplicas: 3,
      metrics: [
        { type: 'Resource', resource: { name: 'cpu', targetAverageUtilization: 70 } },
        { type: 'Pods', pods: { metricName: 'knots', selector, targetAverageValue: '5' } },
        { type: 'Object', object: { target: reference, metricName: 'rows', targetValue: '9' } },
        { type: 'External', external: { metricName: 'orders', metricSelector: selector, targetAverageValue: '2' } },
      ],
    },
  }),
  budget: of('policy/v1beta1', 'PodDisruptionBudget', { spec: { minAvailable: 1, selector: {} } }),
  webhooks: of('admissionregistration.k8s.io/v1beta1', 'ValidatingWebhookConfiguration', {
    webhooks: [{ name: 'loom.example.com', sideEffects: 'None', clientConfig: { url: 'https://127.0.0.1:1/' } }],
  }),
  binding: of('rbac.authorization.k8s.io/v1alpha1', 'RoleBinding', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'loom' },
    subjects: [{ apiVersion: 'rbac.authorization.k8s.io/v1alpha1', kind: 'User', name: '*' }],
  }),
  runtimeClass: of('node.k8s.io/v1alpha1', 'RuntimeClass', { spec: { runtimeHandler: 'loom' } }),
  slice: of('discovery.k8s.io/v1beta1', 'EndpointSlice', {
    addressType: 'IPv4',
    endpoints: [{ addresses: ['10.0.0.1'], topology: { 'topology.kubernetes.io/zone': 'north' } }],
  }),
  level: of('flowcontrol.apiserver.k8s.io/v1beta1', 'PriorityLevelConfiguration', {
    spec: { type: 'Limited', limited: { assuredConcurrencyShares: 5, limitResponse: { type: 'Reject' } } },
  }),
  crd: of('apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', {
    metadata: { name: 'looms.example.com' },
    spec: {
      group: 'example.com',
      version: 'v1',
      names: { kind: 'Loom', plural: 'looms' },
      subresources: { status: {} },
      additionalPrinterColumns: [{ name: 'Width', type: 'integer', JSONPath: '.spec.width' }],
      validation: {
        openAPIV3Schema: { properties: { spec: { type: 'object', properties: { width: { type: 'integer' } } } } },
      },
    },
  }),
};

export const OLD_OBJECTS = Object.values(OLD);

/** Its schema is not structural, in each of the ways that were common. */
export const LOOSE_CRD = changed(OLD.crd, {
  'spec.validation.openAPIV3Schema.properties.metadata': {
    description: 'Standard.',
    properties: { name: { maxLength: 9 } },
  },
  'spec.validation.openAPIV3Schema.properties.spec.properties': {
    width: { type: 'integer' },
    port: { anyOf: [{ type: 'string' }, { type: 'integer' }] },
    size: { anyOf: [{ type: 'integer' }, { type: 'string' }] },
    warp: { type: 'object' },
    untyped: { properties: { a: { type: 'string' } } },
    threads: { type: 'array' },
    rows: { type: 'array', items: { type: 'object', properties: { knots: { type: 'integer' } } } },
    free: { type: 'object', additionalProperties: true },
    byName: { type: 'object', additionalProperties: { type: 'object' } },
    either: { type: 'object', oneOf: [{ type: 'object', description: 'A.', required: ['a'] }, { required: ['b'] }] },
  },
});
