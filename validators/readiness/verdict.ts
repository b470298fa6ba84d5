/**
 * - `progressing`: not ready, and its controller is still at work or will try again.
 * - `failed`: not ready, and Kubernetes has said that it gave up.
 * - `terminating`: it is being deleted.
 * - `unknown`: it is no live object, or nothing says when one of its kind is ready.
 */
export type ReadinessState = 'ready' | 'progressing' | 'failed' | 'terminating' | 'unknown';

/** `reason` is for people, and its wording may change between releases. */
export type Readiness =
  | { ready: true; state: 'ready'; reason: string }
  | { ready: false; state: Exclude<ReadinessState, 'ready'>; reason: string };

export const ready = (reason: string): Readiness => ({ ready: true, state: 'ready', reason });
export const progressing = (reason: string): Readiness => ({ ready: false, state: 'progressing', reason });
export const failed = (reason: string): Readiness => ({ ready: false, state: 'failed', reason });
export const terminating = (reason: string): Readiness => ({ ready: false, state: 'terminating', reason });
export const unknown = (reason: string): Readiness => ({ ready: false, state: 'unknown', reason });
