import type { ObjectMeta, OwnerReference } from 'kubeshape/input/meta/v1';
import { byteLength, conforms, type Format, keyConforms } from '../../core/format.js';
import { REQUEST_BYTES } from '../../core/limits.js';
import { entry, type Report, type Rule } from '../../core/report.js';
import { dnsLabel, dnsSubdomain, labelValue, pathSegment, qualifiedName, storedName } from '../../formats/names.js';

type Strings = Readonly<Record<string, string>>;

const ANNOTATION_BYTES = 256 * 1024;

const isQualified = (key: string): boolean => keyConforms(key, qualifiedName);

export function labelsAreWellFormed(labels: Strings, at: Report): void {
  for (const key in labels) {
    const value = labels[key];
    if (!isQualified(key)) at.badKey(entry(key), qualifiedName);
    if (value && !conforms(value, labelValue)) at.format(entry(key), value, labelValue);
  }
}

function annotationsAreWellFormed(annotations: Strings, at: Report): void {
  let length = 0;
  for (const key in annotations) {
    length += key.length + (annotations[key]?.length ?? 0);
    if (!isQualified(key) && !isQualified(key.toLowerCase())) {
      at.badKey(entry(key), qualifiedName);
    }
  }
  // A UTF-16 unit is at most three bytes, so short annotations need no encoding.
  if (length * 3 > ANNOTATION_BYTES && byteLength(Object.entries(annotations).flat().join('')) > ANNOTATION_BYTES) {
    at.refuse([], 'too-long', 'must be at most 256 KiB in all');
  }
}

/** All that is asked of a template's metadata. */
export function labelsAndAnnotationsAreWellFormed(metadata: ObjectMeta, at: Report): void {
  for (const field in metadata) {
    if (field === 'labels') at.in(field, metadata[field], labelsAreWellFormed);
    else if (field === 'annotations') at.in(field, metadata[field], annotationsAreWellFormed);
  }
}

export function templateMetadataIsWellFormed({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  at.in('metadata', metadata, labelsAndAnnotationsAreWellFormed);
}

/** What every stored kind asks of its metadata, the name aside. */
export function metadataIsWellFormed(metadata: ObjectMeta, at: Report, namespaced = false): void {
  for (const field in metadata) {
    if (field === 'labels') at.in(field, metadata[field], labelsAreWellFormed);
    else if (field === 'annotations') at.in(field, metadata[field], annotationsAreWellFormed);
    else if (field === 'ownerReferences') at.in(field, metadata[field], ownersAreIdentified);
    else if (field === 'finalizers') at.in(field, metadata[field], finalizersAgree);
    // A cluster-scoped object's namespace is cleared before anything looks at it.
    else if (field === 'namespace' && namespaced && metadata[field]) at.format(field, metadata[field], dnsLabel);
  }
}

/** The rule for the metadata of a stored kind, whose names have the given format. */
export function metadataRule(
  format: Format,
  namespaced: boolean,
  namesItself?: boolean,
): Rule<{ metadata?: ObjectMeta }> {
  const isNamed: Rule<ObjectMeta> = (metadata, at) => {
    if (!namesItself || metadata.name || metadata.generateName) objectHasName(metadata, at, format);
  };
  return (object, at) => {
    const { metadata = {} } = object;
    at.in('metadata', metadata, isNamed);
    at.in('metadata', metadata, metadataIsWellFormed, namespaced);
    if (at.mayBeLarge && at.wellFormed) objectFits(object, at);
  };
}

function objectFits(object: { metadata?: ObjectMeta }, at: Report): void {
  const bytes = byteLength(JSON.stringify(object));
  const size = `${Math.ceil(bytes / 1024)} KiB as JSON`;
  if (bytes > REQUEST_BYTES) at.refuse([], 'too-large', `is ${size}, and a server takes at most 3 MiB`);
  else if (bytes > ANNOTATION_BYTES && !object.metadata?.uid) {
    at.warn(
      [],
      'fails-later',
      `is ${size}, and \`kubectl apply\` keeps a copy in an annotation of at most 256 KiB; use --server-side`,
    );
  }
}

function objectHasName({ name, generateName }: ObjectMeta, at: Report, format: Format): void {
  if (name) {
    // Most kinds ask for a DNS name, and every one of those fits in a URL.
    if (at.format('name', name, format) && format !== dnsSubdomain) at.format('name', name, pathSegment);
  } else if (!generateName) {
    at.required('name', 'unless generateName is set');
  }
  if (generateName && !isNamePrefix(generateName, format, !name)) {
    at.refuse('generateName', 'format', `must be the start of ${format.expected}`);
  }
}

function isNamePrefix(prefix: string, format: Format, used: boolean): boolean {
  if (!conforms(`${prefix}x`, pathSegment)) return false;
  if (format === pathSegment) return true;
  // The server overlooks a trailing dash, and with it the character before.
  const masked = prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix;
  return conforms(masked, format) && (!used || conforms(storedName({ generateName: prefix })!, format));
}

function ownersAreIdentified(owners: readonly Partial<OwnerReference>[], at: Report): void {
  let controlled = false;
  const seen = new Set<string>();
  owners.forEach((owner, i) => {
    const { apiVersion = '', kind, controller } = owner;
    // From 1.20 the server removes exact repeats first.
    const identity = JSON.stringify([apiVersion, kind, owner.name, owner.uid, controller, owner.blockOwnerDeletion]);
    if (seen.has(identity) && at.minor >= 20) return;
    seen.add(identity);
    for (const field of ['kind', 'name', 'uid'] as const) if (!owner[field]) at.required([i, field]);
    if (!/^(?:[^/]*\/)?[^/]+$/.test(apiVersion)) at.invalid([i, 'apiVersion'], 'must be "version" or "group/version"');
    if (kind === 'Event' && /^\/?v1$/.test(apiVersion)) at.forbidden(i, 'an Event cannot own objects');
    if (controller && controlled) at.invalid([i, 'controller'], 'can be true for one owner only');
    controlled ||= controller === true;
  });
}

function finalizersAgree(finalizers: readonly string[], at: Report): void {
  finalizers.forEach((finalizer, i) => at.format(i, finalizer, qualifiedName));
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    at.invalid([], 'cannot have both "orphan" and "foregroundDeletion"');
  }
}

export const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** Asked of most kinds in the core group, and of a few others. */
export function finalizersHaveDomain({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  metadata?.finalizers?.forEach((finalizer, i) => {
    if (!finalizer.includes('/') && conforms(finalizer, qualifiedName) && !STANDARD_FINALIZERS.includes(finalizer)) {
      at.invalid(['metadata', 'finalizers', i], 'must start with a domain, as in "example.com/cleanup"');
    }
  });
}

/** The kinds that came to count their generations late, and from then on overwrite the one that they are given. */
const COUNTS_GENERATIONS: Partial<Record<string, number>> = { CronJob: 22, Job: 22, PodTemplate: 22, Pod: 33 };

export function generationIsNotNegative(
  { kind = '', metadata }: { kind?: string; metadata?: ObjectMeta },
  at: Report,
): void {
  if (metadata?.generation && at.minor < (COUNTS_GENERATIONS[kind] ?? Infinity)) {
    at.range(['metadata', 'generation'], metadata.generation, 0);
  }
}

export function managedFieldsAreLeftOut({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  if (metadata?.managedFields) at.forbidden(['metadata', 'managedFields'], 'cannot be set in an apply patch');
}

/** A custom resource is only warned. */
export function finalizersShouldHaveDomain({ metadata }: { metadata?: ObjectMeta }, at: Report): void {
  metadata?.finalizers?.forEach((finalizer, i) => {
    if (finalizer.includes('/') || STANDARD_FINALIZERS.includes(finalizer) || at.minor < 29) return;
    at.warn(['metadata', 'finalizers', i], 'suspicious', 'should start with a domain, as in "example.com/cleanup"');
  });
}
