import type * as JsYaml from 'js-yaml';
import { conforms } from '../core/format.js';
import { base64 } from '../go/encodings.js';
import { MERGE_TAG, resolvePlain } from './scalars.js';

const valueOf = (text: string | null): unknown => (text === null ? null : resolvePlain(text));
const unspaced = (text: string | null): string => (text ?? '').replace(/\s/g, '');

/** Plain scalars and tags as kubectl reads them. */
export function kubectlSchema({ FAILSAFE_SCHEMA, Type }: typeof JsYaml): JsYaml.Schema {
  const scalar = (tag: string, resolve: (text: string | null) => boolean, construct = valueOf): JsYaml.Type =>
    new Type(tag, { kind: 'scalar', resolve, construct });
  const typed = Object.entries({ int: 'number', float: 'number', bool: 'boolean', null: 'object' });
  return FAILSAFE_SCHEMA.extend({
    implicit: [
      scalar('tag:kubeshape:plain', (text) => text !== null && resolvePlain(text) !== undefined),
      scalar(MERGE_TAG, (text) => text === '<<', String),
    ],
    explicit: [
      ...typed.map(([name, type]) => scalar(`tag:yaml.org,2002:${name}`, (text) => typeof valueOf(text) === type)),
      scalar(
        'tag:yaml.org,2002:binary',
        (text) => conforms(unspaced(text), base64),
        (text) => new TextDecoder().decode(Uint8Array.from(atob(unspaced(text)), (byte) => byte.charCodeAt(0))),
      ),
      // Any other tag is ignored, but for keeping a scalar a string.
      ...(['scalar', 'sequence', 'mapping'] as const).map(
        (kind) => new Type('', { kind, multi: true, construct: (data: unknown) => data ?? '' }),
      ),
    ],
  });
}
