import type { StrictQuantity } from 'kubeshape';
import { quantity as anyQuantity } from './checks/scalars.js';
import { ValidationError } from './core/issue.js';
import { partValidator } from './core/validator.js';
import { show } from './core/wording.js';

const validator = /* @__PURE__ */ partValidator<string | number>('quantity', anyQuantity);

/** Checks a setting or a variable of the environment, so that it fits a strict type. Throws a `ValidationError`. */
export function quantity(amount: string | number): StrictQuantity {
  const checked = validator.parse(amount);
  if (typeof checked === 'number') return checked;
  // The server reads a bare suffix as zero, but it comes of a template whose number was missing.
  if (!/^ *[+-]?\.?\d/.test(checked)) {
    const message = `must have a number, not only ${show(checked)}`;
    throw new ValidationError('quantity', [{ path: [], field: '', code: 'format', message }]);
  }
  return checked.trim() as StrictQuantity;
}
