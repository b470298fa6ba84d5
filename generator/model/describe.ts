import { type Model, partsOf } from '../../validators/model/schema.js';

/** Text by `apps/v1.DeploymentSpec` and `apps/v1.DeploymentSpec:replicas`. */
export type Descriptions = Record<string, string>;

/** A subject without its version. */
const acrossVersions = (subject: string): string => subject.replace(/\/v\w+\./, '.');

/** Gives each definition and field its own text, or else that of its twin in another version, or else its type's. */
export function describe(model: Model, descriptions: Descriptions): void {
  const twins = new Map(Object.entries(descriptions).map(([subject, text]) => [acrossVersions(subject), text]));
  const textOf = (subject: string): string | undefined => descriptions[subject] ?? twins.get(acrossVersions(subject));
  const typeText = (id: string): string | undefined => textOf(model.get(id)?.origin ?? id);
  for (const definition of model.values()) {
    definition.description = typeText(definition.id);
    for (const [name, field] of Object.entries(definition.properties)) {
      const type = partsOf(field).find(({ $ref }) => $ref)?.$ref;
      field.description = textOf(`${definition.origin ?? definition.id}:${name}`) ?? (type && typeText(type));
    }
  }
}
