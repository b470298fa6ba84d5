import type { Subresource } from '../../model/strategy.js';
import type { Write } from '../write.js';

/** An admission plugin. It refuses through the write's run, and looks up other objects in the write's storage. */
export interface Plugin {
  /** As `--disable-admission-plugins` takes it. */
  name: string;
  /** The built-in kinds that it sees, and which of their subresources. Without these it sees every write, and edits none. */
  kinds?: readonly string[];
  subresources?: readonly Subresource[];
  operations: readonly Write['operation'][];
  /** Runs on the defaulted object before that is validated, and may edit it. */
  mutate?(this: void, write: Write): void;
  /** Runs on the valid object. */
  validate?(this: void, write: Write): void;
}

export function handles({ kinds, subresources, operations }: Plugin, { resource, request, operation }: Write): boolean {
  if (!operations.includes(operation)) return false;
  return (
    !kinds ||
    (kinds.includes(resource.kind) &&
      !resource.isCustom &&
      (!request.subresource || !!subresources?.includes(request.subresource)))
  );
}

/** The object of a write, as the type of a kind that the plugin sees. */
export const objectOf = <T>(write: Write): T => write.object as T;

export const oldObjectOf = <T>(write: Write): T | undefined => write.old?.object as T | undefined;
