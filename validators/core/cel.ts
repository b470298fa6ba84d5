/** What rules may ask of CEL. It is slow to load, so they get it from their run, where there may be none. */

/** Says why an expression does not parse, or nothing if it does. */
export type CelChecker = (expression: string) => string | undefined;
