import { join } from 'node:path';
import { createValidator } from 'kubeshape/crd';
import { UsageError } from 'kubeshape/validators';
import { validateYaml } from 'kubeshape/yaml';
import { expect, test } from 'vitest';
import { ROOT } from '../../../generator/paths.js';
import { objectsIn } from '../../../scripts/compare/objects.js';
import { deployment, widget, widgetCrd } from '../../support/objects.js';
import { outcome } from '../../support/outcome.js';

const sized = (rule) =>
  widgetCrd({
    type: 'object',
    properties: { size: { type: 'integer', default: 1 } },
    'x-kubernetes-validations': [{ rule }],
  });
const crd = sized('self.size < 10');

test('judges custom and built-in kinds, in each shape', async () => {
  const { validate } = await createValidator({ crds: [crd] });
  expect(
    [widget({}), widget({ size: 10 }), widget({ sise: 1 }), deployment()].map((object) => outcome(validate(object))),
  ).toEqual(['ok', 'cel spec', 'unknown-field spec.sise', 'ok']);
  expect(outcome(validate(widget({ size: 'big' }), { as: 'patch' }))).toBe('type spec.size');
  expect(outcome(validate(widget({ size: 1 }), { as: 'output' }))).toContain('required metadata.uid');
});

test('takes a list reply, and a release for all calls', async () => {
  const { apiVersion, kind: _kind, ...item } = crd;
  const { validate } = await createValidator({
    crds: [{ apiVersion, kind: 'CustomResourceDefinitionList', items: [item] }],
    kubernetes: '1.30',
  });
  expect(outcome(validate(widget({})))).toBe('ok');
  expect(outcome(validate(deployment({ status: { terminatingReplicas: 1 } })))).toBe(
    'unavailable-field status.terminatingReplicas',
  );
});

test('of a status that is a subresource, only the keys count', async () => {
  const { validate } = await createValidator({ crds: objectsIn(join(ROOT, 'examples/custom/oven-crd.yaml')) });
  const [oven] = objectsIn(join(ROOT, 'examples/custom/oven.yaml'));
  const statuses = [{ hot: 'very' }, { hot: {} }, { hot: { very: true } }, { cold: true }];
  expect(statuses.map((status) => outcome(validate({ ...oven, status })))).toEqual([
    'ok',
    'ok',
    'type status.hot',
    'unknown-field status.cold',
  ]);
});

test('parses the CEL of a built-in object', async () => {
  const { validate } = await createValidator();
  expect(outcome(validate(crd))).toBe('ok');
  expect(outcome(validate(sized('self.size <')))).toMatch(/^cel .*rule$/);
});

test('serves validateYaml', async () => {
  const validator = await createValidator({ crds: [crd] });
  expect(validateYaml(JSON.stringify(widget({ size: 10 }), null, 1), { validator })[0].issues).toMatchObject([
    { code: 'cel', line: 7 },
  ]);
});

test('a broken CRD is named, with the place', async () => {
  await expect(createValidator({ crds: [widgetCrd({ type: 'strnig' })] })).rejects.toThrow(
    /"widgets.example.com"\n.*properties\[spec\]\.type/,
  );
  await expect(createValidator({ crds: [deployment()] })).rejects.toThrow(UsageError);
  await expect(createValidator({ crds: 'crds.yaml' })).rejects.toThrow(UsageError);
});
