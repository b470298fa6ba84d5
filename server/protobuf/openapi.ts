/** An OpenAPI v2 document as gnostic's protobuf, which is the only form in which Go clients read it. */
import { definedIn, type Fields } from '../../validators/core/values.js';
import { boolean, converted, double, integer, type Layout, message, string, type Type, wrapped } from './codec.js';

/** We only ever write these messages. */
const writtenAs = <Json>(type: Type, toWire: (value: Json) => unknown): Type =>
  converted<Json, unknown>(type, (value) => value as Json, toWire);

/** Any value goes as YAML text, which JSON is. */
const any = wrapped(2, writtenAs(string, JSON.stringify));

/** A message that has its `x-` keys as a map under `number`. */
function extensible(number: number, layout: () => Layout): Type {
  const all = message(() => ({ ...layout(), extensions: [number, any, 'map'] }));
  return writtenAs(all, (value: Fields) => ({
    ...value,
    extensions: Object.fromEntries(definedIn(value).filter(([key]) => key.startsWith('x-'))),
  }));
}

const listOfOne = (type: Type): Type => writtenAs(wrapped(1, type, 'list'), (value) => [value]);

const schema: Type = extensible(31, () => ({
  $ref: [1, string],
  format: [2, string],
  title: [3, string],
  description: [4, string],
  default: [5, any],
  multipleOf: [6, double],
  maximum: [7, double],
  exclusiveMaximum: [8, boolean],
  minimum: [9, double],
  exclusiveMinimum: [10, boolean],
  maxLength: [11, integer],
  minLength: [12, integer],
  pattern: [13, string],
  maxItems: [14, integer],
  minItems: [15, integer],
  uniqueItems: [16, boolean],
  maxProperties: [17, integer],
  minProperties: [18, integer],
  required: [19, string, 'list'],
  enum: [20, any, 'list'],
  additionalProperties: [
    21,
    writtenAs(message({ object: [1, schema], boolean: [2, boolean] }), (value) => ({ [typeof value]: value })),
  ],
  type: [22, listOfOne(string)],
  items: [23, listOfOne(schema)],
  properties: [25, wrapped(1, schema, 'map')],
}));

const inBody = message({ name: [2, string], in: [3, string], required: [4, boolean], schema: [5, schema] });
const inUrl = (type: number): Type =>
  message({ required: [1, boolean], in: [2, string], name: [4, string], type: [type, string] });

const parameter = wrapped(
  1,
  writtenAs(
    message({ body: [1, inBody], url: [2, message({ query: [3, inUrl(6)], path: [4, inUrl(5)] })] }),
    (value: { in: string }) => (value.in === 'body' ? { body: value } : { url: { [value.in]: value } }),
  ),
);

const response = wrapped(1, message({ description: [1, string], schema: [2, wrapped(1, schema)] }));

const operation = extensible(13, () => ({
  operationId: [5, string],
  produces: [6, string, 'list'],
  consumes: [7, string, 'list'],
  parameters: [8, parameter, 'list'],
  responses: [9, wrapped(1, response, 'map')],
}));

const path = message({
  get: [2, operation],
  put: [3, operation],
  post: [4, operation],
  delete: [5, operation],
  patch: [8, operation],
  parameters: [9, parameter, 'list'],
});

export const OPENAPI_V2 = message<object>({
  swagger: [1, string],
  info: [2, message({ title: [1, string], version: [2, string] })],
  paths: [8, wrapped(2, path, 'map')],
  definitions: [9, wrapped(1, schema, 'map')],
});
