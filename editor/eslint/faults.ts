/** Finds the issues of a manifest and of each of its branches, and where in the source they are written. */
import type { Node } from 'estree';
import type { IssueCode } from '../../validators/core/issue.js';
import { truePathOf } from '../../validators/core/secrets.js';
import { isUnknown } from '../../validators/core/unknown.js';
import type { Fields } from '../../validators/core/values.js';
import type { Sorted } from './judge.js';
import { type Manifest, membersOf } from './manifests.js';
import type { Values } from './values.js';

export interface Fault extends Sorted {
  /** The property or the element at the issue's path, or else the nearest one above it. */
  writer: Node;
  value: unknown;
  isExact: boolean;
}

/** The faults that a value has whatever stands beside it. Any other may need a condition that never holds. */
const OF_VALUE_ALONE: readonly IssueCode[] = ['type', 'enum', 'format', 'range', 'required', 'unknown-field'];

/** Judges a manifest with all that is conditional unknown, and then with each branch taken in turn. */
export function faultsOf(
  manifest: Manifest,
  valuesWith: (taken: Node[]) => Values,
  judge: (manifest: Manifest) => Sorted[],
): Fault[] {
  const tried = new Set<Node>();
  function faultsWith(taken: Node[]): Fault[] {
    const values = valuesWith(taken);
    const object = values.of(manifest.literal) as Manifest['object'];
    if (object.kind !== manifest.object.kind || object.apiVersion !== manifest.object.apiVersion) return [];
    const branch = taken.at(-1);
    const faults = judge({ ...manifest, object })
      .map((sorted) => placed(sorted, manifest.literal, values))
      .filter((fault) => isWorthReporting(fault) && (!branch || isGivenBy(branch, fault, values)));
    const untried = values.branches.filter((one) => !tried.has(one));
    for (const one of untried) tried.add(one);
    return [...faults, ...untried.flatMap((one) => faultsWith([...taken, one]))];
  }
  return faultsWith([]);
}

function placed(sorted: Sorted, literal: Node, values: Values): Fault {
  let [writer, value] = [literal, values.of(literal)];
  for (const key of truePathOf(sorted.issue)) {
    const inner = values.writerOf(value, key);
    if (!inner) return { ...sorted, writer, value, isExact: false };
    [writer, value] = [inner, (value as Fields)[key]];
  }
  return { ...sorted, writer, value, isExact: true };
}

function isWorthReporting({ issue: { code }, value, isExact }: Fault): boolean {
  // A field that is only assigned later may be meant for another kind that takes the same way.
  if (code === 'unknown-field') return isExact;
  // A program is full of unknown values, and its author knows where.
  return code !== 'unchecked' || (isExact && ![value, ...membersOf([value])].some(isUnknown));
}

function isGivenBy(branch: Node, { issue, writer, value }: Fault, values: Values): boolean {
  const given = values.of(branch);
  // An empty value, as in `name ?? ''`, is mostly there to please the compiler.
  const isEmpty = !given || (typeof given === 'object' && Object.keys(given).length === 0);
  if (isEmpty || !OF_VALUE_ALONE.includes(issue.code)) return false;
  return value === given || [given, ...membersOf([given])].some((one) => values.writersOf(one).includes(writer));
}
