/** Puts one release into the catalog, from its Go types and, where there is one, its OpenAPI document. */
import { type Catalog, minorOf } from '../../validators/model/from-facts.js';
import { builtInId, type Facts, factsOf, type OpenApiDocument } from '../../validators/model/openapi.js';
import { fieldFacts, lifecycleOf, resourceFacts } from './go-facts.js';
import { documentOf, goName, isKind, openApiName } from './go-openapi.js';
import type { GoSource } from './go-source.js';

const META = 'apimachinery/pkg/apis/meta/v1';
const GROUP_FOLDERS = ['api', 'apiextensions-apiserver/pkg/apis', 'kube-aggregator/pkg/apis'];

/** Kinds that a server sends and no OpenAPI document of its own lists. */
const UNLISTED = [
  'api/admission/v1.AdmissionReview',
  'api/admission/v1beta1.AdmissionReview',
  'apiextensions-apiserver/pkg/apis/apiextensions/v1.ConversionReview',
  'apiextensions-apiserver/pkg/apis/apiextensions/v1beta1.ConversionReview',
  ...['PartialObjectMetadata', 'PartialObjectMetadataList', 'Table'].map((kind) => `${META}.${kind}`),
  ...['Node', 'Pod'].flatMap((of) =>
    ['', 'List'].map((list) => `metrics/pkg/apis/metrics/v1beta1.${of}Metrics${list}`),
  ),
];

/** 1.23 listed some enums too, as an experiment that the next release took back. */
const FIRST_WITH_ENUMS = 34;
const LIFECYCLE = /^(?:scope|introduced|deprecated|removed|replacement)=/;
/** What only a server's discovery shows. */
export const DISCOVERED = /^(?:short|category)=/;

const idOf = (name: string): string => builtInId(openApiName(name)) ?? name;
const kindFactOf = (words: string[] | undefined): string | undefined => words?.find((word) => word.startsWith('kind='));

export function importRelease(catalog: Catalog, minor: number, source: GoSource, listed?: OpenApiDocument): void {
  const unlisted = UNLISTED.filter((name) => source.type(name));
  const derived = documentOf(source, [...unlisted, ...(listed ? [] : servedTypes(catalog, minor, source))]);
  const document = { definitions: { ...derived.definitions, ...listed?.definitions } };
  const facts = factsOf(document);
  addGoFacts(facts, document, source);
  for (const [subject, words] of facts) {
    const earlier = catalog.get(minor)?.get(subject) ?? catalog.get(minor - 1)?.get(subject) ?? [];
    // Go does not show that the types of meta/v1 that OpenAPI lists are served in the core group, or in all groups.
    const isShared = !listed && subject.startsWith('meta/') && !unlisted.some((name) => idOf(name) === subject);
    const own = isShared
      ? words.flatMap((word) => (word.startsWith('kind=') ? (kindFactOf(earlier) ?? []) : word))
      : words;
    facts.set(subject, [
      ...own.filter((word) => minor >= FIRST_WITH_ENUMS || !word.startsWith('enum=')),
      ...earlier.filter((word) => LIFECYCLE.test(word) || DISCOVERED.test(word)),
    ]);
  }
  catalog.set(minor, facts);
  if (minor === Math.max(...catalog.keys())) updateLifecycles(catalog, source);
}

const listedTypes = (source: GoSource): string[] =>
  [META, ...GROUP_FOLDERS.flatMap((folder) => source.versionsIn(folder))].flatMap((path) => [
    ...source.typesIn(path).keys(),
  ]);

/**
 * The kinds that a release's OpenAPI document would list. Go keeps the types of a version long after it is served, so
 * these are the kinds of the release before, short of those whose time is up, and the resources that are new.
 */
function servedTypes(catalog: Catalog, minor: number, source: GoSource): string[] {
  const isNew = (name: string): boolean => ![...catalog].some(([held, facts]) => held < minor && facts.has(idOf(name)));
  return listedTypes(source).filter((name) => {
    const wasListed = catalog.get(minor - 1)?.has(idOf(name));
    if (name.startsWith(META)) return wasListed && (isKind(source.type(name)!) || name.endsWith('.WatchEvent'));
    const item = name.replace(/List$/, '');
    if (!isKind(source.type(name)!) || !source.type(item)) return false;
    const { removed } = lifecycleOf(source, item);
    if (removed && minorOf(removed) <= minor) return false;
    // An ImageReview has a client, but only a webhook ever serves it.
    return wasListed || (isNew(name) && resourceFacts(source, item).length > 0 && !name.includes('/imagepolicy/'));
  });
}

function addGoFacts(facts: Facts, { definitions }: OpenApiDocument, source: GoSource): void {
  for (const [definition, { properties = {} }] of Object.entries(definitions)) {
    const [id, name] = [builtInId(definition), goName(definition)];
    if (id === undefined || !facts.has(id)) continue;
    if (kindFactOf(facts.get(id))) facts.get(id)!.push(...resourceFacts(source, name));
    const fields = source.fieldsOf(name);
    for (const [property, schema] of Object.entries(properties)) {
      const field = fields.find((candidate) => candidate.name === property);
      if (!field) throw new Error(`${definition}.${property} is in the OpenAPI document but not in the Go source`);
      facts.get(`${id}:${property}`)!.push(...fieldFacts(field, schema));
    }
  }
}

/** A kind's lifecycle is what is known of it today, so it replaces what earlier imports said. */
function updateLifecycles(catalog: Catalog, source: GoSource): void {
  for (const name of new Set([...listedTypes(source), ...UNLISTED])) {
    const lifecycle = lifecycleOf(source, name);
    // A review is sent to any webhook that asks for its version, whatever its markers say.
    const known = Object.entries(UNLISTED.includes(name) ? { scope: lifecycle.scope } : lifecycle);
    const words = known.flatMap(([event, value]) => (value ? `${event}=${value}` : []));
    for (const facts of words.length > 0 ? catalog.values() : []) {
      const others = facts.get(idOf(name))?.filter((fact) => !LIFECYCLE.test(fact));
      if (others && kindFactOf(others)) facts.set(idOf(name), [...others, ...words]);
    }
  }
}
