/** Reads the declarations of Kubernetes' Go packages, which gofmt keeps regular enough for patterns. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The `+name=value` lines of a comment, with every value of each name. */
export type Markers = Map<string, string[]>;

export interface GoField {
  /** Empty for an embedded struct. */
  name: string;
  /** As Go writes it, with each declared type in full: `[]*api/core/v1.Container`. */
  type: string;
  /** What follows the name in the JSON tag, such as `omitempty`. */
  options: string[];
  markers: Markers;
}

export interface GoType {
  markers: Markers;
  fields?: GoField[];
  /** What a type that is no struct is made of. */
  underlying?: string;
  /** The string constants of this type. */
  constants: string[];
}

const COMMENT = String.raw`((?:^[ \t]*(?://.*)?\n)*)`;
const TYPE = new RegExp(
  String.raw`${COMMENT}^type (\w+) (?:struct ?\{(?:\}|\n([\s\S]*?)^\})|(?:= )?([\w.*[\]]+)(?: *//.*)?$)`,
  'gm',
);
const FIELD = new RegExp(String.raw`${COMMENT}^\t(?:\w+ +)?(\S+) +\x60.*?json:"([^"]*)"`, 'gm');
const CONSTANT = /^(?:const |\t)\w+ +(?:(\w+) += |= (\w+)\()"(.*?)"/gm;
const IMPORT = /^(?:import |\t)(?:(\w+) )?"k8s\.io\/(\S*?(\w+))"$/gm;

/** A folder laid out like Kubernetes' `staging/src/k8s.io`. Packages are named by their path in it. */
export class GoSource {
  readonly #root: string;
  readonly #packages = new Map<string, Map<string, GoType>>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The packages two levels below a folder: its groups' versions. */
  versionsIn(folder: string): string[] {
    const paths = readdirSync(join(this.#root, folder), { recursive: true, encoding: 'utf8' });
    return paths.flatMap((path) => (/^\w+[\\/]v\d\w*$/.test(path) ? `${folder}/${path.replace('\\', '/')}` : []));
  }

  /** The API group of a package. */
  groupOf(path: string): string {
    const group = /\bGroupName += "(.*)"/.exec(readFileSync(join(this.#root, path, 'register.go'), 'utf8'))?.[1];
    if (group === undefined) throw new Error(`${path}/register.go names no group`);
    return group;
  }

  /** `name` is in full: `api/apps/v1.Deployment`. */
  type(name: string): GoType | undefined {
    return name.includes('.') ? this.typesIn(packageOf(name)).get(name) : undefined;
  }

  /** The fields that a struct has in JSON, where those of an embedded struct are its own. */
  fieldsOf(name: string): GoField[] {
    const { fields = [], underlying } = this.type(name) ?? {};
    if (underlying) return this.fieldsOf(underlying);
    return fields.flatMap((field) => (field.name === '' ? this.fieldsOf(field.type) : field.name === '-' ? [] : field));
  }

  typesIn(path: string): Map<string, GoType> {
    const known = this.#packages.get(path);
    if (known) return known;
    const folder = join(this.#root, path);
    const texts = (existsSync(folder) ? readdirSync(folder) : [])
      .filter((file) => file.endsWith('.go') && !/_test|generated/.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8'));
    const types = new Map(texts.flatMap((text) => declarationsIn(text, path)));
    for (const [, declared, converted, value = ''] of texts.join('\n').matchAll(CONSTANT)) {
      types.get(`${path}.${declared ?? converted}`)?.constants.push(value);
    }
    this.#packages.set(path, types);
    return types;
  }
}

export const packageOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

function declarationsIn(text: string, path: string): [string, GoType][] {
  const imports = new Map([...text.matchAll(IMPORT)].map(([, alias, imported, last]) => [alias ?? last, imported]));
  const inFull = (type: string): string =>
    type.replace(/(?:(\w+)\.)?\b([A-Z]\w*)/g, (_, from?: string, name?: string) => {
      return `${from ? imports.get(from) : path}.${name}`;
    });
  const fieldsIn = (body: string): GoField[] =>
    [...body.matchAll(FIELD)].map(([, comment = '', type = '', tag = '']) => {
      const [name = '', ...options] = tag.split(',');
      return { name, type: inFull(type), options, markers: markersIn(comment) };
    });
  return [...text.matchAll(TYPE)].map(([, comment = '', name, body = '', underlying]) => [
    `${path}.${name}`,
    {
      markers: markersIn(comment),
      constants: [],
      ...(underlying ? { underlying: inFull(underlying) } : { fields: fieldsIn(body) }),
    },
  ]);
}

function markersIn(comment: string): Markers {
  const markers: Markers = new Map();
  for (const [, name = '', value = ''] of comment.matchAll(/^\s*\/\/\s*\+([\w:-]+)(?:=(.*?))?\s*$/gm)) {
    markers.set(name, [...(markers.get(name) ?? []), value]);
  }
  return markers;
}
