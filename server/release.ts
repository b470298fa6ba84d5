/** What the catalog says of the built-in types of one release. A group's file is read when it is first asked for. */
import { readModule } from '../generator/catalog.js';
import { CATALOG } from '../generator/paths.js';
import { groupOf, type TypeMeta } from '../validators/core/kind-facts.js';
import type { Facts } from '../validators/model/openapi.js';
import { moduleOf } from '../validators/model/schema.js';

/** The words of one line of the catalog. docs/catalog.md lists them. */
export class Words {
  readonly #words: string[];

  constructor(words: string[]) {
    this.#words = words;
  }

  has(word: string): boolean {
    return this.#words.includes(word);
  }

  all(name: string): string[] {
    return this.#words.flatMap((word) => (word.startsWith(`${name}=`) ? word.slice(name.length + 1) : []));
  }

  get(name: string): string | undefined {
    return this.all(name)[0];
  }
}

export interface Definition {
  words: Words;
  fields: Map<string, Words>;
}

export class Release {
  readonly minor: number;
  readonly #modules = new Map<string, Map<string, Definition>>();

  constructor(minor: number) {
    this.minor = minor;
  }

  /** `id` is as in `apps/v1.DeploymentSpec`. */
  definition(id: string): Definition | undefined {
    const module = moduleOf(id);
    if (!this.#modules.has(module)) this.#modules.set(module, this.#read(module));
    return this.#modules.get(module)!.get(id);
  }

  #read(module: string): Map<string, Definition> {
    const facts: Facts = new Map();
    readModule(CATALOG, module, new Map([[this.minor, facts]]));
    const definitions = new Map<string, Definition>();
    for (const [subject, words] of facts) {
      const [id = '', field] = subject.split(':');
      if (field) definitions.get(id)!.fields.set(field, new Words(words));
      else definitions.set(id, { words: new Words(words), fields: new Map() });
    }
    return definitions;
  }
}

const RELEASES = new Map<number, Release>();

/** All the servers of a process share it. */
export function releaseOf(minor: number): Release {
  if (!RELEASES.has(minor)) RELEASES.set(minor, new Release(minor));
  return RELEASES.get(minor)!;
}

/** The id of a built-in kind's definition. */
export function idOf({ apiVersion, kind }: TypeMeta): string {
  const group = groupOf(apiVersion).replace('internal.apiserver', 'apiserverinternal').split('.')[0] || 'core';
  return `${group}/${apiVersion.split('/').at(-1)}.${kind}`;
}

/** The id of a type that a field of the definition `owner` names. */
export const idIn = (owner: string, type: string): string => (type.includes('.') ? type : `${moduleOf(owner)}.${type}`);

/** Takes a field's `type=` apart: `T[]` is a list and `{T}` a map. `T|T[]` is neither. */
export function containerOf(type: string): ['list' | 'map' | undefined, member: string] {
  if (type.startsWith('{')) return ['map', type.slice(1, -1)];
  return type.endsWith('[]') && !type.includes('|') ? ['list', type.slice(0, -2)] : [undefined, type];
}
