import { load } from 'js-yaml';
import type { Connection } from '../compare/client.js';

interface Kubeconfig {
  clusters: [{ cluster: { server: string; 'certificate-authority-data': string } }];
  users: [{ user: { token: string } }];
}

/** What the kubeconfig of one of our servers says. */
export function connectionOf({ kubeconfig }: { kubeconfig: string }): Connection {
  const { clusters, users } = load(kubeconfig) as Kubeconfig;
  const { server, 'certificate-authority-data': ca } = clusters[0].cluster;
  return { url: server, ca: atob(ca), token: users[0].user.token };
}
