/** Our own variants of upstream's definitions, for the places where one Go type plays several parts. */
import { definitionOf, type Model, partsOf, referencesOf, type Shape } from '../../validators/model/schema.js';
import { METADATA } from '../../validators/model/shapes.js';
import { derive } from './settle.js';

/**
 * A kind within another object needs no `apiVersion`, `kind` or valid name, and keeps its `status`. Such are
 * a StatefulSet's claim templates, and the Status in a webhook's answer.
 */
export function addNestedKinds(model: Model): void {
  for (const id of ['core/v1.PersistentVolumeClaim', 'meta/v1.Status']) {
    const nested = derive(model, definitionOf(model, id), id.replace('.', '.Nested'));
    const holders = [...model.values()].filter((holder) => ![`${id}List`, 'meta/v1.Initializers'].includes(holder.id));
    for (const field of holders.flatMap(({ properties }) => Object.values(properties))) {
      for (const part of partsOf(field)) if (part.$ref === id) part.$ref = nested.id;
    }
  }
}

/** The server does not check every claim template of a StatefulSet, so a reply can lack there what every claim has. */
export function addClaimTemplateVariants(model: Model): void {
  const variantAt = (holders: string[], name: string, mayLack: string): string => {
    const fields = holders.map((holder) => definitionOf(model, holder).properties[name]!);
    const id = fields[0]!.$ref!;
    const variant = derive(model, definitionOf(model, id), id.replace('.', '.Nested'));
    variant.properties[mayLack]!.written = false;
    for (const field of fields) field.$ref = variant.id;
    return variant.id;
  };
  const templates = ['core/v1.NestedPersistentVolumeClaim', 'core/v1.PersistentVolumeClaimTemplate'];
  variantAt([variantAt(templates, 'spec', 'accessModes')], 'resources', 'requests');
}

/** The metadata of a stored object, as against that of a template. */
export function addMetadataVariants(model: Model): void {
  const variant = (id: string, only: Shape, required: string[]): void => {
    const copy = Object.assign(derive(model, definitionOf(model, 'meta/v1.ObjectMeta'), id), { only });
    for (const name of required) copy.properties[name]!.presence = 'required';
  };
  const stored = ['name', 'uid', 'creationTimestamp'];
  variant(METADATA.patch, 'patch', ['name']);
  variant(METADATA.namespaced, 'output', [...stored, 'namespace']);
  variant(METADATA.cluster, 'output', stored);
  delete definitionOf(model, METADATA.cluster).properties['namespace'];
}

/** The definitions that a custom kind takes from the built-in ones. */
export function metaModel(model: Model): Model {
  const ids = new Set(['meta/v1.ObjectMeta', 'meta/v1.ListMeta', 'meta/v1.Condition', ...Object.values(METADATA)]);
  for (const id of ids) for (const other of referencesOf(definitionOf(model, id))) ids.add(other);
  return new Map([...ids].map((id) => [id, definitionOf(model, id)]));
}
