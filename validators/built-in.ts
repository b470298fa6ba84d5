/** Every built-in kind. Under Node, a group's checks are loaded when an object first needs them. */
import type { KnownKind, Shape } from './core/any-kind.js';
import type { Check } from './core/run.js';
import { CHECKS } from './generated/all-checks.js';
import { KINDS } from './generated/kinds.js';

/** The check of a built-in type: `builtInCheck('apps/v1', 'Deployment', 'input')`. */
export const builtInCheck = (module: string, name: string, shape: Shape): Check =>
  CHECKS[`${shape}/${module}`]!()[`check${name}`]!;

export const BUILT_IN_KINDS: readonly KnownKind[] = /* @__PURE__ */ KINDS.map((facts) => {
  const found: Partial<Record<Shape, Check>> = {};
  return { facts, check: (shape) => (found[shape] ??= builtInCheck(facts.module, facts.kind, shape)) };
});
