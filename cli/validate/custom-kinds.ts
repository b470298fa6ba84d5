/** The custom kinds of a run, from the first of these that has one: CRDs of `--crd`, CRDs among the inputs, `--openapi`, schemas of `--crd`. */

import { readCrd } from '../../validators/api/custom-resource/definitions.js';
import { BUILT_IN_KINDS } from '../../validators/built-in.js';
import { type AnyKindValidator, anyKindValidator } from '../../validators/core/any-kind.js';
import type { Cel } from '../../validators/core/cel.js';
import { toIssue } from '../../validators/core/findings.js';
import { ValidationError } from '../../validators/core/issue.js';
import { closest } from '../../validators/core/wording.js';
import { customKind } from '../../validators/crd/custom-kinds.js';
import { META } from '../../validators/generated/meta-model.js';
import type { CustomKind } from '../../validators/model/crd.js';
import { readSchema, schemaFileFor } from '../inputs/catalog.js';
import { crdsIn, type Supplied, suppliedBy } from '../inputs/crds.js';
import type { Input } from '../inputs/input.js';

/** Enough of a CRD that has not been checked to tell which kind it is for. */
type UncheckedCrd = { spec?: { group?: unknown; names?: { kind?: unknown } | null } | null } | undefined;

export interface Definition {
  /** The versions of the kind. There are none if it is unknown, or its CRD is broken. */
  customs: CustomKind[];
  validate: AnyKindValidator;
  /** The catalog's file that it comes from. */
  schemaFile?: string;
}

export interface Setting {
  crds: string[];
  servedKinds: CustomKind[];
  /** Where CRDs are looked for. */
  inputs: Input[];
  cel: () => Cel;
}

const nameOf = (group: unknown, kind: unknown): string => `${String(group)} ${String(kind)}`;

export class CustomKinds {
  readonly #setting: Setting;
  /** Judges CRDs without their CEL: a rule that does not compile is reported as unchecked where it applies. */
  readonly #validateCrd: AnyKindValidator;
  readonly #supplied: Supplied;
  readonly #ofSupplied: Definition;
  /** By group and kind, the CRD that each input has. */
  #found: Map<string, Map<Input, object>> | undefined;
  /** By the CRD, or by the `apiVersion` and `kind` that no CRD is for. */
  readonly #definitions = new Map<object | string, Definition>();

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#validateCrd = anyKindValidator(BUILT_IN_KINDS);
    this.#supplied = suppliedBy(setting.crds, this.#validateCrd);
    this.#ofSupplied = this.#definitionOf([...setting.servedKinds, ...this.#supplied.kinds]);
  }

  definitionFor(apiVersion: string, kind: string, input: Input): Definition {
    const [group = '', version = ''] = apiVersion.split('/');
    const name = nameOf(group, kind);
    const isIt = (custom: CustomKind): boolean => custom.kind === kind && custom.group === group;
    const found = this.#supplied.kinds.some(isIt) ? undefined : (this.#found ??= this.#search());
    const crds = found?.get(name);
    if (crds) return this.#fromCrd(crds, input);
    return this.#remembered(`${apiVersion} ${kind}`, () => {
      const customs = this.#ofSupplied.customs.filter(isIt);
      if (customs.length > 0) return { ...this.#ofSupplied, customs };
      const file = schemaFileFor(this.#supplied.schemas, { group, version, kind });
      if (file)
        return {
          ...this.#definitionOf([readSchema(file, { group, version, kind })]),
          schemaFile: file.input.name,
        };
      // The CRD of a kind that is spelt much the same can tell a slip from a kind that is foreign.
      const near = found?.get(closest(name, found.keys())!);
      return { validate: (near ? this.#fromCrd(near, input) : this.#ofSupplied).validate, customs: [] };
    });
  }

  #remembered(key: object | string, make: () => Definition): Definition {
    if (!this.#definitions.has(key)) this.#definitions.set(key, make());
    return this.#definitions.get(key)!;
  }

  #search(): Map<string, Map<Input, object>> {
    const found = new Map<string, Map<Input, object>>();
    for (const input of this.#setting.inputs) {
      try {
        for (const { object } of crdsIn(input)) {
          const { group, names } = (object as UncheckedCrd)?.spec ?? {};
          if (typeof group !== 'string' || typeof names?.kind !== 'string') continue;
          const name = nameOf(group, names.kind);
          found.set(name, (found.get(name) ?? new Map<Input, object>()).set(input, object as object));
        }
      } catch {
        // An input that cannot be read is reported when its turn comes to be judged.
      }
    }
    return found;
  }

  /** Of several CRDs for a kind, that in the object's own file counts, or else the last. */
  #fromCrd(crds: Map<Input, object>, input: Input): Definition {
    if (!crds.has(input)) crds.set(input, crds.get(this.#setting.inputs.findLast((one) => crds.has(one))!)!);
    return this.#remembered(crds.get(input)!, () => {
      try {
        return this.#definitionOf(readCrd(crds.get(input), this.#validateCrd));
      } catch (error) {
        if (!(error instanceof ValidationError)) throw error;
        const message = `cannot be judged, since it is defined by an ${error.message.split('\n')[0]}`;
        const issues = [toIssue({ steps: ['kind'], code: 'invalid', message })];
        return { customs: [], validate: () => ({ ok: false, issues, warnings: [] }) };
      }
    });
  }

  /** The built-in kinds are there for "did you mean". */
  #definitionOf(customs: CustomKind[]): Definition {
    const { cel } = this.#setting;
    return {
      customs,
      validate: anyKindValidator([...BUILT_IN_KINDS, ...customs.map((custom) => customKind(custom, META, cel))]),
    };
  }
}
