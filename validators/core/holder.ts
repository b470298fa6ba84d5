/** Validators of the kinds that hold objects of any kind, such as AdmissionReview. */
import { UsageError } from './issue.js';
import { judge } from './judge.js';
import { type Internals, internalsOf, type Validator } from './kind.js';
import type { TypeMeta } from './kind-facts.js';
import { type Check, Run } from './run.js';
import { type PartValidator, partValidator } from './validator.js';
import { edit, isObject } from './values.js';
import { either } from './wording.js';

/** The fields that lead to such objects. A list on the way stands for each of its items. */
export type Place = string[];

/** Adds `of`, which gives the validator of one that holds objects of certain kinds. */
export function holding<V extends Validator<TypeMeta>>(validator: V, places: Place[]): V {
  const { facts, check } = internalsOf(validator);
  function of(...validators: unknown[]): PartValidator<unknown> {
    const kinds = validators.map((one) => (isObject(one) ? internalsOf(one) : undefined));
    if (kinds.length === 0 || !kinds.every((kind) => !!kind))
      throw new UsageError('"of" takes the validators of kinds');
    const held = oneOfKinds(kinds);
    const steps = [check, ...places.map((place) => within(place, held))];
    const whole: Check = function (given) {
      return steps.reduce((value, step) => step.call(this, value), given);
    };
    return partValidator(`${facts.apiVersion} ${facts.kind}`, whole, facts);
  }
  return { ...validator, of };
}

function within([name, ...rest]: Place, check: Check): Check {
  const inner = name === undefined ? undefined : within(rest, check);
  return function reach(value): unknown {
    if (value === null || value === undefined) return value;
    if (Array.isArray(value)) {
      const items = value.map((item: unknown, i) => this.visit(i, item, () => reach.call(this, item)));
      return items.every((item, i) => item === value[i]) ? value : items;
    }
    if (!inner) return check.call(this, value);
    if (!isObject(value)) return value;
    const member = this.visit(name!, value[name!], () => inner.call(this, value[name!]));
    return member === value[name!] ? value : edit(value, value, name!, member);
  };
}

/** A webhook sees an object before the server validates it, and the server may be newer than we are. So no rule applies. */
function oneOfKinds(kinds: Internals[]): Check {
  const nameOf = ({ apiVersion, kind }: Partial<TypeMeta>): string => `${apiVersion} ${kind}`;
  return function (value) {
    const known = kinds.find(({ facts }) => isObject(value) && nameOf(facts) === nameOf(value));
    if (!known) {
      this.report('decode', [], 'type', `must be of the kind ${either(kinds.map(({ facts }) => nameOf(facts)))}`);
      return value;
    }
    const run = new Run(this.target, this.purpose === 'guard' ? 'guard' : 'convert');
    const result = judge(run, known.check, value, known.facts);
    for (const fault of run.faults) this.faults.push({ ...fault, steps: this.pathTo(fault.steps) });
    return result.ok ? result.value : value;
  };
}
