/** The admission that objects declare. It sees a write that is otherwise valid. */
import type { Run } from '../core/run.js';
import type { Served } from './kinds.js';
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

type Plugin = (request: Request, state: State, run: Run) => void;

const PLUGINS: Plugin[] = [];

export function admit(request: Request, state: State, run: Run): void {
  for (const plugin of PLUGINS) plugin(request, state, run);
}
