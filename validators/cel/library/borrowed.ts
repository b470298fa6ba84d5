/** The functions of the CEL library that give what the server's give. */
import { type CelValue, celEnv, celList, isCelError } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import type { Value } from '../values.js';

const { funcs } = celEnv({ funcs: strings });

/** Calls a function, or with a leading dot a method, whose result is a scalar. */
export function callBorrowed(name: string, operands: Value[]): Value {
  const args = operands.map(
    (operand) => (Array.isArray(operand) ? celList(operand as CelValue[]) : operand) as CelValue,
  );
  const target = name.startsWith('.') ? args.shift() : undefined;
  const result = funcs.find(name.replace(/^\./, ''))!.call(0, target, args);
  return isCelError(result) ? fail(result.message) : (result as Value);
}

export function borrowed(...signatures: string[]): Library {
  return Object.fromEntries(
    signatures.map((signature) => {
      const name = signature.slice(0, signature.indexOf('('));
      return [signature, (...operands: Value[]) => callBorrowed(name, operands)];
    }),
  );
}
