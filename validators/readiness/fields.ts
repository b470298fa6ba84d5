/** Reads the fields of a value that may be anything. A field of the wrong type counts as absent. */

export function valueAt(value: unknown, ...path: string[]): unknown {
  for (const key of path)
    value = typeof value === 'object' ? (value as Record<string, unknown> | null)?.[key] : undefined;
  return value ?? undefined;
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const text = valueAt(value, ...path);
  return typeof text === 'string' && text !== '' ? text : undefined;
}

export function numberAt(value: unknown, ...path: string[]): number | undefined {
  const number = valueAt(value, ...path);
  return Number.isInteger(number) ? (number as number) : undefined;
}

export function listAt(value: unknown, ...path: string[]): readonly unknown[] {
  const list = valueAt(value, ...path);
  return Array.isArray(list) ? list : [];
}
