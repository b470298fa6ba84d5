/** What the rest of the package may use of the cluster. Users get `public.ts`. */
export { ApiServer } from './api-server.js';
export { CLUSTER_OPTIONS, clusterOf } from './cluster.js';
export { difference, type FieldSet, union } from './managed-fields/field-sets.js';
export { fieldsOf } from './managed-fields/fields.js';
export { LAST_APPLIED } from './managed-fields/last-applied.js';
export type { ManagerEntry } from './managed-fields/managers.js';
export * from './public.js';
export { type Reason, type Refusal, type Request, type Response, requestFor } from './request.js';
export type { Resource } from './resource.js';
export type { Selection } from './selectors.js';
export { startApiServer } from './start.js';
export { statusOf } from './status.js';
export type { Change, Stored } from './store.js';
