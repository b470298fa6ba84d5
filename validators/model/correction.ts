/** The one format in which we say what upstream's OpenAPI gets wrong or leaves out. */

import type { Choice } from '../checks/choices.js';
import type { Format } from '../core/format.js';
import type { GateName } from '../core/gates.js';
import type { Limits, When } from '../core/limits.js';
import type { AnyRule } from './schema.js';

/** A correction that names nothing, or of which any part changes nothing, fails the build. */
export interface Correction {
  reason: string;
  /** How it is known. */
  evidence: string;
  /** By id, or by a pattern of ids with `*` and `{a,b}`: `{apps,extensions}/*.DeploymentSpec`. */
  definitions: Record<string, DefinitionCorrection>;
}

export interface DefinitionCorrection {
  /** A list states different things for different releases. */
  fields?: Record<string, FieldCorrection | FieldCorrection[]>;
  /** Run on every value of this type, wherever it is embedded. Each is a named export of a file in validators/api. */
  rules?: AnyRule[];
  /** As `rules`, but true of any part of a value, so patches get them too. They must expect any field to be absent. */
  invariants?: AnyRule[];
  /** As `rules`, but run only where no built-in type holds the value: in a part's own validator, or a user's schema. */
  alone?: AnyRule[];
  /** Which fields go together. A patch is refused where it contradicts one. */
  choices?: Choice[];
  /** For a kind: says that its rules are written, and what its name must be. `false` if it needs no name. */
  name?: Format | false;
  /** For a kind: the server makes up a name for an object that has none. */
  namesItself?: true;
  /** For a kind: the server keeps and checks the `status` that it is created with. */
  keepsStatus?: true;
}

/** `since`, `before`, `with` and `without` bound the limits and `required`. Formats are named exports. */
export interface FieldCorrection extends Limits {
  /**
   * `true`: the server refuses the field's absence, and so `""`, `[]` and `{}` in a string, list or map that Go cannot
   * tell from absence. A struct that Go holds by value is required without saying so once any of its fields is.
   * `false`: upstream lists it as required, but the type should not, because the server defaults it or does without.
   * Left as upstream lists it, it is required in the type and filled with its zero value at run time.
   */
  required?: boolean;
  /** The values of all releases, of a string or of the strings in a list. `oneOf` narrows them for some releases. */
  enum?: readonly string[];
  /** The server does not always check the enum, so it only suggests. */
  open?: true;
  /** Go holds the string by pointer, yet the server treats `""` as absent. */
  emptyIsUnset?: true;
  /** Limits on each item of a list or each value of a map. */
  items?: Limits;
  /** The feature gate without which the server drops the field, where upstream's tag is missing or wrong. */
  gate?: GateName | false;
  /**
   * The server decodes the value and checks nothing else in it, not even its type's rules. Where that is always so,
   * the field gets a widened copy of its type. Within a span of releases, the faults in it become warnings.
   */
  unchecked?: true | When;
  /** What the server puts in the field's place on every release, so that every reply has it. */
  default?: unknown;
  /** Of a list with keys: a create takes two items with the same keys, though an apply does not. */
  warnsOfRepeats?: true;
  /** An update cannot change it. */
  immutable?: true | When;
  /** It holds objects of any kind, so the types around it have a parameter for theirs. */
  generic?: true;
  /** Whether every reply has the field, where Go's types and `default` do not tell. */
  written?: boolean;
}
