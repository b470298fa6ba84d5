/** The schemas of one OpenAPI document: built-in types from the catalog, and what they refer to. */
import { readFileSync } from 'node:fs';
import type { Descriptions } from '../../generator/model/describe.js';
import { DESCRIPTIONS } from '../../generator/paths.js';
import type { Fields } from '../../validators/core/values.js';
import { nameOf } from '../../validators/model/schema.js';
import { groupVersionKind } from '../discovery.js';
import { containerOf, idIn, type Release, type Words } from '../release.js';

const MACHINERY = 'io.k8s.apimachinery.pkg';

/** Upstream's prefixes for the groups that are not in k8s.io/api. */
const PREFIXES: Record<string, string> = {
  meta: `${MACHINERY}.apis`,
  apiextensions: 'io.k8s.apiextensions-apiserver.pkg.apis',
  apiregistration: 'io.k8s.kube-aggregator.pkg.apis',
};

const SCALARS: Record<string, Fields> = {
  string: { type: 'string' },
  boolean: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  number: { type: 'number', format: 'double' },
  byte: { type: 'string', format: 'byte' },
};

const ZEROES: Record<string, unknown> = { string: '', boolean: false, int32: 0, int64: 0 };

const TIME = { type: 'string', format: 'date-time' };

/** The types that Go encodes by hand: their names, and their schemas in v2 and, where that differs, in v3. */
const HAND_ENCODED: Record<string, [string, Fields, Fields?]> = {
  'date-time': [`${MACHINERY}.apis.meta.v1.Time`, TIME],
  'micro-time': [`${MACHINERY}.apis.meta.v1.MicroTime`, TIME],
  quantity: [
    `${MACHINERY}.api.resource.Quantity`,
    { type: 'string' },
    { oneOf: [{ type: 'string' }, { type: 'number' }] },
  ],
  'int-or-string': [
    `${MACHINERY}.util.intstr.IntOrString`,
    { type: 'string', format: 'int-or-string' },
    { format: 'int-or-string', oneOf: [{ type: 'integer' }, { type: 'string' }] },
  ],
  json: [`${MACHINERY}.runtime.RawExtension`, { type: 'object' }],
  fields: [`${MACHINERY}.apis.meta.v1.FieldsV1`, { type: 'object' }],
  patch: [`${MACHINERY}.apis.meta.v1.Patch`, { type: 'object' }],
};

const OF_CRD_SCHEMAS: Record<string, string> = {
  json: 'JSON',
  'JSONSchemaProps|boolean': 'JSONSchemaPropsOrBool',
  'JSONSchemaProps|string[]': 'JSONSchemaPropsOrStringArray',
  'JSONSchemaProps|JSONSchemaProps[]': 'JSONSchemaPropsOrArray',
};

let descriptions: Descriptions | undefined;

/** `subject` is a definition or a field: `apps/v1.DeploymentSpec:replicas`. */
export function descriptionOf(subject: string): string | undefined {
  descriptions ??= JSON.parse(readFileSync(DESCRIPTIONS, 'utf8')) as Descriptions;
  return descriptions[subject];
}

const upstreamName = (id: string): string => `${PREFIXES[id.split('/')[0]!] ?? 'io.k8s.api'}.${id.replace('/', '.')}`;

export class Schemas {
  readonly isV3: boolean;
  readonly byName: Record<string, Fields> = {};
  readonly release: Release;

  constructor(release: Release, isV3: boolean) {
    this.release = release;
    this.isV3 = isV3;
  }

  /** A reference to a schema, which is made if the document does not have it yet. */
  refer(name: string, make: () => Fields): Fields {
    if (!Object.hasOwn(this.byName, name)) Object.assign((this.byName[name] = {}), make());
    return { $ref: `#/${this.isV3 ? 'components/schemas' : 'definitions'}/${name}` };
  }

  /** `type` is the id of a definition, or one of those that Go encodes by hand. */
  builtIn(type: string): Fields {
    const [name, v2, v3] = HAND_ENCODED[type] ?? [];
    return name
      ? this.refer(name, () => (this.isV3 && v3) || v2!)
      : this.refer(upstreamName(type), () => this.#definition(type));
  }

  /** A schema with more keywords. In v3 nothing can stand beside a `$ref`. */
  annotated(schema: Fields, keywords: Fields): Fields {
    return this.isV3 && schema['$ref'] ? { allOf: [schema], ...keywords } : { ...schema, ...keywords };
  }

  #definition(id: string): Fields {
    const { words, fields } = this.release.definition(id)!;
    const required = [...fields].flatMap(([name, field]) => (field.has('required') ? name : []));
    const apiVersion = words.get('kind');
    return {
      description: descriptionOf(id),
      type: 'object',
      required: required.length > 0 ? required : undefined,
      properties:
        fields.size > 0
          ? Object.fromEntries([...fields].map(([name, field]) => [name, this.#field(id, name, field)]))
          : undefined,
      'x-kubernetes-map-type': words.has('atomic') ? 'atomic' : undefined,
      'x-kubernetes-group-version-kind': apiVersion && [groupVersionKind({ apiVersion, kind: nameOf(id) })],
    };
  }

  #field(owner: string, name: string, words: Words): Fields {
    const [container, type] = containerOf(words.get('type')!);
    const choices = words.all('enum').map(decodeURI);
    const member = { ...this.#type(owner, type), ...(choices.length > 0 && { enum: choices }) };
    const containers = {
      list: { type: 'array', items: member },
      map: { type: 'object', additionalProperties: member },
    };
    return this.annotated(container ? containers[container] : member, {
      description: descriptionOf(`${owner}:${name}`),
      default: this.isV3 && !container ? defaultOf(`${owner}:${name}`, type, words) : undefined,
      ...mergeKeywords(words, container === 'list'),
    });
  }

  #type(owner: string, type: string): Fields {
    if (type === 'string[]') return { type: 'array', items: SCALARS['string'] };
    const ofCrd = owner.startsWith('apiextensions/') && OF_CRD_SCHEMAS[type];
    if (ofCrd) return this.refer(upstreamName(idIn(owner, ofCrd)), () => ({}));
    if (type === 'json' && owner === 'meta/v1.ManagedFieldsEntry') return this.builtIn('fields');
    return SCALARS[type] ?? this.builtIn(type in HAND_ENCODED ? type : idIn(owner, type));
  }
}

/** Clients need the defaults of those fields that are a list's keys, to tell which item an owner owns. */
function defaultOf(subject: string, type: string, words: Words): unknown {
  if (/^core\/v1\.(?:Container|Service)Port:protocol$/.test(subject)) return 'TCP';
  return words.has('written') && !words.has('pointer') ? ZEROES[type] : undefined;
}

function mergeKeywords(words: Words, isList: boolean): Fields {
  const [keys, patchKey] = [words.get('keys')?.split(','), words.get('patch')];
  const strategies = [
    ...(patchKey === undefined ? [] : ['merge']),
    ...['retainKeys', 'replace'].filter((word) => words.has(word)),
  ];
  return {
    'x-kubernetes-list-type': isList ? (keys ? 'map' : words.has('set') ? 'set' : 'atomic') : undefined,
    'x-kubernetes-list-map-keys': keys,
    'x-kubernetes-map-type': ['atomic', 'granular'].find((word) => words.has(word)),
    'x-kubernetes-patch-merge-key': patchKey || undefined,
    'x-kubernetes-patch-strategy': strategies.join() || undefined,
  };
}
