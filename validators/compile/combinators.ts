/** The checks of a user's unions, intersections and tuples. */
import * as checks from '../checks/index.js';
import type { Finding } from '../core/findings.js';
import type { Check } from '../core/run.js';
import { type Fields, isObject } from '../core/values.js';
import { either } from '../core/wording.js';
import { fitsNone } from '../model/keywords.js';

/** The first member that takes the value. If none does, the faults are those of the member that seems meant. */
export function someOf(members: Check[]): Check {
  return function (value) {
    const [knownFaults, knownWarnings] = [this.faults.length, this.warnings.length];
    const refusals: Finding[][] = [];
    for (const member of members) {
      const clean = member.call(this, value);
      if (this.faults.length === knownFaults) return clean;
      refusals.push(this.faults.splice(knownFaults));
      this.warnings.length = knownWarnings;
    }
    const isOfOtherSort = ({ code, steps }: Finding): boolean =>
      steps.length - this.depth <= (code === 'type' ? 0 : code === 'enum' ? 1 : -1);
    const ofItsType = refusals.filter(
      (faults) => !faults.some((fault) => fault.code === 'type' && isOfOtherSort(fault)),
    );
    const meant = ofItsType.length === 1 ? ofItsType : ofItsType.filter((faults) => !faults.some(isOfOtherSort));
    const firsts = refusals.map(([fault]) => fault!);
    const types = firsts.flatMap(({ expected }) => expected ?? []);
    const isOfNoType = ofItsType.length === 0 && types.length === refusals.length;
    if (meant.length === 1) for (const fault of meant[0]!) this.faults.push(fault);
    else if (isOfNoType) checks.mismatch(this, value, either([...new Set(types)]));
    else fitsNone(firsts, this);
    return value;
  };
}

export function allOf(members: Check[]): Check {
  return function (value) {
    return members.reduce((clean, member) => member.call(this, clean) ?? clean, value);
  };
}

export function beside(names: string[], check: Check): Check {
  return function (value) {
    if (!isObject(value)) return check.call(this, value);
    const part = (isOther: boolean): Fields =>
      Object.fromEntries(Object.entries(value).filter(([key]) => names.includes(key) === isOther));
    const ours = part(false);
    const clean = check.call(this, ours);
    return clean === ours ? value : { ...(clean as Fields), ...part(true) };
  };
}

export function tupleOf(items: Check[]): Check {
  return checks.listOf(function (item) {
    const check = items[this.steps[this.depth - 1] as number];
    return check ? check.call(this, item) : item;
  });
}
