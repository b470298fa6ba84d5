/** `kubeshape/cluster`: objects in memory, and the API server's write path over them. */
export { createCluster } from './cluster.js';
export type * from './types.js';
