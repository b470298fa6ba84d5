/** The smallest valid object of a workload kind. */
export function workload(kind, apiVersion = 'apps/v1') {
  const labels = () => ({ app: 'web' });
  return {
    apiVersion,
    kind,
    metadata: { name: 'web' },
    spec: {
      selector: apiVersion === 'v1' ? labels() : { matchLabels: labels() },
      template: { metadata: { labels: labels() }, spec: { containers: [{ name: 'web', image: 'nginx' }] } },
    },
  };
}

export const job = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'task' },
  spec: { template: { spec: { restartPolicy: 'Never', containers: [{ name: 'task', image: 'busybox' }] } } },
};

export const asPatch = { as: 'patch' };

/** An apply configuration that only names its object. */
export const named = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, metadata });
