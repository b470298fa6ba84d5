/** Prints what the adapter for `@kubernetes/client-node` needs to know. */

import type { Content, Layout } from '../../validators/client-node/layout.js';
import { covers, type Span } from '../../validators/core/limits.js';
import { pascalCase } from '../../validators/model/crd.js';
import {
  type Definition,
  definitionOf,
  type Model,
  moduleOf,
  nameOf,
  type Schema,
} from '../../validators/model/schema.js';
import { type Files, HEADER, Imports, parsed, table } from './layout.js';

/** The release that the newest client is made from. It keeps what that release has dropped. */
const CLIENT_RELEASE = 36;
const isRecent = (releases: Span): boolean => covers(releases, CLIENT_RELEASE) || covers(releases, CLIENT_RELEASE - 1);
/** The client has classes only for what is in the server's OpenAPI document. */
const UNPUBLISHED = /^(?:admission|metrics)\/|\.(?:ConversionReview|PartialObjectMetadata(?:List)?|Table)$/;

const BY_FORMAT: Partial<Record<string, Content>> = {
  'date-time': 'time',
  'micro-time': 'micro',
  quantity: 'quantity',
};

export function emitClientLayout(model: Model): Files {
  const current = [...model.values()].filter(({ origin, releases }) => !origin && isRecent(releases));
  const contentOf = ({ $ref, format, items, additionalProperties }: Schema): Content => {
    const member = items ?? additionalProperties;
    if (member) return contentOf(member) && `*${contentOf(member)}`;
    return $ref ? (definitionOf(model, $ref).origin ?? $ref) : (BY_FORMAT[format ?? ''] ?? '');
  };
  const layout: Layout = { kinds: {}, definitions: {} };
  const imports = new Imports();
  let kinds = '';
  for (const { id, kind, properties } of current) {
    const fields = Object.entries(properties).filter(([, { releases = {} }]) => isRecent(releases));
    layout.definitions[id] = Object.fromEntries(fields.map(([name, field]) => [name, contentOf(field)]));
    if (!kind || UNPUBLISHED.test(id)) continue;
    const [name, type] = [`${kind.apiVersion} ${kind.kind}`, classOf(id, current)];
    const [input, output] = ['input', 'output'].map(
      (side) => `${imports.of(`./${side}/${moduleOf(id)}.js`)}.${nameOf(id)}`,
    );
    layout.kinds[name] = [id, type];
    kinds += `  "${name}": { model: "${type}"; input: ${input}; output: ${output} };\n`;
  }
  return [
    ...table('client-layout', 'LAYOUT', 'import("../client-node/layout.js").Layout', parsed(layout)),
    ['client-kinds.d.ts', `${HEADER}${imports.print('import type')}\nexport interface ClientKinds {\n${kinds}}\n`],
  ];
}

/** `V1Deployment`, or `CoreV1Event` where two groups have a definition of one name and version. */
function classOf(id: string, all: Definition[]): string {
  const [group = '', version = ''] = moduleOf(id).split('/');
  const isShared = all.some((other) => other.id !== id && other.id.endsWith(`/${version}.${nameOf(id)}`));
  return (isShared ? pascalCase(group) : '') + pascalCase(version) + nameOf(id);
}
