/** Hover text of our own, for the fields that none of the pinned packages describes. */
import { NEWEST_FIELDS } from './newest.js';
import { REMOVED_FIELDS } from './removed.js';

/** By a pattern of ids, then by field. */
export type OwnDescriptions = Record<string, Record<string, string>>;

const OTHER_FIELDS: OwnDescriptions = {
  '*/*.*': {
    apiVersion: 'The API group and version whose schema this object follows.',
    kind: 'The kind of this object, in CamelCase.',
  },
  '*/*.*List': { items: 'The objects of the list.' },
  'apiextensions/*.JSONSchemaProps': {
    $ref: 'A reference to another schema. A CRD may not use it.',
    $schema: 'The dialect of JSON Schema. A CRD may not use it.',
    description: 'What the value means, as `kubectl explain` shows it.',
    enum: 'The only values that are allowed.',
    exclusiveMaximum: 'Whether `maximum` itself is refused.',
    exclusiveMinimum: 'Whether `minimum` itself is refused.',
    id: 'An identifier for this schema. A CRD may not use it.',
    maxItems: 'The most items that a list may have. It also bounds the estimated cost of CEL rules.',
    maxLength: 'The most characters that a string may have. It also bounds the estimated cost of CEL rules.',
    maxProperties: 'The most entries that an object may have.',
    maximum: 'The upper bound of a number.',
    minItems: 'The fewest items that a list may have.',
    minLength: 'The fewest characters that a string may have.',
    minProperties: 'The fewest entries that an object may have.',
    minimum: 'The lower bound of a number.',
    multipleOf: 'A number must be a multiple of this.',
    nullable: 'Whether `null` is kept. Otherwise the server drops it, and applies the default if there is one.',
    pattern: 'An RE2 expression that a string must match somewhere.',
    required: 'The properties that an object must have.',
    title: 'A short name for the value.',
    type: 'The JSON type of the value.',
    uniqueItems: 'A CRD may not set it. Use `x-kubernetes-list-type: set`.',
  },
  'apiextensions/*.ExternalDocumentation': {
    description: 'What the page is about.',
    url: 'Where the page is.',
  },
  'admission/*.AdmissionReview': {
    request: 'What the server asks the webhook.',
    response: "The webhook's answer.",
  },
  'admission/*.AdmissionRequest': {
    dryRun: 'Whether the write will not be stored, so that the webhook must have no side effects.',
    kind: 'The kind of `object`, in the version that the webhook asked for.',
    name: 'The name of the object. It is empty on a create that uses `generateName`.',
    namespace: 'The namespace of the request, if it has one.',
    object: 'The object that is being written. A delete has none.',
    oldObject: 'The stored object, on an update or a delete.',
    operation: 'What is being done to the object.',
    options: 'The options of the operation, such as CreateOptions.',
    requestKind: 'The kind as the client sent it, before any conversion for the webhook.',
    requestResource: 'The resource as the client named it, before any conversion for the webhook.',
    requestSubResource: 'The subresource as the client named it.',
    resource: 'The resource, in the version that the webhook asked for.',
    subResource: 'The subresource, such as `status` or `scale`.',
    uid: 'Identifies this call. The response must repeat it.',
  },
  'admission/*.AdmissionResponse': {
    allowed: 'Whether the request may go on.',
    auditAnnotations: "Entries for the request's audit event. The server puts the webhook's name before each key.",
    patch: 'A JSON Patch to apply to the object, in base64.',
    patchType: 'The kind of `patch`. It is needed when there is one.',
    uid: 'The `uid` of the request.',
    warnings: 'Messages that the server passes on to the client.',
  },
  'apiextensions/*.ConversionReview': {
    request: 'What the server asks the webhook to convert.',
    response: "The webhook's answer.",
  },
  'apiextensions/*.ConversionRequest': {
    desiredAPIVersion: 'The group and version to convert to.',
    objects: 'The objects to convert, which may be of several versions.',
    uid: 'Identifies this call. The response must repeat it.',
  },
  'apiextensions/*.ConversionResponse': {
    convertedObjects: 'The converted objects, in the order of the request.',
    uid: 'The `uid` of the request.',
  },
  'meta/v1.Group{Resource,VersionKind,VersionResource}': {
    group: 'The API group. It is empty for the core group.',
    resource: 'The name of the resource in URLs, such as `deployments`.',
    version: 'The version within the group.',
  },
  'meta/*.Table': {
    columnDefinitions: 'The columns, in the order of the cells.',
    rows: 'A row for each object.',
  },
  'meta/*.TableColumnDefinition': {
    description: 'What the column shows.',
    format: 'An OpenAPI format, or `name` for the column that identifies the object.',
    name: 'The heading of the column.',
    priority: 'Columns above 0 are shown only in a wide view.',
    type: 'The OpenAPI type of the cells.',
  },
  'meta/*.TableRow': {
    cells: 'A value for each column.',
    conditions: 'States of the row that a client may show, such as Completed.',
    object: 'The object or its metadata, as `includeObject` asked.',
  },
  'meta/*.TableRowCondition': {
    message: 'The state, for people.',
    reason: 'The cause of the state, in one word.',
    status: 'True, False or Unknown.',
    type: 'The name of the state.',
  },
  'meta/v1.WatchEvent': { type: 'What happened to the object.' },
  'metrics/*.{Container,Node,Pod}Metrics': {
    containers: 'The usage of each container.',
    name: 'The name of the container.',
    timestamp: 'The end of the period that was measured.',
    usage: 'The amounts of CPU and memory in use.',
    window: 'The length of the period that was measured.',
  },
};

/** Where two patterns give a field a text, the later one counts. */
export const OWN_DESCRIPTIONS = [OTHER_FIELDS, NEWEST_FIELDS, REMOVED_FIELDS].flatMap((table) => Object.entries(table));
