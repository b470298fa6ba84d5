/** What a project needs from the program that it runs in. Nothing else in this folder does I/O. */
import type ignore from 'ignore';
import type * as JsYaml from 'js-yaml';
import type picomatch from 'picomatch';
import type * as Yaml from 'yaml';
import type { Cel } from '../core/cel.js';
import type { Document } from '../yaml/documents.js';
import type { FiledManifest } from './documents.js';

/** A file, a pipe or an editor's text. It can be read more than once, since the search for CRDs runs ahead of judging. */
export interface Input {
  /** Its path, as reports show it. */
  name: string;
  /** It was found in a folder and not named by the user, so it need not be a manifest. */
  found: boolean;
  /** It is the output of another program, and may have no end. */
  isPipe?: boolean;
  /** It is what kustomize made of this overlay. */
  overlay?: string;
  /** Its objects, where they are not simply those of its bytes. */
  manifests?(wanted?: (document: Document) => boolean): Iterable<FiledManifest>;
  /** Its bytes from the start. A chunk is good only until the next is read. */
  chunks(): Iterable<Uint8Array>;
}

export interface Entry {
  isFile(): boolean;
  isDirectory(): boolean;
}

export interface FolderEntry extends Entry {
  name: string;
  isSymbolicLink(): boolean;
}

/** The functions of Node's path module, which know the platform's separator and the working folder. */
export interface Paths {
  sep: string;
  basename(this: void, path: string): string;
  dirname(this: void, path: string): string;
  isAbsolute(this: void, path: string): boolean;
  join(this: void, ...paths: string[]): string;
  relative(this: void, from: string, to: string): string;
  resolve(this: void, ...paths: string[]): string;
}

/** Most runs need none of these, and loading one takes longer than judging a file. */
export interface Libraries {
  'js-yaml': typeof JsYaml;
  ignore: typeof ignore;
  picomatch: typeof picomatch;
  yaml: typeof Yaml;
}

export interface Host {
  path: Paths;
  exists(this: void, path: string): boolean;
  /** Follows links. Throws if nothing is there. */
  stat(this: void, path: string): Entry;
  list(this: void, folder: string): FolderEntry[];
  realPath(this: void, path: string): string;
  /** Nothing is read until the input's chunks are. */
  open(this: void, path: string, found: boolean): Input;
  /** For `-`, and for a path that is neither a file nor a folder. */
  openPipe(this: void, path: string): Input;
  load<Name extends keyof Libraries>(this: void, name: Name): Libraries[Name];
  cel(this: void): Cel;
}
