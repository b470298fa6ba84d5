import type { KnownKind } from './core/any-kind.js';
import { CHECKS } from './generated/all-checks.js';
import { KINDS } from './generated/kinds.js';

/** Every built-in kind, with all of its checks loaded. */
export const BUILT_IN_KINDS: readonly KnownKind[] = /* @__PURE__ */ KINDS.map((facts, i) => ({
  facts,
  check: (shape) => CHECKS[i]![shape],
}));
