/** Paths into a CRD's schema: a validation's `fieldPath`, and the selectable fields. */
import type { CustomResourceDefinitionSpec, CustomResourceDefinitionVersion } from 'kubeshape/input/apiextensions/v1';
import type { Report } from '../../core/report.js';
import { show } from '../../core/wording.js';
import { agreeOn } from '../meta/go-values.js';
import { states } from './keywords.js';
import { propertyOf, type Schema, valuesOf } from './members.js';

/** `.name` or `['name']`. After a dot the server takes any token for a name, even a quoted one or a delimiter. */
const STEP = /\.('(?:[^']|(?<=\\)')*(?:'|$)|[^.[\]]+|[.[\]])|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/y;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The schema at the end of a path, or why there is none. */
function follow(root: Schema, path: string, brackets: boolean): Schema | string {
  let schema = root;
  for (STEP.lastIndex = 0; STEP.lastIndex < path.length; ) {
    const [, plain, quoted] = STEP.exec(path) ?? [];
    const name =
      plain ?? (brackets ? quoted?.replace(/\\(.)/g, (_, code: string) => ESCAPES[code] ?? code) : undefined);
    if (name === undefined) return `must be a path such as ".spec.size"${brackets ? ` or ".labels['a.b']"` : ''}`;
    const next: Schema | undefined = propertyOf(schema, name) ?? entryOf(schema);
    if (!next) return `must lead to a field of the schema, which has no ${show(name)} there`;
    schema = next;
  }
  return schema;
}

/** The schema of any entry, if this is the schema of a map. */
function entryOf(schema: Schema): Schema | undefined {
  const isMap = states(schema, 'additionalProperties') && !states(schema, 'properties');
  return isMap ? (valuesOf(schema) ?? {}) : undefined;
}

export function fieldPathFault(schema: Schema, path: string): string | undefined {
  const end = /[\n\r]/.test(path) ? 'must be a single line' : follow(schema, path, true);
  return typeof end === 'string' ? end : undefined;
}

export function selectableFieldsAreScalars(version: CustomResourceDefinitionVersion, at: Report): void {
  const root = version.schema?.openAPIV3Schema;
  if (!root) return;
  at.each('selectableFields', version.selectableFields, ({ jsonPath }, at) => {
    if (/^\.metadata(?:\.|$)/.test(jsonPath)) return at.invalid('jsonPath', 'cannot lead into metadata');
    const end = follow(root, jsonPath, false);
    if (typeof end === 'string') at.invalid('jsonPath', end);
    else if (end.type !== 'string' && end.type !== 'integer' && end.type !== 'boolean') {
      at.invalid('jsonPath', 'must lead to a string, an integer or a boolean');
    }
  });
}

/** The server moves whatever all versions share up into the spec, then looks for the schema beside the fields. */
export function selectableFieldsVaryWithSchemas({ versions }: Partial<CustomResourceDefinitionSpec>, at: Report): void {
  const first = versions?.findIndex(({ selectableFields }) => selectableFields?.length) ?? -1;
  if (!versions || first < 0 || !at.wellFormed) return;
  const shared = agreeOn(versions, 'schema');
  if (shared === agreeOn(versions, 'selectableFields')) return;
  at.invalid(
    ['versions', first, 'selectableFields'],
    shared
      ? 'must be the same in all versions when they all have the same schema'
      : 'cannot be the same in all versions unless they all have the same schema too',
  );
}
