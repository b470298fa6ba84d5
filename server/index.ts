/** `kubeshape/server`: a cluster in memory behind the Kubernetes API, for any client. */
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import {
  CLUSTER_OPTIONS,
  type Cluster,
  type ClusterOptions,
  clusterOf,
  requestFor,
  startApiServer,
} from '../validators/cluster/index.js';
import { checkOptions } from '../validators/core/options.js';
import { Credentials, HOST } from './credentials.js';
import { releaseOf } from './release.js';
import { answer } from './routes.js';

/** The Service by which a Pod finds the API server. */
const API_SERVICE = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'kubernetes', labels: { component: 'apiserver', provider: 'kubernetes' } },
  spec: {
    clusterIP: '10.96.0.1',
    ipFamilyPolicy: 'SingleStack',
    ports: [{ name: 'https', port: 443, targetPort: 6443 }],
  },
};

export interface Server<Custom = never> {
  /** The text of a kubeconfig, with the server's address, its certificate and its token. */
  readonly kubeconfig: string;
  /** `https://127.0.0.1:PORT` */
  readonly url: string;
  /** The same objects, without HTTP. Watchers see what is written through it. */
  readonly cluster: Cluster<Custom>;
  /** Stops listening and ends every connection, watches included. */
  close(this: void): Promise<void>;
}

/**
 * Starts an API server on a free port of loopback. It takes the options of `createCluster`, and rejects as that does.
 * `Custom` are the output types of custom kinds.
 */
export async function serve<Custom = never>(options: ClusterOptions = {}): Promise<Server<Custom>> {
  checkOptions(options, CLUSTER_OPTIONS);
  const api = await startApiServer(options);
  // It is refused, and rightly, where `objects` hold one already.
  api.write({ ...requestFor('create', API_SERVICE), fieldManager: 'kube-apiserver' });
  const credentials = new Credentials();
  const context = { api, credentials, release: releaseOf(api.target.minor) };

  // An idle connection stays open, or its client could send a request just as it is closed.
  const server = createServer({ key: credentials.key, cert: credentials.cert, keepAliveTimeout: 0 });
  server.on('request', (request, response) => void answer(context, request, response));
  // `closeAllConnections` would miss a connection whose handshake is not over.
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(server.listen(0, HOST), 'listening');

  const url = `https://${HOST}:${(server.address() as AddressInfo).port}`;
  const closed = new Promise<void>((resolve) => server.once('close', resolve));
  function close(): Promise<void> {
    if (server.listening) server.close();
    for (const socket of sockets) socket.destroy();
    return closed;
  }
  return { kubeconfig: credentials.kubeconfig(url), url, cluster: clusterOf(api), close };
}
