import type { Resource } from '../resource.js';
import type { Write } from '../write.js';

/** The name of the class that one of the annotations marks as the default. Of several it is the newest, and then the first. */
export function defaultClassOf(
  { storage }: Write,
  classes: Resource,
  annotations: readonly string[],
): string | undefined {
  return storage
    .list(classes)
    .map(({ metadata }) => metadata)
    .filter((metadata) => annotations.some((key) => metadata.annotations?.[key] === 'true'))
    .sort((a, b) => Date.parse(b.creationTimestamp!) - Date.parse(a.creationTimestamp!))[0]?.name;
}
