/** The custom kinds of a run: those of `--crd`, then those of the CRDs among the manifests, wherever they stand. */

import type { Cel } from '../../validators/cel/index.js';
import { type AnyKindValidator, anyKindValidator, type KnownKind } from '../../validators/core/any-kind.js';
import { toIssue } from '../../validators/core/findings.js';
import { ValidationError } from '../../validators/core/issue.js';
import { closest } from '../../validators/core/wording.js';
import { customKind } from '../../validators/crd/custom-kinds.js';
import { readCrd } from '../../validators/crd/definitions.js';
import { META } from '../../validators/generated/meta-model.js';
import type { CustomKind } from '../../validators/model/crd.js';
import { crdsIn, suppliedKinds } from '../inputs/crds.js';
import type { Input } from '../inputs/input.js';

/** Enough of a CRD that has not been checked to tell which kind it is for. */
type UncheckedCrd = { spec?: { group?: unknown; names?: { kind?: unknown } | null } | null } | undefined;

export class CustomKinds {
  readonly #inputs: Input[];
  readonly #builtIn: KnownKind[];
  readonly #cel: () => Cel;
  /** Judges CRDs without parsing their CEL: a rule that does not parse is reported as unchecked where it applies. */
  readonly #validateCrd: AnyKindValidator;
  readonly #supplied: Set<string>;
  readonly #validateSupplied: AnyKindValidator;
  /** By group and kind, the CRD that each input has. */
  #found: Map<string, Map<Input, object>> | undefined;
  readonly #validators = new Map<object, AnyKindValidator>();

  constructor(crdPaths: string[], inputs: Input[], builtIn: KnownKind[], cel: () => Cel) {
    this.#inputs = inputs;
    this.#builtIn = builtIn;
    this.#cel = cel;
    this.#validateCrd = anyKindValidator(builtIn);
    const supplied = suppliedKinds(crdPaths, this.#validateCrd);
    this.#supplied = new Set(supplied.map(({ group, kind }) => `${group} ${kind}`));
    this.#validateSupplied = this.#validatorOf(supplied);
  }

  /** Of several CRDs for a kind, that in the object's own file counts, or else the last. */
  validatorFor(apiVersion: string, kind: string, input: Input): AnyKindValidator {
    const name = `${apiVersion.split('/')[0]} ${kind}`;
    if (this.#supplied.has(name)) return this.#validateSupplied;
    const found = (this.#found ??= this.#search());
    // The CRD of a kind that is spelt much the same can tell a slip from a kind that is foreign.
    const candidates = found.get(name) ?? found.get(closest(name, found.keys())!);
    if (!candidates) return this.#validateSupplied;
    if (!candidates.has(input))
      candidates.set(input, candidates.get(this.#inputs.findLast((one) => candidates.has(one))!)!);
    const crd = candidates.get(input)!;
    if (!this.#validators.has(crd)) this.#validators.set(crd, this.#validatorFrom(crd));
    return this.#validators.get(crd)!;
  }

  #search(): Map<string, Map<Input, object>> {
    const found = new Map<string, Map<Input, object>>();
    for (const input of this.#inputs) {
      try {
        for (const { object } of crdsIn(input)) {
          const { group, names } = (object as UncheckedCrd)?.spec ?? {};
          if (typeof group !== 'string' || typeof names?.kind !== 'string') continue;
          const name = `${group} ${names.kind}`;
          found.set(name, (found.get(name) ?? new Map<Input, object>()).set(input, object as object));
        }
      } catch {
        // An input that cannot be read is reported when its turn comes to be judged.
      }
    }
    return found;
  }

  #validatorFrom(crd: object): AnyKindValidator {
    try {
      return this.#validatorOf(readCrd(crd, this.#validateCrd));
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      const message = `cannot be judged, since it is defined by an ${error.message.split('\n')[0]}`;
      return () => ({ ok: false, issues: [toIssue({ steps: ['kind'], code: 'invalid', message })], warnings: [] });
    }
  }

  /** The built-in kinds are there for "did you mean". */
  #validatorOf(customs: CustomKind[]): AnyKindValidator {
    return anyKindValidator([...this.#builtIn, ...customs.map((custom) => customKind(custom, META, this.#cel))]);
  }
}
