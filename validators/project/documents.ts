/** Reads the objects of an input. */
import type { Issue } from '../core/issue.js';
import { isObject } from '../core/values.js';
import { decoded } from '../yaml/decode.js';
import { type Document, documentsOf } from '../yaml/documents.js';
import { Library } from '../yaml/library.js';
import { type Manifest, manifestsOf } from '../yaml/manifests.js';
import type { Host, Input } from './host.js';
import { remembered } from './remembered.js';
import type { PlacedIssue } from './verdict.js';

/** An object, and the file to report it in. */
export interface FiledManifest extends Manifest {
  file: string;
  /** The chart's template that Helm says it came from. */
  template?: string | undefined;
  locate(this: void, issue: Issue): PlacedIssue;
}

const HELM_HEADER = /^(?:---\s*\n)?# Source: (?!\w+:\/\/)(.*\S)\s*?\n/;
const LIBRARIES = new WeakMap<Host['load'], Library>();

/** Text that is in no file, or that an editor has not saved. */
export function textInput(name: string, text: string, found = true): Input {
  const chunks = [new TextEncoder().encode(text)];
  return { name, found, chunks: () => chunks };
}

export const textOf = (input: Input): string => [...decoded(input.chunks())].join('');

/** Documents that are not `wanted` are not parsed. */
export function* manifestsIn(
  input: Input,
  host: Host,
  wanted?: (document: Document) => boolean,
): Generator<FiledManifest> {
  if (input.manifests) return yield* input.manifests(wanted);
  const library = remembered(LIBRARIES, host.load, () => new Library(() => host.load('js-yaml')));
  for (const document of documentsOf(decoded(input.chunks()))) {
    if (wanted && !wanted(document)) continue;
    const [header, template] = HELM_HEADER.exec(document.text) ?? [];
    // A pipe cannot be opened again, so what Helm rendered is reported in its template, from that template's first line.
    const isInTemplate = input.isPipe && header;
    const body = isInTemplate ? { ...document, text: document.text.slice(header.length), line: 1 } : document;
    const file = isInTemplate ? template! : input.name;
    for (const { object, source, locate, judge } of manifestsOf(body, library))
      yield { object, source, locate, judge, file, template };
  }
}

/** Tells a manifest from other YAML and JSON. One that lacks only its `kind`, or only its `apiVersion`, is still meant as one. */
export function seemsManifest({ object, source }: Manifest): boolean {
  if (object === undefined)
    return source.text === '' || /(?:^|[{,])[ \t\u00a0]*["']?apiVersion["']? *:|^kind:/m.test(source.text);
  const first: unknown = Array.isArray(object) ? object[0] : object;
  if (!isObject(first)) return false;
  const { apiVersion, kind, metadata } = first;
  if (kind === 'Kustomization' && apiVersion === undefined) return false;
  if (typeof apiVersion === 'string' && apiVersion.startsWith('kustomize.config.k8s.io/')) return false;
  return [apiVersion, kind, metadata].filter((field) => field !== undefined).length >= 2;
}

export function holdsManifest(input: Input, host: Host): boolean {
  for (const manifest of manifestsIn(input, host)) if (seemsManifest(manifest)) return true;
  return false;
}
