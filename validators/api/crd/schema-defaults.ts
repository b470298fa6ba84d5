/** The defaults in a structural schema. */

import type { Finding } from '../../core/findings.js';
import type { Report } from '../../core/report.js';
import type { Check, Run } from '../../core/run.js';
import type { Fields } from '../../core/values.js';
import { checkOf } from '../../model/check-of.js';
import { nodeOfPart } from '../../model/custom-nodes.js';
import { type Node, viewOf } from '../../model/node.js';
import { changeMembers, hasValidations, viewFor } from '../../model/walk.js';
import { embeddedResourceIsSound } from '../custom-resource/embedded.js';
import { linkerWith } from '../custom-resource/linker.js';
import { itemsOf, RESOURCE_FIELDS, type Schema, valuesOf } from './members.js';
import { eachMember, eachProperty } from './walks.js';

/** Gives the smallest resource that has a value at some place within its apiVersion, kind or metadata. */
type Placement = (value: unknown) => Fields;

export function defaultsFit(root: Schema, at: Report): void {
  at.in('default', root.default, valueFitsSchema, { ...root, 'x-kubernetes-embedded-resource': true });
  at.in('items', itemsOf(root), fieldDefaultsFit);
  eachProperty(root, at, (field, at, name) => {
    if (RESOURCE_FIELDS.includes(name)) hasNoDefault(field, at, `within the ${name} of the root`);
    else fieldDefaultsFit(field, at);
  });
}

function hasNoDefault(schema: Schema, at: Report, where: string): void {
  if (schema.default !== undefined) at.forbidden('default', `cannot be set ${where}`);
  eachMember(schema, at, (member, at) => hasNoDefault(member, at, where));
}

/** The server does not look at the defaults under `additionalProperties`. */
function fieldDefaultsFit(schema: Schema, at: Report): void {
  at.in('default', schema.default, valueFitsSchema, schema);
  at.in('items', itemsOf(schema), fieldDefaultsFit);
  eachProperty(schema, at, (field, at, name) => {
    if (!schema['x-kubernetes-embedded-resource'] || !RESOURCE_FIELDS.includes(name)) fieldDefaultsFit(field, at);
    else defaultsSuitResource(field, at, (value) => ({ apiVersion: 'v1', kind: 'Example', [name]: value }));
  });
}

function defaultsSuitResource(schema: Schema, at: Report, place: Placement): void {
  at.in('default', schema.default, (value, at) => {
    const [fault] = (at as Run).faultsOf(() => embeddedResourceIsSound(place(value), at), value);
    if (fault) return at.refuse([], fault.code, `would spoil the embedded resource: ${fault.message}`);
    // Metadata is never pruned, so it may hold more than its schema declares.
    fits(value, at, nodeOfPart(schema, 'branch'));
  });
  at.in('items', itemsOf(schema), defaultsSuitResource, (item) => place([item]));
  at.in('additionalProperties', valuesOf(schema), hasNoDefault, 'for the values of a map within metadata');
  eachProperty(schema, at, (field, at, name) => defaultsSuitResource(field, at, (value) => place({ [name]: value })));
}

/** A default is checked as it is written, with no defaults of its own. */
function valueFitsSchema(value: unknown, at: Report, schema: Schema): void {
  fits(value, at, nodeOfPart(schema, 'default'));
}

function fits(value: unknown, at: Report, node: Node): void {
  const faultsOf = (check: Check): Finding[] => (at as Run).faultsOf(check, value);
  let faults = faultsOf(checkOf(node, linkerWith()));
  if (faults.length === 0 && at.cel && hasValidations(node)) {
    // The rules must hold when the default replaces itself, and when it is new.
    const validate = at.cel().validations(node, false);
    faults = faultsOf(() => validate(value, at, value));
    if (faults.length === 0) faults = faultsOf(() => validate(value, at));
  }
  for (const { steps, code, message } of faults) at.refuse(steps.slice((at as Run).depth), code, message);
  hasNoStrayNull(value, at, node);
}

/** From a resource the server would prune it. */
function hasNoStrayNull(value: unknown, at: Report, node: Node): void {
  const { nullable, type } = viewOf(node);
  if (value === null && type && !nullable) at.refuse([], 'type', 'must not be null');
  changeMembers(value, viewFor(value, node), (member, memberNode, key) => {
    if (member !== null || typeof key === 'string') at.in(key, member, hasNoStrayNull, memberNode);
    return member;
  });
}
