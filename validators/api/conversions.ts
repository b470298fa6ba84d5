/** Converts an object between the API versions of its kind. */
import type { TypeMeta } from '../core/kind-facts.js';
import { ACCESS } from './access/conversions.js';
import { ADMISSION } from './admission/conversions.js';
import { AUTOSCALING } from './autoscaling/conversions.js';
import { CERTIFICATES } from './certificate/conversions.js';
import { CRDS } from './crd/conversions.js';
import { DEVICE_ALLOCATION } from './device/conversions.js';
import { EVENTS } from './event/conversions.js';
import { FLOW_CONTROL } from './flow-control/conversions.js';
import { LEASES } from './lease/conversions.js';
import type { Conversion } from './meta/conversion.js';
import { Draft, type Remarks } from './meta/draft.js';
import { NETWORKING } from './networking/conversions.js';
import { POLICY } from './policy/conversions.js';
import { SCHEDULING } from './scheduling/conversions.js';
import { SERVICES } from './service/conversions.js';
import { STORAGE } from './storage/conversions.js';
import { WORKLOADS } from './workload/conversions.js';

/** Those of one kind stand oldest first. Versions that have the same fields and defaults need none. */
export const CONVERSIONS: readonly Conversion[] = [
  ACCESS,
  ADMISSION,
  AUTOSCALING,
  CERTIFICATES,
  CRDS,
  DEVICE_ALLOCATION,
  EVENTS,
  FLOW_CONTROL,
  LEASES,
  NETWORKING,
  POLICY,
  SCHEDULING,
  SERVICES,
  STORAGE,
  WORKLOADS,
].flat();

/**
 * The object as another version of its kind has it; nothing checks that the kind has that version. What is lost on
 * the way is a warning, and a way that does not exist is refused. The result shares what is unchanged with the object.
 */
export function convert<T extends TypeMeta>(object: T, apiVersion: string, at: Remarks): T {
  const draft = Draft.of(object, at);
  convertDraft(draft, object, apiVersion);
  return draft.get() as T;
}

/** `type` is given apart, since the items of a list need not state theirs. */
export function convertDraft(object: Draft, type: TypeMeta, wanted: string): void {
  const { apiVersion: given, kind } = type;
  if (kind.endsWith('List')) {
    for (const item of object.each('items[]')) {
      if ((item.get('apiVersion') ?? given) === given) convertDraft(item, itemTypeOf(type), wanted);
    }
  }
  const changes = CONVERSIONS.filter(({ kinds }) => kinds.includes(kind));
  for (const change of changes.toReversed()) {
    if (change.to.includes(given) && change.from.includes(wanted)) backward(object, change, wanted);
  }
  for (const change of changes) if (change.from.includes(given) && change.to.includes(wanted)) forward(object, change);
  if (object.has('apiVersion')) object.set('apiVersion', wanted);
}

export const itemTypeOf = ({ apiVersion, kind }: TypeMeta): TypeMeta => ({
  apiVersion,
  kind: kind.replace(/List$/, ''),
});

type Row<T> = [pattern: string, field: string, value: T];

const rowsOf = <T>(table: Record<string, Record<string, T>> = {}): Row<T>[] =>
  Object.entries(table).flatMap(([pattern, fields]) =>
    Object.entries(fields).map(([field, value]): Row<T> => [pattern, field, value]),
  );

/** A move into a list is for `convert` to make, since it alone knows into which items. */
const plainMoves = ({ moves }: Conversion): Row<string>[] => rowsOf(moves).filter(([, , to]) => !to.includes('[]'));

function forward(object: Draft, change: Conversion): void {
  for (const [pattern, from, to] of plainMoves(change)) for (const one of object.each(pattern)) one.move(from, to);
  for (const [pattern, field, value] of object.isPartial ? [] : rowsOf(change.keeps)) {
    for (const one of object.each(pattern)) one.keep(field, structuredClone(value));
  }
  for (const [pattern, field, why] of rowsOf(change.drops))
    for (const one of object.each(pattern)) one.drop(field, why);
  change.convert?.(object);
}

function backward(object: Draft, change: Conversion, wanted: string): void {
  if (change.convert && !change.revert) {
    return object.refuse('apiVersion', 'unavailable-kind', `cannot be converted back to ${wanted}`);
  }
  change.revert?.(object);
  for (const [pattern, from, to] of plainMoves(change).reverse()) {
    for (const one of object.each(pattern)) one.move(to, from);
  }
}
