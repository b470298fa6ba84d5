import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readCatalog, writeCatalog } from '../../generator/catalog.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { correct } from '../../generator/model/correct.js';
import { describe as addDescriptions } from '../../generator/model/describe.js';
import { CATALOG } from '../../generator/paths.js';
import { readDescriptions } from '../../scripts/build/descriptions.js';
import { modelOf } from '../../validators/model/from-facts.js';
import { factsOf } from '../../validators/model/openapi.js';
import { removeWorkspaces, workspace } from '../support/workspace.js';

afterAll(removeWorkspaces);

const facts = (properties) => factsOf({ definitions: { 'io.k8s.api.apps.v1.Thing': { type: 'object', properties } } });
const text = { type: 'string' };

describe('the catalog', () => {
  const catalog = new Map([
    [14, facts({ kept: text, dropped: text })],
    [15, facts({ kept: text, added: text })],
  ]);

  test('states the releases of each fact', () => {
    const { root, path } = workspace({}, { linked: false });
    writeCatalog(root, catalog);
    expect(readFileSync(path('apps/v1.facts'), 'utf8')).toBe(
      'Thing\n  added@1.15+ type=string\n  dropped@1.14 type=string\n  kept type=string\n',
    );
    expect(modelOf(readCatalog(root)).get('apps/v1.Thing').properties).toMatchObject({
      added: { releases: { since: 15 } },
      dropped: { releases: { before: 15 } },
    });
  });

  test('is committed as the importer writes it', () => {
    const { root } = workspace({}, { linked: false });
    writeCatalog(root, readCatalog(CATALOG));
    const filesIn = (folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.facts'))
        .sort()
        .map((file) => readFileSync(join(folder, file), 'utf8'));
    expect(filesIn(root)).toEqual(filesIn(CATALOG));
  });

  test.each([[{ oneOf: [] }], [{ type: 'integer', format: 'int128' }], [{ type: 'object', properties: {} }]])(
    'stops at %j, and names its place',
    (odd) => {
      expect(() => facts({ odd })).toThrow('io.k8s.api.apps.v1.Thing.odd has');
    },
  );
});

test.each([
  [{ 'apps/v1.Thing': { fields: { name: { required: true } } } }, []],
  [{ 'apps/v1.Thing': { rules: [Boolean], invariants: [Boolean] } }, ['apps/v1.Thing has a rule twice']],
  [{ 'apps/v1.Other': {} }, ['apps/v1.Other matches no definition']],
  [{ 'apps/*.Thing': { fields: { gone: { required: true } } } }, ['apps/*.Thing has no field gone']],
  [
    { 'apps/v1.Thing': { fields: { name: { required: false, maxLength: 3 } } } },
    ['apps/v1.Thing is not changed by name.required'],
  ],
])('a correction goes stale: %j', (definitions, faults) => {
  const stale = correct(modelOf(new Map([[14, facts({ name: text })]])), {
    fix: { reason: '', evidence: '', definitions },
  });
  expect(stale).toEqual(faults.map((fault) => `correction fix is stale: ${fault}`));
});

describe('the built-in model', () => {
  const catalog = readCatalog(CATALOG);
  const { model } = builtInModel(catalog);

  test('has a description of every field', () => {
    addDescriptions(model, readDescriptions(model));
    const undescribed = [...model.values()].flatMap(({ id, properties }) =>
      Object.keys(properties).flatMap((name) => (properties[name].description ? [] : `${id}:${name}`)),
    );
    expect(undescribed).toEqual([]);
  });

  test('has rules for every kind of a stable version that can be created, but for those that are new in 1.37', () => {
    const unchecked = [...model.values()].filter(
      ({ kind }) => kind?.unchecked && kind.name && /v\d+$/.test(kind.apiVersion),
    );
    expect(unchecked.map(({ id }) => id)).toEqual([
      'certificates/v1.PodCertificateRequest',
      'core/v1.ComponentStatus',
      'policy/v1.Eviction',
      'resource/v1.DeviceTaintRule',
      'storagemigration/v1.StorageVersionMigration',
    ]);
  });
});
