/** The line and column of a field in a tree's files, in a patch that a kustomization holds inline too. */
import type { Issue, PathKey } from '../../core/issue.js';
import { type Fields, isObject } from '../../core/values.js';
import { Source } from '../../yaml/source.js';
import { type FiledManifest, manifestsIn, textInput } from '../documents.js';
import { remembered } from '../remembered.js';
import { isPatch, type Kustomization, type Kustomizations } from './kustomizations.js';
import type { Reference } from './references.js';

export interface Place {
  file: string;
  source: Source;
  line: number;
  column: number;
}

/** A document of a tree. */
export interface Written {
  manifest: FiledManifest;
  /** The string whose text the document is, if it has no file of its own. */
  within?: Spot;
}

/** A field of a document. */
export interface Spot {
  written: Written;
  at: PathKey[];
}

/** The documents that one of a kustomization's references leads to. */
export function writtenIn(reference: Reference, one: Kustomization, all: Kustomizations): Written[] {
  const manifests = all.configurationsOf(reference);
  if (reference.path !== undefined) return manifests.map((manifest) => ({ manifest }));
  const within = { written: { manifest: one.manifest! }, at: [...one.fieldsAt, ...reference.at] };
  return manifests.map((manifest) => ({ manifest, within }));
}

/** A kustomization's patches, with those that its transformers hold inline. */
export function patchesOf(
  one: Kustomization,
  all: Kustomizations,
): { written: Written; target?: Fields | undefined }[] {
  function heldBy(plugin: Written): { written: Written; target: Fields | undefined }[] {
    const { patch, jsonOp, target } = isObject(plugin.manifest.object) ? plugin.manifest.object : ({} as Fields);
    return Object.entries({ patch, jsonOp }).flatMap(([key, text]) =>
      Array.from(typeof text === 'string' ? manifestsIn(textInput('', text), all.host) : [], (manifest) => ({
        written: { manifest, within: { written: plugin, at: [key] } },
        target: isObject(target) ? target : undefined,
      })),
    );
  }
  return one.references.flatMap((reference) => {
    if (reference.role === 'plugin') return writtenIn(reference, one, all).flatMap(heldBy);
    return isPatch(reference)
      ? writtenIn(reference, one, all).map((written) => ({ written, target: reference.target }))
      : [];
  });
}

/** The code of an issue says whether it is placed at the key or at the value. */
export type Aim = Pick<Issue, 'code' | 'inKey'>;

const AT_VALUE: Aim = { code: 'invalid' };

/** A kustomization holds Secrets in forms that are no Secret: as literals, and in the text of patches. */
const MAY_HOLD_SECRET = /secretGenerator|\bSecret\b|stringData|path["']?: *["']?\/data\b/i;
const HIDDEN = new WeakMap<Source, Source>();

/** The same text, of which no report shows a line. */
export const hidden = (source: Source): Source => remembered(HIDDEN, source, () => source.withSecret(true));

function placeIn(manifest: FiledManifest, path: PathKey[], { code, inKey }: Aim): Place {
  const issue: Issue = { path, field: '', code, message: '', ...(inKey && { inKey }) };
  const { file = manifest.file, source = manifest.source, line, column } = manifest.locate(issue);
  return { file, source: MAY_HOLD_SECRET.test(source.text) ? hidden(source) : source, line, column };
}

/** `path` starts at the kustomization's fields. */
export function placeInKustomization(one: Kustomization, path: PathKey[], name: string, aim = AT_VALUE): Place {
  if (one.manifest) return placeIn(one.manifest, [...one.fieldsAt, ...path], aim);
  return { file: name, source: new Source({ text: '', line: 1, column: 0 }, () => true), line: 1, column: 1 };
}

export function placeOf({ manifest, within }: Written, path: PathKey[], aim = AT_VALUE): Place {
  const inner = placeIn(manifest, path, aim);
  if (!within) return inner;
  const outer = placeOf(within.written, within.at);
  // Only a literal block has the lines of its text.
  const { text, column } = outer.source.lineAt(outer.line);
  if (text[outer.column - 1 - column] !== '|') return outer;
  const line = outer.line + inner.line;
  const indent = outer.source.lineAt(line).text.length - manifest.source.lineAt(inner.line).text.length;
  return { ...outer, line, column: Math.max(indent, 0) + inner.column };
}
