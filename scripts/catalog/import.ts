/** Adds a release to the catalog, or reads one again. docs/catalog.md says where the inputs come from. */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readCatalog, writeCatalog } from '../../generator/catalog.js';
import { CATALOG } from '../../generator/paths.js';
import { UsageError } from '../../validators/core/issue.js';
import { minorOf } from '../../validators/model/from-facts.js';
import type { OpenApiDocument } from '../../validators/model/openapi.js';
import { main } from '../main.js';
import { GoSource } from './go-source.js';
import { importRelease } from './release.js';

const USAGE = 'usage: npm run import -- 1.38 --source staging/src/k8s.io [--openapi swagger.json]';

await main(() => {
  const file = { type: 'string' } as const;
  const { values, positionals } = parseArgs({ options: { openapi: file, source: file }, allowPositionals: true });
  const [release = ''] = positionals;
  if (!/^1\.\d+$/.test(release) || !values.source) throw new UsageError(USAGE);

  const catalog = readCatalog(CATALOG);
  const listed = values.openapi ? (JSON.parse(readFileSync(values.openapi, 'utf8')) as OpenApiDocument) : undefined;
  importRelease(catalog, minorOf(release), new GoSource(values.source), listed);
  writeCatalog(CATALOG, catalog);
});
