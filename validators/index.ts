/** `kubeshape/validators`: any built-in kind, chosen by its `apiVersion` and `kind`. */
import type { LiveObject, Manifest, ManifestPatch } from 'kubeshape';
import { BUILT_IN_KINDS } from './built-in.js';
import { type AnyKindOptions, type Options, publicValidator, type Shape } from './core/any-kind.js';
import type { Result } from './core/issue.js';
import type { TypeMeta } from './core/kind-facts.js';
import { KINDS } from './generated/kinds.js';

export { type Issue, type IssueCode, type Result, UsageError, ValidationError } from './core/issue.js';
export type {
  Create,
  Given,
  InputValidator,
  PatchValidator,
  StatusPatch,
  Stored,
  Validator,
  WithStatus,
} from './core/kind.js';
export type { FeatureGates } from './core/target.js';
export type { Infer, ParseOptions, PartValidator, StandardProps } from './core/validator.js';
export { quantity } from './quantity.js';
export type { AnyKindOptions, Options, Shape, TypeMeta };

/** What a valid object is in each shape. */
export type ValueOf<S extends Shape> = { input: Manifest; patch: ManifestPatch; output: LiveObject }[S];

/** The verdict of a server of the release `kubernetes`, by default the newest that kubeshape knows. */
export const validate = /* @__PURE__ */ publicValidator(BUILT_IN_KINDS) as <S extends Shape = 'input'>(
  value: unknown,
  options?: AnyKindOptions<S>,
) => Result<ValueOf<S>>;

/** Releases are written as `"1.22"`. */
export interface Lifecycle {
  introduced: string | undefined;
  deprecated: string | undefined;
  /** The first release that does not serve it by default. One after the newest release is upstream's plan. */
  removed: string | undefined;
  replacement: TypeMeta | undefined;
  /** The same kind under other versions and groups. */
  aliases: TypeMeta[];
}

/** The history of a built-in kind, or `undefined` if there is no such kind. */
export function lifecycle(apiVersion: string, kind: string): Lifecycle | undefined {
  const facts = KINDS.find((known) => known.apiVersion === apiVersion && known.kind === kind);
  const release = (minor: number | undefined): string | undefined => (minor === undefined ? undefined : `1.${minor}`);
  return (
    facts && {
      introduced: release(facts.introduced ?? facts.since),
      deprecated: release(facts.deprecated),
      removed: release(facts.removed),
      replacement: facts.replacement && { ...facts.replacement },
      aliases: facts.aliases.map((alias) => ({ apiVersion: alias, kind })),
    }
  );
}
