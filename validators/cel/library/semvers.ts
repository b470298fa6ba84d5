/** Semantic versions. */
import { show } from '../../core/wording.js';
import { precedes } from '../../go/semver.js';
import { fail } from '../errors.js';
import type { Library } from '../functions.js';
import { Opaque } from '../values.js';

type Identifier = bigint | string;
type Semver = Opaque<{ release: bigint[]; text: string }>;

const FORM = /^(\d+\.\d+\.\d+)(?:-([-\dA-Za-z.]+))?(?:\+([-\dA-Za-z.]+))?$/;

function identifierOf(text: string): Identifier | undefined {
  if (/\D/.test(text)) return text;
  return /^(?:0|[1-9]\d{0,19})$/.test(text) && BigInt(text) < 2n ** 64n ? BigInt(text) : undefined;
}

/** Drops a leading "v" and leading zeros, and fills up "1" and "1.2". */
function normalized(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  const trim = (part: string): string => (part.length > 1 ? part.replace(/^0+/, '').replace(/^(?!\d)/, '0') : part);
  return [major, minor, rest.length > 0 ? rest.join('.') : '0'].map(trim).join('.');
}

function read(given: string, normalize = false): Semver | undefined {
  const [text = '', core, pre, build] = FORM.exec(normalize ? normalized(given) : given) ?? [];
  if (core === undefined || build?.split('.').includes('')) return undefined;
  const identifiers = [...core.split('.'), ...(pre?.split('.') ?? [])].map(identifierOf);
  if (!identifiers.every((one) => one !== undefined)) return undefined;
  const parts = { release: identifiers.slice(0, 3) as bigint[], text };
  return new Opaque('semver', parts, identifiers.join());
}

function semver(text: string, normalize?: boolean): Semver {
  return read(text, normalize) ?? fail(`${show(text)} is not a semantic version`);
}

function order({ data: a }: Semver, { data: b }: Semver): number {
  return Number(precedes(b.text, a.text)) - Number(precedes(a.text, b.text));
}

export const SEMVERS: Library = {
  'semver(string)': semver,
  'semver(string, bool)': semver,
  'isSemver(string)': (text: string) => read(text) !== undefined,
  'isSemver(string, bool)': (text: string, normalize: boolean) => read(text, normalize) !== undefined,
  '.major(semver)': ({ data }: Semver) => BigInt.asIntN(64, data.release[0]!),
  '.minor(semver)': ({ data }: Semver) => BigInt.asIntN(64, data.release[1]!),
  '.patch(semver)': ({ data }: Semver) => BigInt.asIntN(64, data.release[2]!),
  '.compareTo(semver, semver)': (a: Semver, b: Semver) => BigInt(order(a, b)),
  '.isLessThan(semver, semver)': (a: Semver, b: Semver) => order(a, b) < 0,
  '.isGreaterThan(semver, semver)': (a: Semver, b: Semver) => order(a, b) > 0,
};
