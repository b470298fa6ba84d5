/** States Go types as OpenAPI definitions, as upstream's generator would, for what no OpenAPI document has. */
import type { OpenApiDocument, OpenApiSchema } from '../../validators/model/openapi.js';
import { type GoField, type GoSource, type GoType, type Markers, packageOf } from './go-source.js';

const ANY_JSON = 'apimachinery/pkg/runtime.RawExtension';

const SCALARS = new Map<string, OpenApiSchema>([
  ['string', { type: 'string' }],
  ['bool', { type: 'boolean' }],
  ['int32', { type: 'integer', format: 'int32' }],
  ['int64', { type: 'integer', format: 'int64' }],
  ['float64', { type: 'number', format: 'double' }],
  ['[]byte', { type: 'string', format: 'byte' }],
]);

/** Metrics are named as if they were in k8s.io/api: under their own name, a cluster lists them as a custom API. */
const METRICS = { go: 'metrics/pkg/apis/', openApi: 'io.k8s.api.' };

/** `io.k8s.api.apps.v1.Deployment` for `api/apps/v1.Deployment` */
export function openApiName(goName: string): string {
  const path = goName.startsWith(METRICS.go) ? goName.replace(METRICS.go, METRICS.openApi) : `io.k8s.${goName}`;
  return path.replaceAll('/', '.');
}

export function goName(name: string): string {
  const path = name.replace(`${METRICS.openApi}metrics.`, `${METRICS.go}metrics.`).replace('io.k8s.', '');
  return path.replace(/\.(?=.*\.)/g, '/');
}

export const isKind = (type: GoType): boolean => !!type.fields?.some((field) => field.type.endsWith('.TypeMeta'));

/** The definitions of `roots` and of all that they refer to. */
export function documentOf(source: GoSource, roots: string[]): OpenApiDocument {
  const wanted = new Set(roots);

  function schemaOf(type: string): OpenApiSchema {
    const scalar = SCALARS.get(type);
    if (scalar) return scalar;
    if (type === 'interface{}') return schemaOf(ANY_JSON);
    if (type.startsWith('*')) return schemaOf(type.slice(1));
    if (type.startsWith('[]')) return { type: 'array', items: schemaOf(type.slice('[]'.length)) };
    if (type.startsWith('map[')) {
      return { type: 'object', additionalProperties: schemaOf(type.slice(type.indexOf(']') + 1)) };
    }
    const { underlying, markers } = source.type(type) ?? {};
    if (underlying && !source.type(underlying)?.fields) {
      const isEnum = markers?.has('enum') || markers?.has('k8s:enum');
      return { ...schemaOf(underlying), ...(isEnum && { enum: [...new Set(source.valuesOf(type))].sort() }) };
    }
    wanted.add(type);
    return { $ref: `#/definitions/${openApiName(type)}` };
  }

  const definitions: OpenApiDocument['definitions'] = {};
  for (const name of wanted) {
    const fields = source.fieldsOf(name);
    const properties = fields.map(({ name, type, markers }) => [
      name,
      { ...schemaOf(type), ...mergeKeywords(markers) },
    ]);
    definitions[openApiName(name)] = {
      type: 'object',
      properties: Object.fromEntries(properties) as Record<string, OpenApiSchema>,
      required: fields.filter(isRequired).map((field) => field.name),
      ...mergeKeywords(source.type(name)?.markers ?? new Map()),
      ...(roots.includes(name) && { 'x-kubernetes-group-version-kind': [gvkOf(source, name)] }),
    };
  }
  return { definitions };
}

function gvkOf(source: GoSource, name: string): { group: string; version: string; kind: string } {
  const [version = '', kind = ''] = name.slice(name.lastIndexOf('/') + 1).split('.');
  return { group: source.groupOf(packageOf(name)), version, kind };
}

function isRequired({ markers, options }: GoField): boolean {
  return markers.has('required') || !(markers.has('optional') || options.includes('omitempty'));
}

function mergeKeywords(markers: Markers): OpenApiSchema {
  const keywords = {
    'x-kubernetes-list-type': markers.get('listType')?.[0],
    'x-kubernetes-list-map-keys': markers.get('listMapKey'),
    'x-kubernetes-map-type': (markers.get('mapType') ?? markers.get('structType'))?.[0],
    'x-kubernetes-patch-merge-key': markers.get('patchMergeKey')?.[0],
    'x-kubernetes-patch-strategy': markers.get('patchStrategy')?.[0],
  };
  return Object.fromEntries(Object.entries(keywords).filter(([, value]) => value));
}
