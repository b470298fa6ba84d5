/** The custom kinds of a run, from the first of these that has one: CRDs of `--crd`, CRDs among the inputs, `--openapi`, schemas of `--crd`. */

import { isCrd, readCrd } from '../api/custom-resource/definitions.js';
import { BUILT_IN_KINDS } from '../built-in.js';
import { type AnyKindValidator, anyKindValidator } from '../core/any-kind.js';
import { toIssue } from '../core/findings.js';
import { ValidationError } from '../core/issue.js';
import { closest } from '../core/wording.js';
import { customKind } from '../crd/custom-kinds.js';
import { META } from '../generated/meta-model.js';
import type { CustomKind } from '../model/crd.js';
import { readSchema, schemaFileFor } from './catalog.js';
import { type Supplied, suppliedBy } from './crds.js';
import type { Host, Input } from './host.js';
import { remembered } from './remembered.js';
import type { Inputs, Query } from './search.js';
import type { Settings } from './settings.js';

/** Enough of a CRD that has not been checked to tell which kind it is for. */
type UncheckedCrd = { spec?: { group?: unknown; names?: { kind?: unknown } | null } | null } | undefined;

export interface Definition {
  /** The versions of the kind. There are none if it is unknown, or its CRD is broken. */
  customs: CustomKind[];
  validate: AnyKindValidator;
  /** The catalog's file that it comes from. */
  schemaFile?: string;
}

export type KindSettings = Pick<Settings, 'crds' | 'servedKinds'>;

const CRDS: Query = { mentions: /CustomResourceDefinition/, accepts: isCrd };

/** By CRD, so that a change to one file of a project compiles no other's anew. */
const COMPILED = new WeakMap<object, Definition>();

const nameOf = (group: unknown, kind: unknown): string => `${String(group)} ${String(kind)}`;

export class CustomKinds {
  readonly #inputs: Inputs;
  readonly #host: Host;
  /** Judges CRDs without their CEL: a rule that does not compile is reported as unchecked where it applies. */
  readonly #validateCrd: AnyKindValidator;
  readonly #supplied: Supplied;
  readonly #ofSupplied: Definition;
  /** By group and kind, the CRD that each input has. */
  #found: Map<string, Map<Input, object>> | undefined;
  /** By the `apiVersion` and `kind` that no CRD among the inputs is for. */
  readonly #others = new Map<string, Definition>();

  constructor(inputs: Inputs, { crds, servedKinds }: KindSettings, host: Host) {
    this.#inputs = inputs;
    this.#host = host;
    this.#validateCrd = anyKindValidator(BUILT_IN_KINDS);
    this.#supplied = suppliedBy(crds, this.#validateCrd, host);
    this.#ofSupplied = this.#definitionOf([...servedKinds, ...this.#supplied.kinds]);
  }

  /** All but those of a catalog, whose schemas are read only when an object asks for one. Of two for a kind, the later counts. */
  get all(): CustomKind[] {
    const found = [...(this.#found ??= this.#search()).values()].flatMap((crds) => this.#fromCrd(crds).customs);
    const supplied = new Set(this.#supplied.kinds);
    return [...this.#ofSupplied.customs.filter((custom) => !supplied.has(custom)), ...found, ...supplied];
  }

  definitionFor(apiVersion: string, kind: string, input?: Input): Definition {
    const [group = '', version = ''] = apiVersion.split('/');
    const name = nameOf(group, kind);
    const isIt = (custom: CustomKind): boolean => custom.kind === kind && custom.group === group;
    const found = this.#supplied.kinds.some(isIt) ? undefined : (this.#found ??= this.#search());
    const crds = found?.get(name);
    if (crds) return this.#fromCrd(crds, input);
    return remembered(this.#others, `${apiVersion} ${kind}`, () => {
      const customs = this.#ofSupplied.customs.filter(isIt);
      if (customs.length > 0) return { ...this.#ofSupplied, customs };
      const file = schemaFileFor(this.#supplied.schemas, { group, version, kind });
      if (file)
        return {
          ...this.#definitionOf([readSchema(file, this.#host, { group, version, kind })]),
          schemaFile: file.input.name,
        };
      // The CRD of a kind that is spelt much the same can tell a slip from a kind that is foreign.
      const near = found?.get(closest(name, found.keys())!);
      return { validate: (near ? this.#fromCrd(near, input) : this.#ofSupplied).validate, customs: [] };
    });
  }

  #search(): Map<string, Map<Input, object>> {
    const found = new Map<string, Map<Input, object>>();
    for (const [crd, input] of this.#inputs.search(CRDS)) {
      const { group, names } = (crd as UncheckedCrd)?.spec ?? {};
      if (typeof group !== 'string' || typeof names?.kind !== 'string') continue;
      remembered(found, nameOf(group, names.kind), () => new Map<Input, object>()).set(input, crd);
    }
    return found;
  }

  /** Of several CRDs for a kind, that in the object's own file counts, or else the last. */
  #fromCrd(crds: Map<Input, object>, input?: Input): Definition {
    const crd = (input && crds.get(input)) ?? [...crds.values()].at(-1)!;
    return remembered(COMPILED, crd, () => {
      try {
        return this.#definitionOf(readCrd(crd, this.#validateCrd));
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
    const { cel } = this.#host;
    return {
      customs,
      validate: anyKindValidator([...BUILT_IN_KINDS, ...customs.map((custom) => customKind(custom, META, cel))], cel),
    };
  }
}
