/** The types that hold objects of any kind, such as AdmissionReview, and so have a parameter. */
import type { Place } from '../../validators/core/holder.js';
import { definitionOf, type Model } from '../../validators/model/schema.js';

/** No such object lies deeper in its kind. */
const DEEPEST = 2;

export function placesOfObjects(model: Model, id: string, depth = DEEPEST): Place[] {
  const { properties, custom } = definitionOf(model, id);
  if (custom || depth === 0) return [];
  return Object.entries(properties).flatMap(([name, field]) => {
    const { $ref } = field.items ?? field;
    if (field.generic) return [[name]];
    return $ref ? placesOfObjects(model, $ref, depth - 1).map((place) => [name, ...place]) : [];
  });
}

/** What follows a type's name where it is declared, and where another generic type uses it. */
export function parametersOf(model: Model, id: string): { declared: string; passed: string } {
  return model.has(id) && placesOfObjects(model, id).length > 0
    ? { declared: '<T = unknown>', passed: '<T>' }
    : { declared: '', passed: '' };
}
