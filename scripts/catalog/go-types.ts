/** Facts that OpenAPI leaves out and the Go structs behind it show: what is a pointer, what is written, what is gated. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface GoField {
  type: string;
  /** The JSON name, which is empty for an embedded struct, and the options after it. */
  tag: string[];
  comment: string;
}

const STRUCT = /^type (\w+) struct \{(?:\}|\n([\s\S]*?)^\})/gm;
const FIELD = /((?:^\s*\/\/.*\n|^\s*\n)*)^\t(?:\w+ +)?(\S+) +`.*?json:"([^"]*)"/gm;

/** Reads packages under a folder laid out like Kubernetes' `staging/src/k8s.io`. */
export class GoTypes {
  readonly #root: string;
  readonly #packages = new Map<string, Map<string, GoField[]>>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The facts of one field of a definition, named as OpenAPI names it. */
  factsOf(definition: string, name: string, isStruct: boolean, isContainer: boolean): string[] {
    const path = definition.split('.').slice(2);
    const field = this.#find(join(...path.slice(0, -1)), path.at(-1)!, name);
    if (!field) {
      if (name === 'apiVersion' || name === 'kind') return [];
      throw new Error(`${definition}.${name} is in the OpenAPI document but not in the Go source`);
    }
    const pointer = field.type.startsWith('*');
    // `omitempty` has no effect on a struct that is held by value.
    const omitted = field.tag.includes('omitzero') || (field.tag.includes('omitempty') && (pointer || !isStruct));
    const writesNull = !omitted && (pointer || isContainer || /(?:Time|RawExtension)$/.test(field.type));
    const gate = /\+featureGate=(\w+)/.exec(field.comment)?.[1];
    return [pointer && 'pointer', !omitted && 'written', writesNull && 'null', gate && `gate=${gate}`].filter(
      (fact) => typeof fact === 'string',
    );
  }

  #find(path: string, type: string, name: string): GoField | undefined {
    // A group's versions share structs: `v1.MatchCondition` is in the package beside this one.
    const [, version, struct = type] = /^(?!meta)\w*?(v\d\w*)\.(\w+)$/.exec(type) ?? [];
    const home = version ? join(path, '..', version) : path;
    for (const field of this.#structs(home).get(struct) ?? []) {
      const found = field.tag[0] === '' ? this.#find(home, field.type, name) : field.tag[0] === name && field;
      if (found) return found;
    }
    return undefined;
  }

  #structs(path: string): Map<string, GoField[]> {
    const known = this.#packages.get(path);
    if (known) return known;
    const directory = join(this.#root, path);
    const source = readdirSync(directory)
      .filter((file) => file.endsWith('.go') && !/_test|generated/.test(file))
      .map((file) => readFileSync(join(directory, file), 'utf8'))
      .join('\n');
    const structs = new Map(
      [...source.matchAll(STRUCT)].map(([, name = '', body = '']): [string, GoField[]] => [
        name,
        [...body.matchAll(FIELD)].map(([, comment = '', type = '', tag = '']) => ({
          type,
          tag: tag.split(','),
          comment,
        })),
      ]),
    );
    for (const [, alias = '', target = ''] of source.matchAll(/^type (\w+) (?:= )?([\w.]+)$/gm)) {
      structs.set(alias, [{ type: target, tag: [''], comment: '' }]);
    }
    this.#packages.set(path, structs);
    return structs;
  }
}
