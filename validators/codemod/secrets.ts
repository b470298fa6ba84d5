/** Which parts of a document may be a Secret's values. A diff shows none of their lines. */
import type { PathKey } from '../core/issue.js';
import { isObject } from '../core/values.js';
import { objectsIn } from '../migrate/migration.js';
import { embedsSecret, mayBeSecret } from '../yaml/secrets.js';
import { mapsIn } from './references.js';
import { draftOf } from './revision.js';

/** In a string, such as an inline patch or an annotation, or in a comment. */
const SECRET_AS_TEXT = /\bkind\\?["']?\s*:\s*\\?["']?Secret\b/;
const VALUES_AS_TEXT = /\b(?:data|stringData)\\?["']?\s*:/;
/** Of kustomize's generators, and of Flux's variables. */
const SECRET_FIELDS = ['secretGenerator', 'literals', 'substitute'];

/** What a patch with this target says may go into a Secret. */
export const mayTargetSecret = (target: unknown): boolean =>
  isObject(target) && !/^(?!Secret$)\w+$/.test(typeof target['kind'] === 'string' ? target['kind'] : '');

/** `isPublic` says that the document is known not to be a Secret, though it may have no kind. `[]` is all of it. */
export function secretPlacesIn(document: unknown, text: string, isPublic: boolean): PathKey[][] {
  if (SECRET_AS_TEXT.test(text) && VALUES_AS_TEXT.test(text)) return [[]];
  if (document === null || document === undefined) return [];
  const isSecret = !isPublic && objectsIn(draftOf(document)).some((object) => mayBeSecret(object.get()));
  if (isSecret || embedsSecret(document)) return [[]];
  return [...mapsIn(document)].flatMap(([map, path]) => {
    const fields = [...SECRET_FIELDS, ...(mayTargetSecret(map['target']) ? ['patch'] : [])];
    return fields.filter((field) => field in map).map((field) => [...path, field]);
  });
}
