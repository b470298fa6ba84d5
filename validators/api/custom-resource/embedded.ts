/** What the server asks of an `x-kubernetes-embedded-resource`, beyond its structure. */

import type { ManagedFieldsEntry, ObjectMeta } from 'kubeshape/input/meta/v1';
import { byteLength, conforms } from '../../core/format.js';
import type { Report } from '../../core/report.js';
import { type Fields, isObject } from '../../core/values.js';
import { show } from '../../core/wording.js';
import { letterFirstDnsLabel, pathSegment } from '../../formats/names.js';
import { metadataRule } from '../meta/metadata.js';

export function embeddedResourceIsSound(resource: Fields, at: Report): void {
  typeIsNamed(resource, at);
  const { metadata } = resource;
  if (isObject(metadata) && isWellTyped(metadata)) {
    embeddedMetadata({ metadata }, at);
    if (metadata.generation) at.range(['metadata', 'generation'], metadata.generation, 0);
    at.in('metadata', metadata, ({ managedFields }) => at.each('managedFields', managedFields, managerIsWellFormed));
  } else if (metadata !== undefined && metadata !== null) {
    at.refuse('metadata', 'type', 'must be the metadata of an object');
  }
}

const embeddedMetadata = /* @__PURE__ */ metadataRule(pathSegment, true, true);

function typeIsNamed({ apiVersion, kind }: Fields, at: Report): void {
  if (typeof apiVersion === 'string' && !/^(?=.)[^/]*(?:\/[^/]*)?$/s.test(apiVersion)) {
    at.refuse('apiVersion', 'format', `must be "version" or "group/version"; got ${show(apiVersion)}`);
  }
  if (typeof kind === 'string' && !conforms(kind.toLowerCase(), letterFirstDnsLabel)) {
    at.refuse(
      'kind',
      'format',
      `must be at most 63 letters, digits and inner "-", starting with a letter; got ${show(kind)}`,
    );
  }
}

/** The server rewrites these entries in an object's own metadata, but only checks them here. */
function managerIsWellFormed(
  { operation, fieldsType, manager = '', subresource = '' }: ManagedFieldsEntry,
  at: Report,
): void {
  at.oneOf('operation', operation ?? '', ['Apply', 'Update']);
  if (fieldsType) at.oneOf('fieldsType', fieldsType, ['FieldsV1']);
  if (byteLength(manager) > 128 || /(?! )[\p{C}\p{Z}]/u.test(manager)) {
    at.refuse('manager', 'format', 'must be at most 128 bytes of printable characters');
  }
  if (byteLength(subresource) > 256) at.refuse('subresource', 'too-long', 'must be at most 256 bytes long');
}

/** In a schema's `default`, nothing else has checked the fields that the metadata rule reads. */
function isWellTyped(metadata: Fields): metadata is Fields & ObjectMeta {
  const { name, generateName, namespace, labels, annotations } = metadata;
  const { finalizers = [], ownerReferences = [], managedFields = [] } = metadata;
  const maps = [labels ?? {}, annotations ?? {}];
  const listsObjects = (list: unknown): boolean => Array.isArray(list) && list.every(isObject);
  if (!maps.every(isObject) || !Array.isArray(finalizers) || ![ownerReferences, managedFields].every(listsObjects))
    return false;
  const texts = [name, generateName, namespace, ...maps.flatMap(Object.values)].map((text: unknown) => text ?? '');
  return [...texts, ...finalizers].every((text) => typeof text === 'string');
}
