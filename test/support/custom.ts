import { describe, expect, test } from 'vitest';
import { readCatalog } from '../../generator/catalog.js';
import { builtInModel } from '../../generator/model/built-in.js';
import { CATALOG } from '../../generator/paths.js';
import { cel } from '../../validators/cel/index.js';
import { anyKindValidator } from '../../validators/core/any-kind.js';
import { customKind } from '../../validators/crd/custom-kinds.js';
import { outcome } from './rules.js';

const { model } = builtInModel(readCatalog(CATALOG));

/** Validates the fields of a resource, less its identity, against the schema of its root. */
export function thingValidator(schema, more = {}, loadCel = () => cel) {
  const names = { group: 'example.com', version: 'v1', kind: 'Thing', listKind: 'ThingList' };
  const custom = { ...names, namespaced: true, hasStatus: false, schema: { type: 'object', ...schema }, ...more };
  const validate = anyKindValidator([customKind(custom, model, loadCel)]);
  const identity = { apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name: 'web' } };
  return (fields, options = {}) => validate({ ...identity, ...fields }, { kubernetes: '1.34', ...options });
}

/** Tests rows of `[spec, outcome, options]` against the schema of `spec`. */
export function specVerdicts(title, schema, rows) {
  describe(title, () => {
    const validate = thingValidator({ properties: { spec: schema } });
    for (const [spec, expected, options] of rows) {
      test(`${JSON.stringify(spec)} ${options ? JSON.stringify(options) : ''}`, () => {
        expect(outcome(validate({ spec }, options))).toBe(expected);
      });
    }
  });
}
