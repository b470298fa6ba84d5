/** The ways in which an expression can end without a value. */

/** The server would not compile the expression. `start` is where in its text the fault is. */
export class Fault extends Error {
  readonly start: number | undefined;
  readonly suggestion: string | undefined;

  constructor(message: string, start?: number, suggestion?: string) {
    super(message);
    this.start = start;
    this.suggestion = suggestion;
  }
}

/** An error in CEL's own sense. `&&`, `||`, `all` and `exists` can absorb it; otherwise the server refuses the object. */
export class Failure extends Error {}

/** It depends on what cannot be known offline. The message completes "since". */
export class Unknown extends Failure {}

/** The server would stop the evaluation for its cost, and refuse the object. */
export class TooCostly extends Error {}

/** We cannot tell what the server would make of the expression. The message completes "since". */
export class Undecided extends Error {}

export function fail(message: string): never {
  throw new Failure(message);
}

export function refuse(message: string, { start }: { readonly start: number }, suggestion?: string): never {
  throw new Fault(message, start, suggestion);
}
