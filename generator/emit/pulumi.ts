/** Prints the routes from each kind to the values that Pulumi wants in another form, as a table and as a type. */
import { definitionOf, type Model, type Schema } from '../../validators/model/schema.js';
import { DROPPED, NEEDED } from '../../validators/pulumi/differences.js';
import { type Files, HEADER, table } from './layout.js';

export function emitQuantities(model: Model): Files {
  const routes: Record<string, Record<string, string>> = {};
  for (const id of Object.keys({ ...NEEDED, ...DROPPED })) routes[id] = {};
  const visited = new Set<string>();

  /** `quantity`, a key of `routes`, or `*` before the route of each item or entry. Nothing, if no such value lies that way. */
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
  return [
    ...table('pulumi', 'ROUTES', 'Record<string, Record<string, string>>', JSON.stringify(routes)),
    ['pulumi-routes.d.ts', `${HEADER}export interface Routes ${JSON.stringify(routes)}\n`],
  ];
}
