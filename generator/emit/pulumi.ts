/** Prints where the quantities are, for the adapter that turns them into strings. */
import { definitionOf, type Model, partsOf, type Schema } from '../../validators/model/schema.js';
import { type Files, HEADER, table } from './layout.js';

export function emitQuantities(model: Model): Files {
  const routes: Record<string, Record<string, string>> = {};
  const visited = new Set<string>();

  /** As a `Content` of the client's layout, or nothing if no quantity lies that way. */
  function routeOf({ $ref, format, items, additionalProperties }: Schema): string | undefined {
    const member = items ?? additionalProperties;
    if (member) return routeOf(member) && `*${routeOf(member)}`;
    if (!$ref) return format === 'quantity' ? format : undefined;
    const { kind, properties } = definitionOf(model, $ref);
    const key = kind ? `${kind.apiVersion} ${kind.kind}` : $ref;
    if (!visited.has(key)) {
      visited.add(key);
      const fields = Object.entries(properties).map(([name, field]) => [name, routeOf(field)] as const);
      for (const [name, route] of fields) if (route) (routes[key] ??= {})[name] = route;
    }
    return routes[key] && key;
  }

  for (const { id, kind } of model.values()) if (kind) routeOf({ $ref: id });
  const fields = [...model.values()].flatMap(({ properties }) => Object.entries(properties));
  const names = fields
    .filter(([, field]) => partsOf(field).some(({ format }) => format === 'int-or-string'))
    .map(([name]) => `"${name}"`);
  return [
    ...table('quantities', 'QUANTITIES', 'Record<string, Record<string, string>>', JSON.stringify(routes)),
    ['int-or-string.d.ts', `${HEADER}export type IntOrStringField = ${[...new Set(names)].sort().join(' | ')};\n`],
  ];
}
