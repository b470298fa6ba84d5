/** What becomes of a custom resource's field managers when its CRD's schemas or versions change. */
import type { Step } from '../../core/report.js';
import type { Fields } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { type Node, type View, viewOf } from '../../model/node.js';
import { fieldOf, memberOf, stepTo, viewFor } from '../../model/walk.js';
import type { Registry } from '../registry.js';
import type { Resource } from '../resource.js';
import { type FieldSet, isEmpty, LEAF } from './field-sets.js';
import type { ManagerEntry } from './managers.js';

/** Whether a version has been taken out of the resource's CRD altogether. One that is only not served can still be read. */
export const lacksVersion = ({ crd, group }: Resource, apiVersion: string | undefined): boolean =>
  !!crd?.spec.versions && !crd.spec.versions.some(({ name }) => `${group}/${name}` === apiVersion);

/** Whoever owned a part of a list or a map that has since become atomic now owns the whole of it. */
export function reconciledWithSchema(entries: readonly ManagerEntry[], view: View): ManagerEntry[] {
  return entries.map((entry) => (entry.fieldsV1 ? { ...entry, fieldsV1: reconciled(entry.fieldsV1, view) } : entry));
}

function reconciled(set: FieldSet, view: View): FieldSet {
  if (view.atomic ?? (view.items && !view.listKeys)) return LEAF;
  const members = Object.entries(set).map(([name, member]) => {
    const node = isEmpty(member) ? undefined : name.startsWith('f:') ? memberOf(view, name.slice(2)) : view.items;
    return [name, node ? reconciled(member, viewOf(node)) : member] as const;
  });
  return Object.fromEntries(members);
}

/** Why a server cannot track the fields of an object. */
export interface Obstacle {
  steps: Step[];
  message: string;
}

/**
 * To track fields, a server reads an object in the version of each of its managers. That fails for a version that is gone.
 * Without a conversion webhook it only changes the `apiVersion`, so it also fails on a field that such a version lacks.
 */
export function obstacleInOtherVersion(
  object: Fields,
  entries: readonly ManagerEntry[],
  resource: Resource,
  registry: Registry,
): Obstacle | undefined {
  const { crd, kind } = resource;
  for (const { apiVersion = '', manager = '' } of crd ? entries : []) {
    if (apiVersion === resource.apiVersion) continue;
    const subject = `${apiVersion}, in which ${show(manager)} manages the object`;
    if (lacksVersion(resource, apiVersion)) return { steps: [], message: `its CRD no longer lists ${subject}` };
    const version = crd!.spec.conversion?.strategy !== 'Webhook' && registry.find({ apiVersion, kind });
    const steps = version && unknownFieldIn(object, version.node);
    if (steps) return { steps, message: `is no field of ${subject}` };
  }
  return undefined;
}

function unknownFieldIn(value: unknown, node: Node): Step[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const view = viewFor(value, node);
  for (const [name, member] of Object.entries(value)) {
    const key = Array.isArray(value) ? Number(name) : name;
    if (view.struct?.additionalProperties === false && !fieldOf(view, name) && member !== undefined) return [key];
    const below = memberOf(view, key);
    const steps = below && unknownFieldIn(member, below);
    if (steps) return [stepTo(view, key), ...steps];
  }
  return undefined;
}
