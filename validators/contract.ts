/**
 * `kubeshape/contract`: all that the code written by `kubeshape generate` calls. Users keep that code across upgrades, so
 * the contract, which includes the facts on its nodes, has a version.
 */
import { linkerOf, linkerWith } from './api/custom-resource/linker.js';
import { type Extras, validatorOfKind } from './api/custom-resource/validators.js';
import type { AnyKindValidator, Shape } from './core/any-kind.js';
import { anyOf, withRulesOf } from './core/combined.js';
import { UsageError } from './core/issue.js';
import type { Node } from './model/node.js';
import type { Precompiled } from './model/precompiled.js';

export type { AnyKindOptions, Shape } from './core/any-kind.js';
export type { Result } from './core/issue.js';
export type {
  Create,
  InputValidator,
  PatchValidator,
  StatusPatch,
  Stored,
  Validator,
  WithStatus,
} from './core/kind.js';
export type { TypeMeta } from './core/kind-facts.js';
export type { Infer, PartValidator } from './core/validator.js';

const VERSION = 2;

interface Contract {
  /** `shipped` is the validator that kubeshape has for a built-in kind, which brings its rules. */
  kind(
    node: Node,
    extras?: Pick<Extras, 'pinned' | 'patch' | 'places' | 'cel'> & {
      shipped?: { status?: unknown };
      compiled?: Precompiled;
    },
  ): unknown;
  anyOf(kinds: Record<Shape, unknown>[], pinned?: number): AnyKindValidator;
}

export function contract(version: number): Contract {
  if (version !== VERSION) {
    throw new UsageError(
      `this code was generated for version ${version} of kubeshape's contract, and the installed kubeshape has version ${VERSION}; regenerate it with "kubeshape generate", or upgrade kubeshape`,
    );
  }
  const linker = linkerWith();
  return {
    kind: (node, { shipped, compiled, ...extras } = {}) =>
      validatorOfKind(node, compiled ? linkerOf(compiled) : linker, {
        ...extras,
        refine(check, ofStatus) {
          const rules = ofStatus ? shipped?.status : shipped;
          return rules ? withRulesOf(check, rules) : check;
        },
      }),
    anyOf,
  };
}
