/** Reads what a cluster says of itself in `/openapi/v2`. */
import type { JSONSchemaProps } from 'kubeshape/input/apiextensions/v1';
import { UsageError } from '../../validators/core/issue.js';
import { isObject } from '../../validators/core/values.js';
import { show } from '../../validators/core/wording.js';
import type { CustomKind } from '../../validators/model/crd.js';
import {
  builtInId,
  type Facts,
  factsOf,
  type OpenApiDocument,
  type OpenApiSchema,
} from '../../validators/model/openapi.js';
import type { Descriptions } from '../model/describe.js';

export interface Cluster {
  /** The release that the document names, if it names one. */
  minor: number | undefined;
  /** Of the built-in definitions. */
  facts: Facts;
  descriptions: Descriptions;
  /** The kinds of CRDs and aggregated APIs. */
  customs: CustomKind[];
}

interface Document extends OpenApiDocument {
  info?: { version?: string };
  paths?: Record<string, { get?: { 'x-kubernetes-group-version-kind'?: Gvk } }>;
}

type Gvk = NonNullable<OpenApiSchema['x-kubernetes-group-version-kind']>[number];

const IDENTIFIER = /^[A-Za-z][\w-]*$/;
const GROUP = /^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$/;
/** Definitions that refer to each other would otherwise be written out without end. */
const MOST_INLINED = 50_000;
const ANYTHING: JSONSchemaProps = { 'x-kubernetes-preserve-unknown-fields': true };

const nameOf = ({ group, version, kind }: Gvk): string => `${group}/${version} ${kind}`;

export function readOpenApi(text: string, file: string): Cluster {
  const document = parse(text, file);
  const paths = Object.entries(document.paths ?? {});
  const servedAt = (pattern: RegExp): Set<string> =>
    new Set(
      paths.flatMap(([path, { get }]) =>
        pattern.test(path) && get?.['x-kubernetes-group-version-kind']
          ? nameOf(get['x-kubernetes-group-version-kind'])
          : [],
      ),
    );
  const [namespaced, withStatus] = [servedAt(/\{namespace\}/), servedAt(/\/status$/)];

  const facts = factsOf(document);
  const customs: CustomKind[] = [];
  for (const [name, definition] of Object.entries(document.definitions)) {
    const [gvk] = definition['x-kubernetes-group-version-kind'] ?? [];
    if (!gvk || (gvk.kind.endsWith('List') && definition.properties?.['items'])) continue;
    const isNamespaced = paths.length === 0 || namespaced.has(nameOf(gvk));
    const id = builtInId(name);
    if (id) {
      if (paths.length > 0) facts.get(id)?.push(`scope=${isNamespaced ? 'namespace' : 'cluster'}`);
      continue;
    }
    if (!GROUP.test(gvk.group) || !IDENTIFIER.test(gvk.version) || !IDENTIFIER.test(gvk.kind)) {
      throw new UsageError(`${file}: ${show(name)} is of the kind ${show(nameOf(gvk))}, which no server could serve`);
    }
    const schema = inlined(definition, document, [name], { left: MOST_INLINED });
    customs.push({
      ...gvk,
      listKind: `${gvk.kind}List`,
      namespaced: isNamespaced,
      unchecked: true,
      hasStatus: withStatus.has(nameOf(gvk)),
      schema,
    });
  }
  const minor = /^v?1\.(\d+)/.exec(document.info?.version ?? '')?.[1];
  return {
    minor: minor === undefined ? undefined : Number(minor),
    facts,
    descriptions: descriptionsIn(document),
    customs,
  };
}

function descriptionsIn({ definitions }: Document): Descriptions {
  const texts = Object.entries(definitions).flatMap(([name, { description, properties = {} }]) => {
    const id = builtInId(name);
    return id
      ? [
          [id, description],
          ...Object.entries(properties).map(([field, schema]) => [`${id}:${field}`, schema.description]),
        ]
      : [];
  });
  return Object.fromEntries(texts.filter(([, text]) => typeof text === 'string')) as Descriptions;
}

function parse(text: string, file: string): Document {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${file} is not JSON: ${(error as Error).message}`);
  }
  const definitions = isObject(document) ? document['definitions'] : undefined;
  if (!isObject(definitions) || Object.keys(definitions).length === 0 || !Object.values(definitions).every(isObject)) {
    throw new UsageError(`${file} has no "definitions"; it should be the output of "kubectl get --raw /openapi/v2"`);
  }
  return document as Document;
}

/**
 * A definition as a CRD would state it. OpenAPI v2 leaves out a CRD's defaults, without which its CEL rules would
 * refuse what the server accepts, so they are left out too.
 */
function inlined(
  schema: OpenApiSchema,
  document: Document,
  above: string[],
  budget: { left: number },
): JSONSchemaProps {
  const { $ref, properties, items, additionalProperties: values, description } = schema;
  if ($ref !== undefined) {
    const name = $ref.replace('#/definitions/', '');
    const target = Object.hasOwn(document.definitions, name) ? document.definitions[name] : undefined;
    if (!target) throw new UsageError(`${above.at(-1)} refers to ${show(name)}, which is not defined`);
    const isOpaque = above.includes(name) || budget.left < 0 || name.endsWith('.Quantity');
    return {
      ...(isOpaque ? ANYTHING : inlined(target, document, [...above, name], budget)),
      ...(description && { description }),
    };
  }
  budget.left--;
  const inner = (part: OpenApiSchema): JSONSchemaProps => inlined(part, document, above, budget);
  const { 'x-kubernetes-validations': _rules, ...own } = schema as JSONSchemaProps;
  if (own.format === 'int-or-string') return { 'x-kubernetes-int-or-string': true };
  return {
    ...own,
    // A value whose fields are not published may have any.
    ...((own.type ?? 'object') === 'object' &&
      !properties &&
      !values &&
      !own['x-kubernetes-int-or-string'] &&
      ANYTHING),
    ...(properties && {
      type: 'object',
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, inner(field)])),
    }),
    ...(items && { items: inner(items) }),
    ...(isObject(values) && { additionalProperties: inner(values) }),
  };
}
