/** The conformance tests of CEL, as far as a server of the newest release would compile them. */
import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';
import { expect, test } from 'vitest';
import { check } from '../../../validators/cel/checker.js';
import { metered, newBudget } from '../../../validators/cel/cost.js';
import { STORED } from '../../../validators/cel/environments.js';
import { Failure, Fault, Undecided } from '../../../validators/cel/errors.js';
import { parse } from '../../../validators/cel/parser.js';
import { compile } from '../../../validators/cel/program.js';
import { isUnsigned, Opaque } from '../../../validators/cel/values.js';

const casesIn = ({ name, tests: own = [], suites = [] }, above = []) => [
  ...own.map(({ original }) => ({ ...original, id: [...above, name, original.name].slice(1).join('/') })),
  ...suites.flatMap((suite) => casesIn(suite, [...above, name])),
];

/** A value of ours, or one of the specification's, in one form. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Map) return new Set([...value].map(([key, member]) => [String(key), plain(member)]));
  if (isUnsigned(value)) return { uint: value.data };
  return value instanceof Opaque
    ? value.kind
    : value instanceof Uint8Array
      ? Buffer.from(value).toString('base64')
      : value;
}

function stated(value) {
  const [[sort, given]] = Object.entries(value);
  if (sort === 'listValue') return (given.values ?? []).map(stated);
  if (sort === 'mapValue')
    return new Set((given.entries ?? []).map((one) => [String(Object.values(one.key)[0]), stated(one.value)]));
  const readers = {
    int64Value: BigInt,
    uint64Value: (text) => ({ uint: BigInt(text) }),
    doubleValue: Number,
    nullValue: () => null,
    typeValue: () => 'type',
  };
  return readers[sort] ? readers[sort](given) : given;
}

function outcomeOf({ expr }) {
  try {
    const outcome = metered(compile(check(parse(expr), { server: STORED, variables: {} }), []), [], newBudget());
    if (outcome instanceof Error) throw outcome;
    return { value: plain(outcome) };
  } catch (error) {
    if (error instanceof Fault || error instanceof Undecided) return undefined;
    if (error instanceof Failure) return 'fails';
    throw error;
  }
}

const compiled = casesIn(tests)
  .filter(
    ({ bindings, container, typedResult, value }) => !bindings && !container && !typedResult && !value?.objectValue,
  )
  .map((one) => ({ ...one, outcome: outcomeOf(one) }))
  .filter(({ outcome }) => outcome);

test('over a thousand of them are compiled', () => {
  expect(compiled.length).toBeGreaterThan(1000);
});

/** Here a server departs from the specification, and we follow it. Its `format` is the first version of that function. */
const AS_THE_SERVER = [
  'map_value_repeat_key',
  'map_null_entry_no_such_key',
  'map_present_key_invalid_field',
  'positive infinity support for fixed-point',
  'negative infinity support for fixed-point',
  'list support for string',
  'map support for string',
  'map support (all key types)',
  'infinity support',
  'dyntype support for lists',
  'dyntype support for maps',
  'indexof_out_of_range',
  'lastindexof_out_of_range',
];

test('each gives what the specification says', () => {
  const wrong = compiled.filter(({ outcome, value = { boolValue: true }, evalError }) => {
    try {
      expect(outcome).toEqual(evalError ? 'fails' : { value: stated(value) });
      return false;
    } catch {
      return true;
    }
  });
  expect(wrong.map(({ id }) => id.split('/').at(-1))).toEqual(AS_THE_SERVER);
});
