import { workspace } from './workspace.js';

/** The path of a kubeconfig for a server that a test has started. */
export function kubeconfigOf({ url, token, ca }) {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster: { server: url, 'certificate-authority-data': btoa(ca) } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  };
  return workspace({ config }, { linked: false }).path('config');
}
