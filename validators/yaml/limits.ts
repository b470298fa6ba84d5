/** Bounds on one document. A server takes 3 MiB at most, so only a List can come near them. */
export const LIMITS = {
  characters: 32 * 1024 * 1024,
  depth: 1000,
  /** Keys and values as they are written. */
  nodes: 4_000_000,
  /** Values once aliases are expanded, where 16 characters of a string count as one. */
  expandedValues: 1_000_000,
} as const;
