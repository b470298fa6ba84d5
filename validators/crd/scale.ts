/** What the `scale` subresource asks of the fields that it reads. */
import type { CustomResourceSubresourceScale } from 'kubeshape/input/apiextensions/v1';
import { allOf, fault, type ValueCheck } from '../api/crd/interpreter/faults.js';
import { isObject, own } from '../core/values.js';
import { show } from '../core/wording.js';
import { orDefault, propertyOf, type Schema, valuesOf } from '../model/members.js';

const MOST_REPLICAS = 2 ** 31 - 1;

export function scaleCheck(schema: Schema, scale: CustomResourceSubresourceScale): ValueCheck | undefined {
  const { specReplicasPath, statusReplicasPath, labelSelectorPath } = scale;
  const isCount = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MOST_REPLICAS;
  const count = `a whole number from 0 to ${MOST_REPLICAS}`;
  return allOf([
    fieldCheck(schema, specReplicasPath, count, isCount),
    fieldCheck(schema, statusReplicasPath, count, isCount),
    fieldCheck(schema, labelSelectorPath, 'a string', (value) => typeof value === 'string'),
  ]);
}

function fieldCheck(
  root: Schema,
  path: string | undefined,
  expected: string,
  test: (value: unknown) => boolean,
): ValueCheck | undefined {
  if (!path) return undefined;
  const keys = path.slice(1).split('.');
  return (resource) => {
    let [value, schema] = [resource, root];
    for (const [depth, key] of keys.entries()) {
      if (value === undefined || value === null) return undefined;
      if (!isObject(value))
        return fault('type', `must be an object, since scaling reads ${path}`, ...keys.slice(0, depth));
      schema = propertyOf(schema, key) ?? valuesOf(schema) ?? {};
      value = orDefault(own(value, key), schema);
    }
    if (value === undefined || test(value)) return undefined;
    return fault('invalid', `must be ${expected}, since scaling reads it; got ${show(value)}`, ...keys);
  };
}
