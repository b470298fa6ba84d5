import type { ObjectFieldSelector, ResourceFieldSelector } from 'kubeshape/input/core/v1';
import { conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { qualifiedName } from '../../formats/names.js';
import { nanos, ONE } from '../../go/quantity.js';

/** A single label or annotation, as in `metadata.labels['app']`, can be selected wherever a field can. */
export function fieldPathIsOneOf({ fieldPath }: ObjectFieldSelector, at: Report, allowed: readonly string[]): void {
  if (allowed.includes(fieldPath) || (fieldPath === 'spec.host' && allowed.includes('spec.nodeName'))) return;
  const [, map, key] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(fieldPath) ?? [];
  if (key === undefined) {
    at.oneOf('fieldPath', fieldPath, [...allowed, "metadata.labels['<key>']", "metadata.annotations['<key>']"]);
  } else if (!conforms(map === 'labels' ? key : key.toLowerCase(), qualifiedName)) {
    at.refuse('fieldPath', 'format', `the key must be ${qualifiedName.expected}`);
  }
}

export function divisorIsUnit({ resource, divisor = 0 }: ResourceFieldSelector, at: Report): void {
  const amount = divisor === 0 ? 0n : nanos(divisor);
  if (amount === 0n || amount === ONE) return;
  if (resource.endsWith('.cpu')) {
    if (amount * 1000n !== ONE) at.invalid('divisor', 'must be 1 or "1m" for cpu');
    return;
  }
  // The server compares canonical spellings, and those keep their kind of suffix: 1024 is not "1Ki", nor "1e3" "1k".
  const base = String(divisor).includes('i') ? 1024n : 1000n;
  const isUnit = [1n, 2n, 3n, 4n, 5n, 6n].some((power) => amount === ONE * base ** power);
  if (!isUnit || /e[-+\d]/i.test(String(divisor))) {
    at.invalid('divisor', 'must be 1, or one of a unit from "1k" to "1E" or from "1Ki" to "1Ei"');
  }
}
