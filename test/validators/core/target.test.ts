import { describe, expect, it } from 'vitest';
import { GATES } from '../../../validators/core/gates.js';
import { targetOf } from '../../../validators/core/target.js';

describe('feature gates', () => {
  it.each([
    ['1.35', undefined, false],
    ['1.36', undefined, true],
    ['1.36', false, false],
    ['1.33', true, true],
    ['1.32', true, false],
  ])('StrictIPCIDRValidation on %s, set to %s, is %s', (kubernetes, StrictIPCIDRValidation, expected) => {
    const target = targetOf({ kubernetes, featureGates: { StrictIPCIDRValidation } });
    expect(target.enabled('StrictIPCIDRValidation')).toBe(expected);
  });

  it('has none that is on before it exists', () => {
    expect(Object.entries(GATES).filter(([, { since, on = since }]) => on < since)).toEqual([]);
  });

  it('says that a gate which bears on no verdict can be left out', () => {
    expect(() => targetOf({ featureGates: { GracefulNodeShutdown: true } })).toThrow(
      /"GracefulNodeShutdown".*left out$/,
    );
  });

  it('suggests the gate that was meant', () => {
    expect(() => targetOf({ featureGates: { HPAScaleToZer0: true } })).toThrow('did you mean "HPAScaleToZero"?');
  });
});
