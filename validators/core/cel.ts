/** What rules may ask of CEL. It is too large for a group's validators, so they get it from their run, if that has it. */
import type { Report, Where } from './report.js';

/** Where an expression of a built-in kind stands, which decides what it can name and must give. */
export type Role =
  'condition' | 'variable' | 'validation' | 'message' | 'audit' | 'applyConfiguration' | 'jsonPatch' | 'selector';

export interface Expression {
  readonly where: Where;
  readonly role: Role;
  readonly source: string;
  /** Of a variable. */
  readonly name?: string;
}

/** Judges a value that fits its schema. `old` is the value that it replaces, with its defaults. */
export type Validations = (value: unknown, at: Report, old?: unknown) => void;

/** What the expressions of an admission policy see, as JSON. The request has a `userInfo` only where the user is known. */
export type PolicyInput = Readonly<Record<'object' | 'oldObject' | 'request' | 'namespaceObject' | 'params', unknown>>;

/** What a policy has against a request: a validation is false, an expression fails, or we cannot tell. */
export interface Objection {
  sort: 'denial' | 'error' | 'unknown';
  /** It holds nothing of the request. */
  message: string;
  /** A fuller message, which may hold any part of the request. */
  revealing?: string | undefined;
  /** The `reason` that the validation states for the server's reply. */
  reason?: 'Unauthorized' | 'Forbidden' | 'Invalid' | 'RequestEntityTooLarge' | undefined;
}

/** The methods that check pass over an expression that does not parse. A schema is given as its node. */
export interface Cel {
  /** Says why an expression does not parse, or nothing if it does. */
  parse(this: void, expression: string): string | undefined;
  /** Checks names and types. Each expression sees the variables before it. */
  checkExpressions(expressions: readonly Expression[], at: Report, hasParams?: boolean): void;
  /** Checks the names, types and estimated cost of the rules of a resource's schema. */
  checkRules(root: object, at: Report): void;
  /** The evaluation of the rules at and below a schema. With `ratchets`, a value that is unchanged may break them. */
  validations(schema: object, ratchets: boolean): Validations;
  /** The evaluation of the `spec` of a ValidatingAdmissionPolicy. */
  policy(spec: object): (input: PolicyInput) => Objection[];
}
