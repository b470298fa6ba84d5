import { createCluster } from 'kubeshape/cluster';

export const clusterOf = (...objects) => createCluster({ kubernetes: '1.34', objects });

/** The value of a write that must pass. */
export function stored(result) {
  if (!result.ok) throw new Error(JSON.stringify(result.issues));
  return result.value;
}
