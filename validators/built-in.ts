import { CHECKS } from './generated/all-checks.js';
import { KINDS } from './generated/kinds.js';
import type { KnownKind } from './run/any-kind.js';

/** Every built-in kind, with all of its checks loaded. */
export const BUILT_IN_KINDS: readonly KnownKind[] = /* @__PURE__ */ KINDS.map((facts, i) => ({
  facts,
  check: (shape) => CHECKS[i]![shape],
}));
