/** The admission that objects declare. It sees a write that is otherwise valid. */

import { meetsPodSecurity } from '../api/pod-security/admission.js';
import type { Run } from '../core/run.js';
import type { Served } from './kinds.js';
import { policiesAllow } from './policies.js';
import type { State } from './state.js';
import type { Stored } from './store.js';

export interface Request {
  operation: 'CREATE' | 'UPDATE' | 'DELETE';
  served: Served;
  /** With its defaults. In a delete, it is the stored object, marked as deleted. */
  object: Stored;
  old: Stored | undefined;
  subresource: 'status' | undefined;
  dryRun: boolean;
}

export function admit(request: Request, state: State, run: Run): void {
  const { operation, object, old, subresource } = request;
  if (operation !== 'DELETE' && !subresource)
    meetsPodSecurity(object, run, state.namespaceOf(object)?.metadata.labels, old);
  if (run.faults.length === 0) policiesAllow(request, state, run);
}
