import fc from 'fast-check';
import { UsageError } from 'kubeshape/validators';
import { toYaml, validateYaml } from 'kubeshape/yaml';
import { expect, test } from 'vitest';
import { awkwardString, holding } from '../../support/strings.js';

const validator = { validate: (value) => ({ ok: true, value, warnings: [] }) };
const read = (text) => validateYaml(text, { validator }).map((result) => result.value ?? result.issues);

test('every string and number is read back as it was', () => {
  const value = fc.oneof(awkwardString, awkwardString, fc.double({ noNaN: true, noDefaultInfinity: true }));
  const roundTrip = (one) => {
    const objects = JSON.parse(JSON.stringify([holding(one), holding(one)]));
    expect(read(toYaml(objects))).toEqual(objects);
  };
  fc.assert(fc.property(value, roundTrip), { seed: 1, numRuns: 3000 });
});

test('fields come in the order that people expect, and the keys of a map in their own', () => {
  const labels = { tier: 'on', name: 'web' };
  const pod = {
    status: {},
    spec: { containers: [{ image: 'web', name: 'web', args: ['a\nb\n'], command: undefined }], nodeSelector: labels },
    metadata: { labels, name: 'web', creationTimestamp: new Date(0) },
    kind: 'Pod',
    apiVersion: 'v1',
  };
  expect(toYaml(pod)).toMatchInlineSnapshot(`
    "apiVersion: v1
    kind: Pod
    metadata:
      name: web
      labels:
        tier: "on"
        name: web
      creationTimestamp: "1970-01-01T00:00:00.000Z"
    spec:
      containers:
        - name: web
          image: web
          args:
            - |
              a
              b
      nodeSelector:
        tier: "on"
        name: web
    status: {}
    "
  `);
});

test('no objects give no text', () => expect(toYaml([])).toBe(''));

const cycle = {};
cycle.self = cycle;

test.each([
  ['text', 'not a string'],
  [[[{}]], 'not a list'],
  [{ replicas: NaN }, '"replicas" is NaN'],
  [{ data: new Map() }, '"data" is'],
  [{ at: new Date(NaN) }, 'invalid Date'],
  [{ cut: '😀'.slice(0, 1) }, 'surrogate'],
  [{ big: 1n }, 'BigInt'],
  [cycle, 'circular'],
])('%o is refused', (given, message) => {
  expect(() => toYaml(given)).toThrow(UsageError);
  expect(() => toYaml(given)).toThrow(message);
});
