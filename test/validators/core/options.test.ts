import { Type } from '@sinclair/typebox';
import { describe, expect, it } from 'vitest';
import * as clientNode from '../../../validators/client-node/index.js';
import * as compiling from '../../../validators/compile/index.js';
import { anyOf } from '../../../validators/core/combined.js';
import * as crd from '../../../validators/crd/index.js';
import * as core from '../../../validators/generated/validators/core/v1.js';
import * as validators from '../../../validators/index.js';
import * as migrating from '../../../validators/migrate/index.js';
import * as readiness from '../../../validators/readiness/index.js';
import * as yaml from '../../../validators/yaml/index.js';

const { compile, defineCrd } = compiling;
const { ConfigMap, ConfigMapPatch, ConfigMapOutput, Pod, Container } = core;
const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
const KILN = { apiVersion: 'pottery.example/v1', kind: 'Kiln', plural: 'kilns' };

const membersOf = (name, validator) =>
  Object.fromEntries(
    ['validate', 'parse', 'create']
      .filter((member) => member in validator)
      .map((member) => [`${name}.${member}`, (options) => validator[member](object, options)]),
  );

const BY_RELEASE = {
  validate: (options) => validators.validate(object, options),
  validateYaml: (options) => yaml.validateYaml('', options),
  migrate: (options) => migrating.migrate(object, options),
  createValidator: (options) => crd.createValidator(options),
  'the validate of createValidator': async (options) => (await crd.createValidator()).validate(object, options),
  'a generated validate': (options) => anyOf([{ input: ConfigMap }])(object, options),
  defineCrd: (options) => defineCrd({ ...KILN, ...options }),
  ...membersOf('ConfigMap', ConfigMap),
  ...membersOf('ConfigMapPatch', ConfigMapPatch),
  ...membersOf('ConfigMapOutput', ConfigMapOutput),
  ...membersOf('Pod.status', Pod.status),
  ...membersOf('Container', Container),
  ...membersOf('a defined kind', defineCrd(KILN)),
  ...membersOf('a compiled schema', compile(Type.Unknown())),
};

const usageError = (text) => ({ name: 'UsageError', message: expect.stringContaining(text) });

describe('an unknown option', () => {
  it.each(Object.entries(BY_RELEASE))('of %s is refused with the nearest name', async (_, call) => {
    await expect(async () => call({ kubernetes: '1.34', feature_gates: {} })).rejects.toMatchObject(
      usageError('unknown option "feature_gates"; did you mean "featureGates"?'),
    );
  });

  it.each([
    [() => compile(Type.Unknown(), { reference: [] }), 'did you mean "references"?'],
    [() => defineCrd({ ...KILN, versions: { v2: { serve: false } } }), 'did you mean "served"?'],
    [() => ConfigMap.validate(object, { as: 'patch' }), '"as"; give kubernetes or featureGates'],
    [() => ConfigMap.validate(object, { onWarning() {} }), '"onWarning"'],
    [() => ConfigMap.validate(object, { constructor: 1 }), '"constructor"'],
    [() => ConfigMap.validate(object, '1.34'), '{ kubernetes: "1.34" }'],
    [() => ConfigMap.validate(object, 1.34), 'must be an object, not 1.34'],
    [() => compile(Type.Unknown(), [Type.String()]), 'must be an object, not a list'],
  ])('%s is refused', async (call, message) => {
    await expect(async () => call()).rejects.toMatchObject(usageError(message));
  });

  it('is not what map passes', () => {
    expect([object, object].map(ConfigMap.parse)).toEqual([object, object]);
  });

  it('is tried above for every function that takes options', () => {
    const takeNone =
      'UsageError ValidationError lifecycle quantity withDefault toYaml readiness toClient fromClient'.split(' ');
    const all = [validators, yaml, crd, migrating, compiling, readiness, clientNode].flatMap(Object.keys);
    expect(all.filter((name) => !(name in BY_RELEASE) && !takeNone.includes(name))).toEqual(['compile']);
  });
});
