/** The fixture is what the first release generated for a CRD and an OpenAPI document of 1.26: never update it. */
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { outcome } from '../../support/outcome.js';
import { removeWorkspaces, workspace } from '../../support/workspace.js';

afterAll(removeWorkspaces);

const files = JSON.parse(readFileSync(new URL('garden.json', import.meta.url), 'utf8'));
const { validate } = await import(workspace(files).path('validators/index.js'));

const well = (spec, rest?) => ({
  apiVersion: 'garden.example.com/v1',
  kind: 'Well',
  metadata: { name: 'a' },
  spec: { depth: 1, ...spec },
  ...rest,
});
const named = (metadata) => well({}, { metadata: { name: 'a', ...metadata } });
const pump = (fields) => ({ apiVersion: 'garden.k8s.io/v1', kind: 'Pump', metadata: { name: 'a' }, ...fields });
const status = (fields) => ({ apiVersion: 'v1', kind: 'Status', ...fields });
const owner = { apiVersion: 'v1', kind: 'Pod', name: 'a', uid: 'u' };

/** Rows are `[functions, object, a part of the outcome, shape]`. */
const VERDICTS = [
  ['anyOf inputValidator isObject', well({}), 'ok'],
  ['complete', well({ depth: undefined }), 'required spec.depth'],
  ['patchValidator', well({ depth: undefined }), 'ok', 'patch'],
  ['outputValidator', well({}), 'required metadata.uid', 'output'],
  ['notAnObject', well({}, { spec: 1 }), 'type spec'],
  ['unknownField', well({ dept: 1 }), 'unknown-field spec.dept'],
  ['int32', pump({ spread: { minDomains: 'a' } }), 'type spread.minDomains', 'output'],
  ['int64', named({ generation: 'a' }), 'type metadata.generation'],
  ['number', well({ level: 'a' }), 'type spec.level'],
  ['boolean', well({ open: 'a' }), 'type spec.open'],
  ['string', named({ name: 1 }), 'type metadata.name'],
  ['bytes', pump({ key: '!' }), 'format key'],
  ['time', named({ creationTimestamp: 'a' }), 'format metadata.creationTimestamp', 'output'],
  ['microTime', pump({ started: '2025-01-01T00:00:00Z' }), 'format started'],
  ['quantity', pump({ flow: '1Gb' }), 'format flow'],
  ['quantityString', pump({ flow: 1 }), 'type flow', 'output'],
  ['intOrString', pump({ port: true }), 'type port'],
  ['int64OrString', well({ size: 2 ** 40 }), 'ok'],
  ['enumOf', well({ water: 'a' }), 'enum spec.water'],
  ['literalOf', well({ pipes: 3 }), 'enum spec.pipes'],
  ['json', well({ extra: [1n] }), 'type spec.extra'],
  ['listOf', named({ finalizers: 'a' }), 'type metadata.finalizers'],
  ['mapOf', pump({ metadata: { name: 'a', labels: { a: 1 } } }), 'type metadata.labels'],
  ['recursion', pump({ schema: { not: { type: 1 } } }), 'type schema.not.type'],
  ['unionOf', pump({ schema: { items: [{ type: 1 }] } }), 'type schema.items[0].type'],
  ['nullable', well({ note: null }), 'ok'],
  ['neverNull', well({ depth: null }), 'required spec.depth', 'patch'],
  ['limited', named({ name: '' }), 'required metadata.name', 'patch'],
  ['merged', named({ ownerReferences: [owner, owner] }), 'duplicate metadata.ownerReferences[1]', 'patch'],
  ['gated', pump({ spread: { minDomains: 1 } }), 'warns ignored spread.minDomains'],
  ['released', pump({ spread: { minDomains: 1 } }), 'unavailable-field spread.minDomains', 'input', '1.23'],
  ['unchecked', pump({ spread: { labelSelector: { matchLabels: { '!': '' } } } }), 'warns'],
  ['discarded', well({}, { status: { dry: 1 } }), 'ok'],
  ['keysOnly', well({}, { status: { wet: true } }), 'unknown-field status.wet'],
  ['metadataRule dnsSubdomain', named({ name: 'A' }), 'format metadata.name'],
  ['managedFieldsAreLeftOut', named({ managedFields: [{ manager: 'a' }] }), 'metadata.managedFields', 'patch'],
  ['withCustomRules', well({ key: '!' }), 'format spec.key'],
  ['withRulesOf', status({ code: 'a' }), 'type code'],
];
const VALUES = [
  ['changed', 'input'],
  ['changedInPatch', 'patch'],
];

test.for(VERDICTS)('%s', ([_functions, object, expected, as = 'input', kubernetes]) => {
  expect(outcome(validate(object, { as, kubernetes }))).toContain(expected);
});

test.for(VALUES)('%s', ([_function, as]) => {
  expect(validate(pump({ schema: { items: 1 } }), { as }).value.schema).toEqual({ items: [] });
});

test('the code calls all 43 functions of that release, and each has a case', () => {
  const called = new Set(
    Object.values(files)
      .join()
      .match(/(?<=kubeshape_runtime\.)\w+/g),
  );
  expect(called.size).toBe(43);
  expect(new Set([...VERDICTS, ...VALUES].flatMap(([names]) => names.split(' ')))).toEqual(called);
});

test('generate takes over the folder', () => {
  const project = workspace(Object.fromEntries(Object.entries(files).map(([path, text]) => [`k8s/${path}`, text])));
  project.write('ponds.json', {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'ponds.garden.example.com' },
    spec: {
      group: 'garden.example.com',
      scope: 'Cluster',
      names: { plural: 'ponds', kind: 'Pond' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
    },
  });
  expect(project.kubeshape(['generate', '--out', 'k8s', '--crd', 'ponds.json']).status).toBe(0);
  expect(readFileSync(project.path('k8s/validators/index.js'), 'utf8')).toContain('Pond');
  expect(existsSync(project.path('k8s/checks/input/core/v1.js'))).toBe(false);
}, 60_000);
