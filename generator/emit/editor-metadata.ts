/** As much of the rules for `metadata` as JSON Schema can say. They are code, since they differ by the kind around it. */
import {
  finalizersHaveDomain,
  STANDARD_FINALIZERS,
  templateMetadataIsWellFormed,
} from '../../validators/api/meta/metadata.js';
import type { Format } from '../../validators/core/format.js';
import { dnsLabel, labelValue, qualifiedName } from '../../validators/formats/names.js';
import type { Node } from '../../validators/model/node.js';
import type { Definition, Kind } from '../../validators/model/schema.js';
import { formatted, mustBe, reference } from './editor-values.js';

const SET: Node = { type: 'string', minLength: 1 };

/** The server checks the key of an annotation in lower case. */
const annotationKey: Node = {
  ...formatted(qualifiedName),
  pattern: qualifiedName.pattern!.source.replaceAll('[a-z0-9]', '[A-Za-z0-9]'),
};

export const METADATA_DEFINITIONS: Record<string, Node> = {
  TemplateMetadata: {
    properties: {
      labels: { propertyNames: formatted(qualifiedName), additionalProperties: formatted(labelValue) },
      annotations: { propertyNames: annotationKey },
    },
  },
  StoredMetadata: {
    allOf: [reference('TemplateMetadata')],
    properties: {
      finalizers: { items: formatted(qualifiedName) },
      ownerReferences: {
        items: { required: ['apiVersion', 'kind', 'name', 'uid'], properties: { kind: SET, name: SET, uid: SET } },
      },
    },
  },
};

const FINALIZERS_WITH_DOMAIN: Node = {
  items: {
    pattern: `/|^(?:${STANDARD_FINALIZERS.join('|')})$`,
    patternErrorMessage: 'Must start with a domain, as in "example.com/cleanup".',
  },
};

/** An empty name or namespace counts as none. */
const unlessEmpty = (format: Format): Node => ({
  ...formatted(format),
  pattern: format.pattern && `^$|${format.pattern.source}`,
});

export function metadataDemands({ kind, rules, invariants }: Definition): Node[] {
  const has = (rule: unknown): boolean => [...rules, ...invariants].some((one) => one === rule);
  const demands = [
    ...(kind?.name ? [reference('StoredMetadata'), nameDemands(kind, kind.name)] : []),
    ...(has(templateMetadataIsWellFormed) ? [reference('TemplateMetadata')] : []),
    ...(has(finalizersHaveDomain) ? [{ properties: { finalizers: FINALIZERS_WITH_DOMAIN } }] : []),
  ];
  const required = kind?.name && !kind.namesItself ? ['metadata'] : undefined;
  const metadata = { type: required && 'object', allOf: demands };
  return demands.length > 0 ? [{ required, properties: { metadata } }] : [];
}

function nameDemands({ namespaced, namesItself }: Kind, format: Format): Node {
  const prefix = format.pattern?.source.replace(/^\^(.*)\$$/, '$1');
  const named = (field: string): Node => ({ required: [field], properties: { [field]: SET } });
  return {
    properties: {
      name: unlessEmpty(format),
      ...(namespaced && { namespace: unlessEmpty(dnsLabel) }),
      // The server overlooks a trailing dash, and with it the character before.
      ...(prefix && {
        generateName: {
          pattern: `^$|^(?:${prefix})$|^(?:(?:${prefix})[-.]*)?.-$`,
          patternErrorMessage: mustBe(format, 'the start of '),
        },
      }),
    },
    ...(!namesItself && { if: named('generateName'), else: named('name') }),
  };
}
