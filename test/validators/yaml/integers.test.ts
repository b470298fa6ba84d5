import { expect, test } from 'vitest';
import { validateYaml } from '../../../validators/yaml/index.js';

const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'a' },
  spec: { containers: [{ name: 'a', image: 'a' }] },
};
const FORMS = {
  block: (n) =>
    `apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n    image: a\n  terminationGracePeriodSeconds: ${n}\n`,
  anchored: (n) => FORMS.block(`&n ${n}`),
  JSON: (n) => JSON.stringify(pod).replace(/}}$/, `,"terminationGracePeriodSeconds":${n}}}`),
};
const ROUNDED = ['data-loss spec.terminationGracePeriodSeconds'];

test.each([
  ['9007199254740991', []],
  ['9007199254740992', []],
  ['9007199254740993', ROUNDED],
  ['1000000000000000000', []],
  ['1e18', []],
  ['4611686018427387904', ROUNDED],
  ['9223372036854775807', ROUNDED],
  ['0x20000000000001', ROUNDED],
  ['9_007_199_254_740_993', ROUNDED],
])('%s warns %j', (written, expected) => {
  for (const form of Object.values(FORMS)) {
    const [{ ok, warnings }] = validateYaml(form(written));
    expect([ok, warnings.map(({ code, field }) => `${code} ${field}`)]).toEqual([true, expected]);
  }
});
