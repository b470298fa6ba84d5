/** The validators of a kind that is known by its node. */
import type { Cel } from '../../cel/index.js';
import { statusPatch } from '../../checks/index.js';
import { holding, type Place } from '../../core/holder.js';
import { inputValidator, outputValidator, patchValidator, type Validator } from '../../core/kind.js';
import type { TypeMeta } from '../../core/kind-facts.js';
import type { Check } from '../../core/run.js';
import { checkOf, type Linker } from '../../model/check-of.js';
import { DEFINITION, FACTS, type Node } from '../../model/node.js';
import { withCelRules } from './cel-rules.js';

export interface Extras {
  /** The release to judge by when the caller names none. */
  pinned?: number | undefined;
  /** The kind's node in the patch shape, for its status subresource. */
  patch?: Node | undefined;
  /** Where it holds objects of any kind. */
  places?: Place[] | undefined;
  /** Only a schema with CEL rules needs it. */
  cel?: (() => Cel) | undefined;
  /** Adds to the check of the object, or of a patch for its status. */
  refine?(this: void, check: Check, ofStatus: boolean): Check;
}

const FACTORIES = { input: inputValidator, patch: patchValidator, output: outputValidator };

export function validatorOfKind(
  node: Node,
  linker: Linker,
  { pinned, patch, places, cel, refine = (check) => check }: Extras,
): Validator<TypeMeta> {
  const { kind, shape } = node[DEFINITION]!;
  const whole = (of: Node): Check => {
    let check: Check | undefined;
    return function (value) {
      return (check ??= withCelRules(checkOf(of, linker), of, cel!)).call(this, value);
    };
  };
  const status = kind!.hasStatus ? patch?.properties?.['status'] : undefined;
  const ofStatus =
    status && statusPatch(kind!.apiVersion, checkOf(patch!, linker), whole(status[FACTS]?.discarded ?? status));
  const validator = FACTORIES[shape](kind!, refine(whole(node), false), pinned, ofStatus && refine(ofStatus, true));
  return places ? holding(validator, places) : validator;
}
