/** Adds a release to the catalog, or reads one again. docs/catalog.md says where the inputs come from. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readCatalog, writeCatalog } from '../../generator/catalog.js';
import { CATALOG } from '../../generator/paths.js';
import { UsageError } from '../../validators/core/issue.js';
import { minorOf } from '../../validators/model/from-facts.js';
import type { OpenApiDocument } from '../../validators/model/openapi.js';
import { main } from '../main.js';
import { importDiscovery } from './discovery.js';
import { GoSource } from './go-source.js';
import { importRelease } from './release.js';

const USAGE =
  'usage: npm run import -- 1.38 --source staging/src/k8s.io [--openapi swagger.json]\n       npm run import -- 1.38 --discovery';

await main(async () => {
  const file = { type: 'string' } as const;
  const options = { openapi: file, source: file, discovery: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [release = ''] = positionals;
  if (!/^1\.\d+$/.test(release) || !(values.source || values.discovery)) throw new UsageError(USAGE);

  const catalog = readCatalog(CATALOG);
  const listed = values.openapi ? (JSON.parse(readFileSync(values.openapi, 'utf8')) as OpenApiDocument) : undefined;
  if (values.source) importRelease(catalog, minorOf(release), new GoSource(values.source), listed);
  if (values.discovery) await importDiscovery(catalog, minorOf(release));
  writeCatalog(CATALOG, catalog);
});
