/** The tables that `kubectl get` prints. */
import type { ListMeta } from 'kubeshape/output/meta/v1';
import type { Resource, Stored } from '../../validators/cluster/index.js';
import type { TypeMeta } from '../../validators/core/kind-facts.js';
import { show } from '../../validators/core/wording.js';
import { failure } from '../status.js';
import { declarationOf, inVersion } from '../versions.js';
import { CLUSTER } from './cluster.js';
import { Age, type Cell, type Column, type Columns, Name, since } from './columns.js';
import { select } from './json-path.js';
import { NETWORKING } from './networking.js';
import { STORAGE } from './storage.js';
import { WORKLOADS } from './workloads.js';

const BUILT_IN = { ...WORKLOADS, ...NETWORKING, ...STORAGE, ...CLUSTER } as unknown as Record<string, Columns<Stored>>;

const DEFAULT: Columns<Stored> = {
  Name,
  'Created At': { type: 'date', cell: ({ metadata }) => metadata.creationTimestamp ?? null },
};

/** The version whose fields the columns read, where a kind's versions differ in those. */
const PRINTED_AS: Record<string, string> = { Event: 'v1', HorizontalPodAutoscaler: 'autoscaling/v2' };

interface Tabulator {
  one(object: Stored): TypeMeta;
  many(objects: Stored[], metadata: ListMeta): TypeMeta;
}

export function asTable(resource: Resource, apiVersion: string, includeObject: string | null): Tabulator {
  const included = includeObject || 'Metadata';
  if (!['None', 'Metadata', 'Object'].includes(included)) {
    throw failure('BadRequest', `includeObject must be "None", "Metadata" or "Object", not ${show(included)}`);
  }
  const columns = columnsOf(resource);
  const columnDefinitions = columns.map(([name, { type, format = '', description = '', priority = 0 }]) => ({
    name,
    type,
    format,
    description,
    priority,
  }));
  function rowOf(object: Stored): object {
    const printed = resource.isCustom ? object : printable(object);
    const partial =
      included === 'Metadata' ? { apiVersion, kind: 'PartialObjectMetadata', metadata: object.metadata } : null;
    return { cells: columns.map(([, { cell }]) => cell(printed)), object: included === 'Object' ? object : partial };
  }
  const many: Tabulator['many'] = (objects, metadata) => ({
    apiVersion,
    kind: 'Table',
    metadata,
    columnDefinitions,
    rows: objects.map(rowOf),
  });
  // A bookmark has no name, and no row.
  const one: Tabulator['one'] = (object) =>
    many(object.metadata.name ? [object] : [], { resourceVersion: object.metadata.resourceVersion! });
  return { one, many };
}

function printable(object: Stored): Stored {
  return { spec: {}, status: {}, ...inVersion(object, PRINTED_AS[object.kind] ?? object.apiVersion) };
}

function columnsOf(resource: Resource): [string, Column<Stored>][] {
  if (!resource.isCustom) {
    return Object.entries(BUILT_IN[resource.kind] ?? DEFAULT).map(([name, column]) => [
      name,
      typeof column === 'function' ? { type: 'string', cell: column } : column,
    ]);
  }
  const declared = declarationOf(resource)?.additionalPrinterColumns;
  const own = declared?.map(({ name, jsonPath, ...column }): [string, Column<Stored>] => [
    name,
    { ...column, cell: (object) => cellOf(select(object, jsonPath)[0], column.type) },
  ]);
  return [['Name', Name], ...(own ?? [['Age', { type: 'date', cell: Age }]])];
}

/** A value of another type than its column's leaves the cell empty, though a column of strings shows anything. */
function cellOf(value: unknown, type: string): Cell {
  if (value === undefined || value === null) return null;
  if (type === 'string') return typeof value === 'string' ? value : JSON.stringify(value);
  if (type === 'date') return typeof value === 'string' ? since(value) : null;
  if (type === 'integer') return typeof value === 'number' ? Math.trunc(value) : null;
  return typeof value === type ? (value as Cell) : null;
}
