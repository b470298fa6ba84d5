/** What the build tells the adapter of each definition, and how the client names a field. */

/**
 * What a field holds, as far as the client treats it specially: `time`, `micro`, `quantity` or the id of a definition,
 * after a `*` for each list or map around it. `""` is anything that the client passes on as it is.
 */
export type Content = string;

export interface Layout {
  /** By `apps/v1 Deployment`: the id of its definition, and the name of the client's class. */
  kinds: Record<string, [id: string, model: string]>;
  definitions: Record<string, Record<string, Content>>;
}

const RESERVED = new Set(['continue', 'default', 'enum', 'from', 'int']);

export function clientName(field: string): string {
  return RESERVED.has(field) ? `_${field}` : field.replace('$', '').replaceAll('-', '_');
}
