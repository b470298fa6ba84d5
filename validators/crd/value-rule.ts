/** All that a CRD asks of a resource beyond its structure. */
import type { ObjectMeta } from 'kubeshape/input/meta/v1';
import { allOf, reportFaults } from '../api/crd/interpreter/faults.js';
import { schemaCheck } from '../api/crd/interpreter/schema-check.js';
import { storedName } from '../api/meta/metadata.js';
import type { Cel } from '../cel/index.js';
import type { IssueCode } from '../core/issue.js';
import type { Rule } from '../core/report.js';
import type { CustomKind } from '../model/crd.js';
import { type Schema, withIdentity } from '../model/members.js';
import { celRules } from './cel-rules.js';
import { scaleCheck } from './scale.js';

/** After any other fault CEL rules are left out, much as on the server: they count on types and bounded sizes. */
const HARMLESS: ReadonlySet<IssueCode> = /* @__PURE__ */ new Set(['range', 'duplicate', 'forbidden', 'invalid']);

export function valueRule(
  { schema: declared, hasStatus, scale }: Pick<CustomKind, 'schema' | 'hasStatus' | 'scale'>,
  shape: 'input' | 'patch',
  cel: () => Cel,
): Rule<unknown> {
  const partial = shape === 'patch';
  const schema = hasStatus ? withoutStatus(declared) : declared;
  const check = allOf([
    schemaCheck(schema, { decoded: true, partial, root: true }),
    scale && scaleCheck(schema, scale),
  ]);
  const rules = celRules(withIdentity(hasStatus ? withUnsetStatus(schema) : schema), partial, cel);
  return (given, at) => {
    const resource = asStored(given as Resource, hasStatus);
    const faults = check?.(resource, at.minor);
    reportFaults(faults, at);
    if (rules && at.wellFormed && (faults?.every(({ code }) => HARMLESS.has(code)) ?? true)) rules(resource, at);
  };
}

/** The server removes the status, default and all, before it validates. */
function withoutStatus(schema: Schema): Schema {
  const { status: _status, ...properties } = schema.properties ?? {};
  return { ...schema, properties };
}

/** A rule may still ask whether there is one. */
function withUnsetStatus(schema: Schema): Schema {
  return { ...schema, properties: { ...schema.properties, status: {} } };
}

interface Resource {
  metadata?: ObjectMeta;
  status?: unknown;
}

/** By the time that the server validates, it has also generated a name. */
function asStored(resource: Resource, hasStatus: boolean): Resource {
  const { metadata, status } = resource;
  const stored = hasStatus && status !== undefined ? { ...resource, status: undefined } : resource;
  return metadata?.generateName && !metadata.name
    ? { ...stored, metadata: { ...metadata, name: storedName(metadata) } }
    : stored;
}
