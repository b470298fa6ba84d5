/** What an expression can name, by where it stands. */
import type { Role } from '../core/cel.js';
import { NEWEST, type Server } from '../core/target.js';
import type { Dialect } from './declarations.js';
import { BOOL, DYN, INT, objectOf, STRING, type Type, typeOf } from './types.js';

export interface Environment {
  readonly server: Server;
  readonly variables: Readonly<Record<string, Type>>;
  readonly dialect?: Dialect | undefined;
}

/** An expression that is already stored may use all that there is. */
export const STORED: Server = { minor: NEWEST, enabled: () => true };

const strings = (...names: string[]): Record<string, Type> => Object.fromEntries(names.map((name) => [name, STRING]));
const TEXTS = typeOf('list', STRING);
const TIME = typeOf('timestamp');

/** The names that types have in expressions, where signatures have another, with their first release. */
const TYPE_NAMES: Readonly<Record<string, readonly [Type, number?]>> = {
  list: [typeOf('list', DYN)],
  map: [typeOf('map', DYN, DYN)],
  null_type: [typeOf('null')],
  optional_type: [typeOf('optional', DYN), 31],
  'google.protobuf.Duration': [typeOf('duration')],
  'google.protobuf.Timestamp': [TIME],
  'net.CIDR': [typeOf('cidr'), 31],
  'net.IP': [typeOf('ip'), 31],
};

const JSON_PATCH = objectOf('JSONPatch', { ...strings('op', 'path', 'from'), value: DYN });

function denoted(name: string, { server, dialect }: Environment): Type | undefined {
  if (/^(?:bool|bytes|double|int|string|type|uint)$/.test(name)) return typeOf(name);
  const [type, since = 0] = Object.hasOwn(TYPE_NAMES, name) ? TYPE_NAMES[name]! : [];
  if (type) return server.minor >= since ? type : undefined;
  if (/^google\.protobuf\.(?:\w*Value(?:\.NULL_VALUE)?|Any|Struct|Empty)$/.test(name)) return DYN;
  if (dialect !== 'mutation') return undefined;
  if (name === 'JSONPatch') return JSON_PATCH;
  return /^Object\b/.test(name) ? { ...objectOf(name, {}), isOpen: true } : undefined;
}

/** The type of a name such as `int`. */
export function typeNamed(name: string, environment: Environment): Type | undefined {
  const type = denoted(name, environment);
  return type && typeOf('type', type);
}

export function ruleEnvironment(self: Type, optionalOldSelf: boolean, server: Server): Environment {
  return { server, variables: { self, oldSelf: optionalOldSelf ? typeOf('optional', self) : self } };
}

function requestType(): Type {
  const kind = objectOf('request.kind', strings('group', 'version', 'kind'));
  const resource = objectOf('request.resource', strings('group', 'version', 'resource'));
  const user = { ...strings('username', 'uid'), groups: TEXTS, extra: typeOf('map', STRING, TEXTS) };
  return objectOf('request', {
    ...strings('name', 'namespace', 'operation', 'subResource', 'requestSubResource'),
    kind,
    resource,
    requestKind: kind,
    requestResource: resource,
    userInfo: objectOf('request.userInfo', user),
    dryRun: BOOL,
    options: DYN,
  });
}

function namespaceType(): Type {
  const condition = { ...strings('type', 'status', 'reason', 'message'), lastTransitionTime: TIME };
  const conditions = typeOf('list', objectOf('namespaceObject.status.conditions[]', condition));
  return objectOf('namespaceObject', {
    metadata: objectOf('namespaceObject.metadata', {
      ...strings('name', 'generateName', 'namespace', 'UID', 'resourceVersion'),
      labels: typeOf('map', STRING, STRING),
      annotations: typeOf('map', STRING, STRING),
      creationTimestamp: TIME,
      deletionTimestamp: TIME,
      deletionGracePeriodSeconds: INT,
      generation: INT,
      finalizers: TEXTS,
    }),
    spec: objectOf('namespaceObject.spec', { finalizers: TEXTS }),
    status: objectOf('namespaceObject.status', { phase: STRING, conditions }),
  });
}

/** `variables` has the types of those that a policy has declared so far. */
export function admissionEnvironment(
  role: Role,
  hasParams: boolean,
  variables: ReadonlyMap<string, Type> | undefined,
  server: Server,
): Environment {
  return {
    server,
    dialect: role === 'applyConfiguration' || role === 'jsonPatch' ? 'mutation' : undefined,
    variables: {
      object: DYN,
      oldObject: DYN,
      request: requestType(),
      namespaceObject: namespaceType(),
      ...(hasParams && { params: DYN }),
      ...(variables && {
        variables: { name: 'variables', params: [], fields: () => variables, hint: () => ' before this expression' },
      }),
      ...(role !== 'message' && {
        authorizer: typeOf('authorizer'),
        'authorizer.requestResource': typeOf('resourceCheck'),
      }),
    },
  };
}

/** What later expressions know of a policy's variable. */
export function variableType(type: Type, { minor }: Server): Type {
  if (minor < 29) return DYN;
  if (type.name === 'list' || type.name === 'map') {
    return typeOf(type.name, ...type.params.map((param) => variableType(param, STORED)));
  }
  return /^(?:bool|bytes|double|duration|int|null|string|timestamp|uint)$/.test(type.name) ? type : DYN;
}

export function deviceEnvironment(server: Server): Environment {
  const sized = (type: Type, size: number): Type => ({ ...type, size });
  const byDomain = (value: Type): Type =>
    sized(typeOf('map', sized(STRING, 63), sized(typeOf('map', sized(STRING, 32), value), 32)), 32);
  const device = objectOf('device', {
    driver: sized(STRING, 63),
    attributes: byDomain(sized(typeOf(server.enabled('DRAListTypeAttributes') ? 'dyn' : 'any'), 64)),
    capacity: byDomain(typeOf('quantity')),
    ...(server.enabled('DRAConsumableCapacity') && { allowMultipleAllocations: sized(BOOL, 1) }),
  });
  return { server, dialect: 'device', variables: { device } };
}
