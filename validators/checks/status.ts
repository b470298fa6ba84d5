/** An apply patch for the status subresource. */
import type { Check } from '../core/run.js';
import { edit, type Fields, isObject } from '../core/values.js';
import { changedInPatch } from './objects.js';

/** The server decodes the whole object, by `checkObject`, and then takes only its status. */
export function statusPatch(apiVersion: string, checkObject: Check, checkStatus: Check): Check {
  return function (given) {
    if (!isObject(given)) return checkObject.call(this, given);
    const { status, ...rest } = given;
    const { metadata } = (this.leniently('overlook', checkObject, rest) ?? {}) as { metadata?: Fields };
    if (typeof given['apiVersion'] === 'string') this.oneOf('apiVersion', given['apiVersion'], [apiVersion], 'field');
    if (!metadata?.['name']) this.report('field', ['metadata', 'name'], 'required', 'is required');
    if (this.judging && metadata?.['managedFields'])
      this.forbidden(['metadata', 'managedFields'], 'cannot be set in an apply patch');
    if (this.judging && given['spec'] !== undefined)
      this.warn('spec', 'ignored', 'is ignored by the /status subresource');
    const named = metadata === given['metadata'] ? given : edit(given, given, 'metadata', metadata);
    return this.visit('status', status, () => {
      const clean = checkStatus.call(this, status);
      if (this.dropped([]) && !this.withheld)
        this.warn([], 'data-loss', 'has a value that the server takes and no type can hold; send your own object');
      return clean === status ? named : changedInPatch(this, given, named, clean);
    });
  };
}
