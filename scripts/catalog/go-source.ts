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
  /** Its protobuf field number, after those of the embedded structs that it is in. */
  numbers: string[];
  markers: Markers;
}

export interface GoType {
  markers: Markers;
  fields?: GoField[];
  /** What a type that is no struct is made of. */
  underlying?: string;
}

/** A string constant. Its value is a literal with its quotes, or the full name of another constant. */
interface GoConstant {
  name: string;
  type: string;
  value: string;
}

const COMMENT = String.raw`((?:^[ \t]*(?://.*)?\n)*)`;
const TYPE = new RegExp(
  String.raw`${COMMENT}^type (\w+) (?:struct ?\{(?:\}|\n([\s\S]*?)^\})|(?:= )?([\w.*[\]]+)(?: *//.*)?$)`,
  'gm',
);
const FIELD = new RegExp(
  String.raw`${COMMENT}^\t(?:\w+ +)?(\S+) +\x60.*?json:"([^"]*)"(?:.*protobuf:"\w+,(\d+))?`,
  'gm',
);
const CONSTANT = /^(?:const |\t)(\w+) +(?:(\w+) += |= (\w+)\()(".*?"|[\w.]+)/gm;
const IMPORT = /^(?:import |\t)(?:(\w+) )?"k8s\.io\/(\S*?(\w+))"$/gm;

/** A folder laid out like Kubernetes' `staging/src/k8s.io`. Packages are named by their path in it. */
export class GoSource {
  readonly #root: string;
  readonly #packages = new Map<string, { types: Map<string, GoType>; constants: GoConstant[] }>();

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
    const embeddedIn = ({ type, numbers }: GoField): GoField[] =>
      this.fieldsOf(type).map((inner) => ({
        ...inner,
        numbers: numbers.length > 0 ? [...numbers, ...inner.numbers] : [],
      }));
    return fields.flatMap((field) => (field.name === '' ? embeddedIn(field) : field.name === '-' ? [] : field));
  }

  typesIn(path: string): Map<string, GoType> {
    return this.#read(path).types;
  }

  /** The values of the string constants of a type. */
  valuesOf(type: string): string[] {
    const constantsBeside = (name: string): GoConstant[] => this.#read(packageOf(name)).constants;
    const resolved = ({ value }: GoConstant): string[] =>
      value.startsWith('"')
        ? [value.slice(1, -1)]
        : constantsBeside(value)
            .filter(({ name }) => name === value)
            .flatMap(resolved);
    return constantsBeside(type)
      .filter((constant) => constant.type === type)
      .flatMap(resolved);
  }

  #read(path: string): { types: Map<string, GoType>; constants: GoConstant[] } {
    if (!this.#packages.has(path)) {
      const folder = join(this.#root, path);
      const texts = (existsSync(folder) ? readdirSync(folder) : [])
        .filter((file) => file.endsWith('.go') && !/_test|generated/.test(file))
        .map((file) => readFileSync(join(folder, file), 'utf8'));
      const types = new Map(texts.flatMap((text) => declarationsIn(text, path)));
      this.#packages.set(path, { types, constants: texts.flatMap((text) => constantsIn(text, path)) });
    }
    return this.#packages.get(path)!;
  }
}

export const packageOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

/** Gives each declared name in a piece of a file its package's path. */
function qualifier(text: string, path: string): (code: string) => string {
  const imports = new Map([...text.matchAll(IMPORT)].map(([, alias, imported, last]) => [alias ?? last, imported]));
  return (code) =>
    code.replace(/(?:(\w+)\.)?\b([A-Z]\w*)/g, (_, from?: string, name?: string) => {
      return `${from ? imports.get(from) : path}.${name}`;
    });
}

function constantsIn(text: string, path: string): GoConstant[] {
  const inFull = qualifier(text, path);
  return [...text.matchAll(CONSTANT)].map(([, name, declared, converted, value = '']) => ({
    name: `${path}.${name}`,
    type: `${path}.${declared ?? converted}`,
    value: value.startsWith('"') ? value : inFull(value),
  }));
}

function declarationsIn(text: string, path: string): [string, GoType][] {
  const inFull = qualifier(text, path);
  const fieldsIn = (body: string): GoField[] =>
    [...body.matchAll(FIELD)].map(([, comment = '', type = '', tag = '', number]) => {
      const [name = '', ...options] = tag.split(',');
      return { name, type: inFull(type), options, numbers: number ? [number] : [], markers: markersIn(comment) };
    });
  return [...text.matchAll(TYPE)].map(([, comment = '', name, body = '', underlying]) => [
    `${path}.${name}`,
    {
      markers: markersIn(comment),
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
