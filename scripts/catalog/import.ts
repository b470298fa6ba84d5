/** Adds a release to the catalog, or reads one again. docs/architecture.md says where the inputs come from. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readCatalog, writeCatalog } from '../../generator/catalog.js';
import { CATALOG } from '../../generator/paths.js';
import { UsageError } from '../../validators/core/issue.js';
import type { TypeMeta } from '../../validators/core/kind-facts.js';
import { type Catalog, minorOf } from '../../validators/model/from-facts.js';
import { builtInId, type Facts, factsOf, type OpenApiDocument } from '../../validators/model/openapi.js';
import { main } from '../main.js';
import { GoTypes } from './go-types.js';

interface KindLifecycle {
  definition: string;
  namespaced?: boolean;
  introduced?: string;
  deprecated?: string;
  removed?: string;
  replacement?: TypeMeta;
}

const USAGE = 'usage: npm run import -- 1.37 --openapi swagger.json --source staging/src/k8s.io --lifecycle kinds.json';
/** 1.23 listed some enums too, as an experiment that the next release took back. */
const FIRST_WITH_ENUMS = 34;

function addGoFacts(facts: Facts, document: OpenApiDocument, go: GoTypes): void {
  for (const [name, { properties = {} }] of Object.entries(document.definitions)) {
    for (const [field, { $ref, type, format }] of Object.entries(properties)) {
      const isContainer = type === 'array' || type === 'object' || format === 'byte';
      facts.get(`${builtInId(name)}:${field}`)?.push(...go.factsOf(name, field, $ref !== undefined, isContainer));
    }
  }
}

/** A kind's lifecycle is what is known of it today, so it replaces what earlier imports said. */
function setLifecycles(catalog: Catalog, kinds: KindLifecycle[]): void {
  for (const { definition, namespaced, introduced, deprecated, removed, replacement } of kinds) {
    const scope = namespaced === undefined ? undefined : namespaced ? 'namespace' : 'cluster';
    const successor = replacement && `${replacement.apiVersion}:${replacement.kind}`;
    const known = Object.entries({ scope, introduced, deprecated, removed, replacement: successor });
    const words = known.filter(([, value]) => value).map(([name, value]) => `${name}=${value}`);
    const id = builtInId(definition) ?? definition;
    for (const facts of catalog.values()) {
      const others = facts.get(id)?.filter((fact) => !known.some(([name]) => fact.startsWith(`${name}=`)));
      if (others) facts.set(id, [...others, ...words]);
    }
  }
}

await main(() => {
  const file = { type: 'string' } as const;
  const options = { openapi: file, source: file, lifecycle: file };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [release = ''] = positionals;
  if (!/^1\.\d+$/.test(release) || !values.openapi || !values.source || !values.lifecycle) throw new UsageError(USAGE);

  const document = JSON.parse(readFileSync(values.openapi, 'utf8')) as OpenApiDocument;
  const facts = factsOf(document);
  addGoFacts(facts, document, new GoTypes(values.source));
  if (minorOf(release) < FIRST_WITH_ENUMS) {
    for (const [subject, words] of facts)
      facts.set(
        subject,
        words.filter((word) => !word.startsWith('enum=')),
      );
  }
  const catalog = readCatalog(CATALOG).set(minorOf(release), facts);
  setLifecycles(catalog, JSON.parse(readFileSync(values.lifecycle, 'utf8')) as KindLifecycle[]);
  writeCatalog(CATALOG, catalog);
});
