import { changed } from './changed.js';

const labels = { app: 'web' };

export const deployment = (changes = {}) =>
  changed(
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web' },
      spec: {
        selector: { matchLabels: { ...labels } },
        template: { metadata: { labels: { ...labels } }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
      },
    },
    changes,
  );

/** The path of the container in `deployment`, for `changed` and as an issue names it. */
export const CONTAINER = 'spec.template.spec.containers.0';
export const CONTAINER_FIELD = 'spec.template.spec.containers[0]';

export const configMapYaml = (data = '  key: value\n', name = 'a') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data}`;

/** A CRD of the kind Widget, whose `spec` has the given schema. */
export const widgetCrd = (spec, { group = 'example.com', kind = 'Widget' } = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
      },
    ],
  },
});

export const widget = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec });
