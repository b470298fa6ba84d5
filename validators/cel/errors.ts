/** The ways in which an expression can end without a value. */

/** An error in CEL's own sense. `&&`, `||`, `all` and `exists` can absorb it; otherwise the server refuses the object. */
export class Failure extends Error {}

/** An operand of the wrong type. Unless its type can vary, the server would have refused the CRD instead. */
export class Mismatch extends Failure {}

/** We cannot tell what the server would make of the expression. The message completes "since". */
export class Undecided extends Error {}

export function fail(message: string): never {
  throw new Failure(message);
}
