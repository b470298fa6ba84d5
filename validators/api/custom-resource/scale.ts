/** What the `scale` subresource asks of the fields that it reads. */
import type { CustomResourceSubresourceScale } from 'kubeshape/input/apiextensions/v1';
import type { Report, Rule } from '../../core/report.js';
import { isObject, own } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { type View, viewOf } from '../../model/node.js';
import { memberOf, orDefault } from '../../model/walk.js';

const MOST_REPLICAS = 2 ** 31 - 1;
const COUNT = `a whole number from 0 to ${MOST_REPLICAS}`;

const isCount = (value: unknown): boolean =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MOST_REPLICAS;

export function scaleRule(root: View, scale: CustomResourceSubresourceScale): Rule<unknown> {
  function expect(
    resource: unknown,
    at: Report,
    path: string | undefined,
    expected: string,
    test: (value: unknown) => boolean,
  ): void {
    if (!path) return;
    const keys = path.slice(1).split('.');
    let [value, view] = [resource, root];
    for (const [depth, key] of keys.entries()) {
      if (value === undefined || value === null) return;
      if (!isObject(value))
        return at.refuse(keys.slice(0, depth), 'type', `must be an object, since scaling reads ${path}`);
      const member = memberOf(view, key);
      view = member ? viewOf(member) : {};
      value = orDefault(own(value, key), view);
    }
    if (value !== undefined && !test(value))
      at.invalid(keys, `must be ${expected}, since scaling reads it; got ${show(value)}`);
  }
  return (resource, at) => {
    expect(resource, at, scale.specReplicasPath, COUNT, isCount);
    expect(resource, at, scale.statusReplicasPath, COUNT, isCount);
    expect(resource, at, scale.labelSelectorPath, 'a string', (value) => typeof value === 'string');
  };
}
