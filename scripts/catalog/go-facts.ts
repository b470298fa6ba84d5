/** Facts that OpenAPI leaves out and the Go types behind it show. */
import { minorOf } from '../../validators/model/from-facts.js';
import type { OpenApiSchema } from '../../validators/model/openapi.js';
import { nameOf } from '../../validators/model/schema.js';
import type { GoField, GoSource } from './go-source.js';

/** Markers that name a gate otherwise than the server does. */
const GATE_NAMES = new Map([
  ['LoadBalancerClass', 'ServiceLoadBalancerClass'],
  ['PodCertificateProjection', 'PodCertificateRequest'],
]);

/** Their clients can write a status, but no server listens. */
const NO_STATUS = /^api\/storage\/v1(?:alpha|beta)1\.VolumeAttachment$/;

/** A prerelease version is deprecated this many releases after it came, and removed as many after that. */
const PRERELEASE_STEP = 3;

/** Whether a field is a pointer, is always written and is gated, and its number in protobuf. */
export function fieldFacts({ type, options, numbers, markers }: GoField, schema: OpenApiSchema): string[] {
  const pointer = type.startsWith('*');
  const isContainer = schema.type === 'array' || schema.type === 'object' || schema.format === 'byte';
  // `omitempty` has no effect on a struct that is held by value.
  const omitted = options.includes('omitzero') || (options.includes('omitempty') && (pointer || !schema.$ref));
  const writesNull = !omitted && (pointer || isContainer || /(?:Time|RawExtension)$/.test(type));
  const gate = markers.get('featureGate')?.[0]?.match(/\w+/)?.[0];
  return [
    pointer && 'pointer',
    !omitted && 'written',
    writesNull && 'null',
    gate && `gate=${GATE_NAMES.get(gate) ?? gate}`,
    numbers.length > 0 && `proto=${numbers.join('.')}`,
  ].filter((fact) => typeof fact === 'string');
}

/** The plural of a kind that has a URL of its own, and whether it has a status subresource. */
export function resourceFacts(source: GoSource, name: string): string[] {
  const { markers } = source.type(name)!;
  if (!markers.has('genclient') || markers.has('genclient:noVerbs')) return [];
  const verbs = markers.get('genclient:onlyVerbs')?.[0];
  const hasStatus =
    source.fieldsOf(name).some((field) => field.name === 'status') &&
    !markers.has('genclient:noStatus') &&
    !NO_STATUS.test(name) &&
    (verbs === undefined || verbs.includes('updateStatus'));
  return [`plural=${markers.get('resourceName')?.[0] ?? pluralOf(nameOf(name))}`, ...(hasStatus ? ['status'] : [])];
}

function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  return word === 'endpoints' ? word : `${word.replace(/s$/, 'se').replace(/(?<![aeiou])y$/, 'ie')}s`;
}

interface Lifecycle {
  scope?: string | undefined;
  introduced?: string | undefined;
  deprecated?: string | undefined;
  removed?: string | undefined;
  replacement?: string | undefined;
}

/** What the markers of a kind say of its scope and its releases. */
export function lifecycleOf(source: GoSource, name: string): Lifecycle {
  const markers = source.type(name)?.markers;
  const stated = (event: string): string | undefined => markers?.get(`k8s:prerelease-lifecycle-gen:${event}`)?.[0];
  const after = (release: string | undefined): string | undefined =>
    release && /(?:alpha|beta)\d+\./.test(name) ? `1.${minorOf(release) + PRERELEASE_STEP}` : undefined;
  const deprecated = stated('deprecated') ?? after(stated('introduced'));
  const [group, version, kind] = stated('replacement')?.split(',') ?? [];
  return {
    scope: markers?.has('genclient') ? (markers.has('genclient:nonNamespaced') ? 'cluster' : 'namespace') : undefined,
    introduced: stated('introduced'),
    deprecated,
    removed: stated('removed') ?? after(deprecated),
    replacement: kind && `${group ? `${group}/` : ''}${version}:${kind}`,
  };
}
