/** `kubeshape/yaml`: manifests as text. */

import * as yaml from 'js-yaml';
import {
  ANY_KIND_OPTIONS,
  type AnyKindOptions,
  type AnyKindValidator,
  type Shape,
  settingsOf,
} from '../core/any-kind.js';
import { type LocatedIssue, type Result, UsageError } from '../core/issue.js';
import { checkOptions, type OptionNames } from '../core/options.js';
import { typeOf } from '../core/wording.js';
import { type ValueOf, validate as validateBuiltIn } from '../index.js';
import { decoded } from './decode.js';
import { documentsOf } from './documents.js';
import { Identities } from './identities.js';
import { Library } from './library.js';
import { manifestsOf } from './manifests.js';

export { toYaml } from './write.js';
export type { LocatedIssue };

const LIBRARY = /* @__PURE__ */ new Library(() => yaml);

export interface YamlOptions<S extends Shape = Shape> extends AnyKindOptions<S> {
  /** What judges each object. Pass the result of `createValidator` to take in custom resources. */
  validator?: { validate: AnyKindValidator } | undefined;
}

const YAML_OPTIONS: OptionNames<YamlOptions> = { ...ANY_KIND_OPTIONS, validator: true };

/**
 * Reads YAML or JSON as kubectl does, and gives a result for each object and each unreadable document, in order.
 * Bytes are UTF-8, or UTF-16 with a byte order mark.
 */
export function validateYaml<S extends Shape = 'input'>(
  text: string | Uint8Array,
  options?: YamlOptions<S> & { validator?: undefined },
): Result<ValueOf<S>, LocatedIssue>[];
export function validateYaml(text: string | Uint8Array, options: YamlOptions): Result<unknown, LocatedIssue>[];
export function validateYaml(text: string | Uint8Array, options: YamlOptions = {}): Result<unknown, LocatedIssue>[] {
  if (typeof text !== 'string' && !ArrayBuffer.isView(text)) {
    throw new UsageError(`validateYaml takes a string or bytes, not ${typeOf(text)}`);
  }
  // Bad options are refused even where there is no object to apply them to.
  checkOptions(options, YAML_OPTIONS);
  const { validator, ...forEach } = options;
  const { shape } = settingsOf(forEach);
  const identities = new Identities();
  const validate = validator?.validate ?? validateBuiltIn;
  const results: Result<unknown, LocatedIssue>[] = [];
  for (const document of documentsOf(typeof text === 'string' ? [text] : decoded([text]))) {
    for (const manifest of manifestsOf(document, LIBRARY)) {
      const judge = (object: unknown): Result<unknown> => validate(object, forEach);
      results.push(
        manifest.judge(
          shape === 'input' ? (object) => identities.note(judge(object), '', manifest.source.line) : judge,
        ),
      );
    }
  }
  return results;
}
