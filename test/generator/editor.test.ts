/** The schema for YAML editors, held to the validators. test/ecosystem runs it in yaml-language-server. */
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { afterAll, expect, test } from 'vitest';
import { createValidator } from '../../validators/crd/index.js';
import { CONTAINER, deployment, widget, widgetCrd } from '../support/objects.js';
import { SEEDS } from '../support/seeds.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const crd = widgetCrd({
  type: 'object',
  oneOf: [{ required: ['size'] }, { required: ['tags'] }],
  properties: {
    size: { type: 'number', minimum: 0, exclusiveMinimum: true },
    tags: { type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'string' } },
    lid: {
      type: 'object',
      anyOf: [{ required: ['colour'] }],
      properties: { colour: { type: 'string', default: 'red' } },
    },
  },
});
const project = workspace({ 'crd.json': crd });
project.kubeshape(['generate', '--out', 'k8s', '--kubernetes', '1.34', '--crd', 'crd.json']);
const schema = JSON.parse(readFileSync(project.path('k8s/manifests.schema.json'), 'utf8'));
const fits = new Ajv({ strict: false, inlineRefs: false, validateSchema: false, code: { optimize: false } }).compile(
  schema,
);
const { validate } = await createValidator({ kubernetes: '1.34', crds: [crd] });

const configMap = (metadata) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
const owner = { apiVersion: 'v1', kind: 'Pod', name: 'a' };

test('every seed fits', () => expect(SEEDS.filter((seed) => !fits(seed))).toEqual([]));

test.each([
  ['a name', configMap({ name: 'a.b' }), configMap({ name: 'a_b' })],
  ['a missing name', configMap({ name: '', generateName: 'a-' }), configMap({})],
  ['the start of a name', configMap({ generateName: 'a.b-' }), configMap({ generateName: 'Ab-' })],
  ['a namespace', deployment({ 'metadata.namespace': '' }), deployment({ 'metadata.namespace': 'a.b' })],
  ['a label', deployment({ 'metadata.labels.a': null }), deployment({ 'metadata.labels.a': 'b c' })],
  [
    "the key of a template's annotation",
    deployment({ 'spec.template.metadata.annotations': { 'Example.com/a': '' } }),
    deployment({ 'spec.template.metadata.annotations': { 'a/b/c': '' } }),
  ],
  ['a finalizer', configMap({ name: 'a', finalizers: ['orphan'] }), configMap({ name: 'a', finalizers: ['mine'] })],
  [
    'an owner',
    deployment({ 'spec.template.metadata.ownerReferences': [owner] }),
    deployment({ 'metadata.ownerReferences': [owner] }),
  ],
  [
    'the key of a map',
    { ...configMap({ name: 'a' }), data: { a_b: '' } },
    { ...configMap({ name: 'a' }), data: { 'a b': '' } },
  ],
  ['null', deployment({ [`${CONTAINER}.env`]: null }), deployment({ [`${CONTAINER}.name`]: null })],
  [
    'an empty enum',
    deployment({ [`${CONTAINER}.imagePullPolicy`]: '' }),
    deployment({ [`${CONTAINER}.imagePullPolicy`]: 'a' }),
  ],
  [
    'a field that another rules out',
    deployment({ 'spec.strategy': { type: 'Recreate', rollingUpdate: null } }),
    deployment({ 'spec.strategy': { type: 'Recreate', rollingUpdate: {} } }),
  ],
  [
    'a field whose gate is off',
    deployment({ 'spec.template.spec.hostnameOverride': '_' }),
    deployment({ 'spec.template.spec.hostname': '_' }),
  ],
  ['a version', deployment(), deployment({ apiVersion: 'extensions/v1beta1' })],
  ['a version of a group with a domain', deployment(), { apiVersion: 'networking.k8s.io/v1beta1', kind: 'Ingress' }],
  ['a kind', deployment(), deployment({ kind: 'Deploymnet' })],
  ['an exclusive bound', widget({ size: 0.1 }), widget({ size: 0 })],
  ['a set', widget({ tags: ['a', 'b'] }), widget({ tags: ['a', 'a'] })],
  ['one of some fields', widget({ size: 1, tags: null, lid: {} }), widget({ size: 1, tags: [] })],
])('%s', (_, accepted, refused) => {
  expect([accepted, refused].map((object) => validate(object).ok)).toEqual([true, false]);
  expect([accepted, refused].map((object) => fits(object))).toEqual([true, false]);
});

test('the items of a List are checked, and kinds of other groups are let be', () => {
  const list = (item) => ({ apiVersion: 'v1', kind: 'List', items: [item] });
  expect(fits(list({ apiVersion: 'example.org/v1', kind: 'Deployment' }))).toBe(true);
  expect(fits(list(configMap({})))).toBe(false);
});
