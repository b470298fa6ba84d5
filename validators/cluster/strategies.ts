/** Finds the strategy of a type. */
import { CUSTOM_RESOURCE } from '../api/custom-resource/strategy.js';
import * as tables from '../api/strategies.js';
import type { Fields } from '../core/values.js';
import type { DefinitionFacts } from '../model/node.js';
import { idPattern } from '../model/schema.js';
import type { Strategies, Strategy } from '../model/strategy.js';

const ROWS = Object.values<Strategies>(tables).flatMap((table) =>
  Object.entries(table).map(([pattern, strategy]) => ({ matcher: idPattern(pattern), strategy })),
);

const byId = new Map<string, Strategy>();

function combined(a: Strategy, b: Strategy): Strategy {
  const subresources = { ...a.subresources, ...b.subresources };
  if (subresources.status) subresources.status = { ...a.subresources?.status, ...subresources.status };
  return { ...a, ...b, subresources };
}

export function strategyOf<T = Fields>({ id, custom, kind }: DefinitionFacts): Strategy<T> {
  if (custom) return (kind ? CUSTOM_RESOURCE : {}) as Strategy<T>;
  if (!byId.has(id)) {
    // A type that we derived from an upstream one has that one's defaults.
    const original = id.replace(/\.(?:Nested|Unchecked)/, '.');
    const parts = ROWS.filter(({ matcher }) => matcher.test(original)).map(({ strategy }) => strategy);
    byId.set(id, parts.reduce(combined, {}));
  }
  return byId.get(id) as Strategy<T>;
}
