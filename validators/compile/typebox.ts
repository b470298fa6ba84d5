/** Reads the marks of both TypeBoxes: `@sinclair/typebox` keeps them under symbols, and `typebox` 1.x in hidden fields. */
import { KIND, type Node, OPTIONAL } from '../model/node.js';

/** A schema of `typebox` 1.x. */
export interface TypeBox1Schema {
  readonly '~kind': string;
}

/** What `Type.Refine` adds. */
interface Refinement {
  check(value: unknown): boolean;
  error: string | ((value: unknown) => string);
}

export const isTypeBox1 = (node: Node): boolean => '~kind' in node;

export const kindOf = (node: Node): string | undefined => node[KIND] ?? (node['~kind'] as string | undefined);

export const isOptional = (node: Node): boolean => OPTIONAL in node || '~optional' in node;

export const refinementsOf = (node: Node): Refinement[] => (node['~refine'] ?? []) as Refinement[];
