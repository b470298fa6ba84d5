/** Semantic versions. */
import { conforms } from '../../core/format.js';
import { show } from '../../core/wording.js';
import { identifiersOf, precedes, semanticVersion } from '../../go/semver.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { parseUint64 } from '../literals.js';
import { Opaque } from '../values.js';

type Semver = Opaque<string>;

/** Drops a leading "v" and leading zeros, and fills up "1" and "1.2". */
function normalized(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  const trim = (part: string): string => (part.length > 1 ? part.replace(/^0+/, '').replace(/^(?!\d)/, '0') : part);
  return [major, minor, rest.length > 0 ? rest.join('.') : '0'].map(trim).join('.');
}

function read(given: string, normalize = false): Semver | undefined {
  const text = normalize ? normalized(given) : given;
  if (!conforms(text, semanticVersion)) return undefined;
  const identifiers = identifiersOf(text);
  const numbersFit = identifiers.every((one) => /\D/.test(one) || parseUint64(one) !== undefined);
  return numbersFit ? new Opaque('semver', text, identifiers.join()) : undefined;
}

function semver(text: string, normalize?: boolean): Semver {
  return read(text, normalize) ?? fail(`${show(text)} is not a semantic version`);
}

function order({ data: a }: Semver, { data: b }: Semver): number {
  return Number(precedes(b, a)) - Number(precedes(a, b));
}

const numberAt = ({ data }: Semver, i: number): bigint => BigInt.asIntN(64, BigInt(identifiersOf(data)[i]!));

export const SEMVERS: Library = {
  'semver(string)': semver,
  'semver(string, bool)': semver,
  'isSemver(string)': (text: string) => read(text) !== undefined,
  'isSemver(string, bool)': (text: string, normalize: boolean) => read(text, normalize) !== undefined,
  '.major(semver)': (version: Semver) => numberAt(version, 0),
  '.minor(semver)': (version: Semver) => numberAt(version, 1),
  '.patch(semver)': (version: Semver) => numberAt(version, 2),
  '.compareTo(semver, semver)': (a: Semver, b: Semver) => BigInt(order(a, b)),
  '.isLessThan(semver, semver)': (a: Semver, b: Semver) => order(a, b) < 0,
  '.isGreaterThan(semver, semver)': (a: Semver, b: Semver) => order(a, b) > 0,
};
